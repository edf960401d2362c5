import asyncio
import signal
from collections.abc import Coroutine
from typing import Any


async def until_stopped(state: Coroutine[Any, Any, None]) -> None:
    """SIGTERM or Ctrl+C cancels the work, and this returns once it has tidied up."""
    loop, task, asked = asyncio.get_running_loop(), asyncio.create_task(state), False

    def stop(*_: object) -> None:
        nonlocal asked
        # make passes on a signal that has already arrived, and the repeat must not cut in.
        if not (asked or task.done()):
            asked = True
            loop.call_soon_threadsafe(task.cancel)

    # Not the loop's own signal handlers, which Windows lacks.
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
