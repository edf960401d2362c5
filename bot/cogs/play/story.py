import asyncio
from contextlib import suppress
from typing import Any, Final

import discord
from discord import app_commands
from sqlalchemy import Row

from bot.framework import autocomplete
from bot.framework.cog import Cog, command
from bot.framework.request import Request
from bot.services.fights.journal import read_journal
from bot.services.posting.story import Story, readable_fights, tell
from bot.ui.message import Message
from bot.ui.story import story_files, users_in
from rules.core.access.projection import project
from rules.core.access.rights import is_gm
from rules.core.access.summary import summarise
from rules.core.forms.names import find

_MOST_NAMES_FETCHED: Final = 25


async def _readable(request: Request) -> dict[str, Row[Any]]:
    rows = await readable_fights(request.bot.db, request.guild_id, request.channel_id, request.user)
    return {f"f:{row.id}": row for row in rows}


def _name(row: Row[Any]) -> str:
    return f"{row.title} ({row.started_at:%Y-%m-%d})"


@autocomplete.suggester
async def _fights(request: Request) -> autocomplete.Suggestions:
    return [(_name(row), key) for key, row in (await _readable(request)).items()]


class Stories(Cog):
    group = "encounter"

    @command(
        "Get the story of a fight, as Markdown and as a web page",
        fight="An earlier fight of this channel, or one of yours from elsewhere",
        secrets="GM only: False gives you the players' copy, to share",
    )
    @app_commands.autocomplete(fight=_fights)
    async def log(self, request: Request, fight: str | None = None, secrets: bool = True) -> None:
        fight_id = None
        if fight is not None:
            readable = await _readable(request)
            fight_id = (readable.get(fight) or find(fight, readable.values(), _name, "fight")).id
        loaded = await request.load_fight(fight_id)
        gm = secrets and is_gm(loaded.fight, request.caller(loaded))
        lines = await read_journal(self.bot.db, loaded.id)
        story = await asyncio.to_thread(tell, lines, summarise(project(loaded.fight, gm=gm)), gm=gm)
        users, limit = await _names(request, story), request.interaction.filesize_limit
        files = await asyncio.to_thread(story_files, story, users, limit)
        warning = " This is your copy, with secrets: `secrets:False` gives one to share." * gm
        await request.reply(
            Message(f"The story, as Markdown and as a page.{warning}", uploads=files)
        )


async def _names(request: Request, story: Story) -> dict[int, str]:
    """Riposte stores no user's name, so it asks Discord."""
    names, guild = {}, request.interaction.guild
    assert guild
    for user in users_in(story)[:_MOST_NAMES_FETCHED]:
        with suppress(discord.HTTPException):
            names[user] = (guild.get_member(user) or await guild.fetch_member(user)).display_name
    return names
