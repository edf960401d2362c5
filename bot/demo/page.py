"""The demo's channel as a page in the browser."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

import simcord
from simcord.preview import Preview

from bot.demo.server import DemoServer
from bot.demo.solo import Solo
from rules.core.engine.waits import blocking_waits

_QUIET_SECONDS: Final = 1
_SECONDS_BETWEEN_ANSWERS: Final = 0.8
_DIRECTIONS: Final = """
{title} ({game}) has begun, on a simulated Discord:

    {url}

{steps}

The page differs from Discord in four ways:
- Type / and pick a command, then its options, from the list. Typed out in full, it is only chat.
- In a narrow window a private reply can land out of sight. Scroll down.
- Posts in a row by different characters are all shown under the first one's name.
- There is no Apps menu on messages.

/help explains the commands. Ctrl+C stops the demo. Nothing is kept."""
_SOLO_STEPS: Final = """\
You play {hero}. Your companions, the foes and the GM act by themselves.
When you are pinged, press your button on the newest message, and answer the private panel."""
_TABLE_STEPS: Final = """\
1. Scroll to the newest message, press your button, and answer the private panel below it.
2. Set “Viewing as”, at the top, to whoever is pinged next. The GM plays the foes."""


async def serve_page(server: DemoServer, port: int, solo: Solo | None) -> None:
    steps = _SOLO_STEPS.format(hero=solo.hero) if solo else _TABLE_STEPS
    title, game = server.ruleset.sample.title, server.ruleset.title
    try:
        async with open_page(server, port, solo) as preview:
            directions = _DIRECTIONS.format(title=title, game=game, url=preview.url, steps=steps)
            print(directions, flush=True)
            if sys.stdout.isatty():
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
    except simcord.SetupError as error:
        raise SystemExit(f"The page cannot be served: {error}.") from None


@asynccontextmanager
async def open_page(
    server: DemoServer, port: int = 0, solo: Solo | None = None
) -> AsyncIterator[Preview]:
    """It opens as whoever is up. In a solo fight there is nobody else to view it as."""
    viewers = [solo.person] if solo else await _everyone(server)
    preview = server.env.preview(server.channel, viewers=viewers, layout="channel", port=port)
    async with preview:
        closing = asyncio.Event()
        watching = asyncio.create_task(_show_late_posts(server.env, preview))
        playing = solo and asyncio.create_task(_play_the_others(solo, preview, closing))
        try:
            yield preview
        finally:
            watching.cancel()
            # Cancelled in the middle of an answer, it could leave a database connection open.
            closing.set()
            if playing:
                await playing


async def _everyone(server: DemoServer) -> list[simcord.MemberActor]:
    loaded = await server.load_fight()
    up = server.person(loaded.asked_of(blocking_waits(loaded.fight)[0].player))
    return sorted([server.gm, *server.players], key=lambda person: person is not up)


async def _play_the_others(solo: Solo, preview: Preview, closing: asyncio.Event) -> None:
    """One answer at a time, so that the visitor can follow."""
    while not closing.is_set():
        try:
            if await solo.step():
                await preview.refresh()
        except Exception as error:
            # SimCord takes one action at a time. If the visitor's was first, ours is tried again.
            if not (isinstance(error, simcord.SetupError) and "overlaps" in str(error)):
                raise SystemExit(f"The automatic players cannot go on: {error!r}") from error
        await asyncio.sleep(_SECONDS_BETWEEN_ANSWERS)


async def _show_late_posts(env: simcord.Env, preview: Preview) -> None:
    """The page shows what a click leads to, but a timer's post only after a refresh.

    A refresh makes the page reject a click that is under way, so none follows a click.
    """
    shown = seen = len(env.http_requests)
    while True:
        await asyncio.sleep(_QUIET_SECONDS)
        earlier, seen = seen, len(env.http_requests)
        burst = env.http_requests[shown:] if seen == earlier else []
        # If a click has just begun, the refresh is refused, and tried again in a second.
        with suppress(simcord.SetupError):
            if burst and not any(request.path.startswith("/interactions/") for request in burst):
                await preview.refresh()
            shown += len(burst)
