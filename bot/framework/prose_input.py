"""Taking prose, as a command's option or in a modal."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Final, TypeVar

from discord import app_commands

from rules.core.commands.answers import PROSE_LENGTH

T = TypeVar("T")
Text = app_commands.Range[str, 1, PROSE_LENGTH]

_PATIENCE_FOR_A_MODAL: Final = 1.5


async def stored_text(load: Coroutine[Any, Any, str]) -> str:
    return await if_in_time(load) or ""


async def if_in_time(load: Coroutine[Any, Any, T]) -> T | None:
    """A modal cannot be deferred, so a slow database costs what it would show, not the click."""
    loading = asyncio.create_task(load)
    await asyncio.wait([loading], timeout=_PATIENCE_FOR_A_MODAL)
    loading.cancel()
    return loading.result() if loading.done() else None
