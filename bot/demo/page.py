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
from rules.core.engine.waits import blocking_waits

_QUIET_SECONDS: Final = 1
_DIRECTIONS: Final = """
{title} ({game}) has begun, on a simulated Discord:

    {url}

1. Scroll to the newest message, press your button, and answer the private panel below it.
2. Set “Viewing as”, at the top, to whoever is pinged next. The GM plays the foes.
3. Type / in the message box for the commands; /help explains them.

Ctrl+C stops the demo. Nothing is kept."""


async def serve_page(server: DemoServer, port: int) -> None:
    try:
        async with open_page(server, port) as preview:
            title, game = server.ruleset.sample.title, server.ruleset.title
            print(_DIRECTIONS.format(title=title, game=game, url=preview.url), flush=True)
            if sys.stdout.isatty():
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
    except simcord.SetupError as error:
        raise SystemExit(f"The page cannot be served: {error}.") from None


@asynccontextmanager
async def open_page(server: DemoServer, port: int = 0) -> AsyncIterator[Preview]:
    """It opens as whoever is up."""
    loaded = await server.load_fight()
    up = server.person(loaded.asked_of(blocking_waits(loaded.fight)[0].player))
    viewers = sorted([server.gm, *server.players], key=lambda person: person is not up)
    preview = server.env.preview(server.channel, viewers=viewers, layout="channel", port=port)
    async with preview:
        watching = asyncio.create_task(_show_late_posts(server.env, preview))
        try:
            yield preview
        finally:
            watching.cancel()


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
