import asyncio
from contextlib import suppress
from typing import Any, Final

import discord
from discord import app_commands
from sqlalchemy import Row

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.visit import Visit
from bot.services.journal import read_journal
from bot.services.story import Story, readable_fights, tell
from bot.ui.message import Message
from bot.ui.story import story_files, users_in
from rules.core.access.projection import project
from rules.core.access.rights import is_gm
from rules.core.access.summary import summarise
from rules.core.forms.names import find

_MOST_NAMES_FETCHED: Final = 25


async def _readable(visit: Visit) -> dict[str, Row[Any]]:
    rows = await readable_fights(visit.bot.db, visit.guild_id, visit.channel_id, visit.user)
    return {f"f:{row.id}": row for row in rows}


def _name(row: Row[Any]) -> str:
    return f"{row.title} ({row.started_at:%Y-%m-%d})"


@suggest.suggester
async def _fights(visit: Visit) -> suggest.Suggestions:
    return [(_name(row), key) for key, row in (await _readable(visit)).items()]


class Stories(Cog):
    group = "encounter"

    @command(
        "Get the story of a fight, as Markdown and as a web page",
        fight="An earlier fight of this channel, or one of yours from elsewhere",
        secrets="GM only: False gives you the players' copy, to share",
    )
    @app_commands.autocomplete(fight=_fights)
    async def log(self, visit: Visit, fight: str | None = None, secrets: bool = True) -> None:
        fight_id = None
        if fight is not None:
            readable = await _readable(visit)
            fight_id = (readable.get(fight) or find(fight, readable.values(), _name, "fight")).id
        sitting = await visit.sitting(fight_id)
        gm = secrets and is_gm(sitting.fight, visit.caller(sitting))
        lines = await read_journal(self.bot.db, sitting.id)
        story = await asyncio.to_thread(
            tell, lines, summarise(project(sitting.fight, gm=gm)), gm=gm
        )
        users, limit = await _names(visit, story), visit.interaction.filesize_limit
        files = await asyncio.to_thread(story_files, story, users, limit)
        warning = " This is your copy, with secrets: `secrets:False` gives one to share." * gm
        await visit.reply(Message(f"The story, as Markdown and as a page.{warning}", uploads=files))


async def _names(visit: Visit, story: Story) -> dict[int, str]:
    """Riposte stores no user's name, so it asks Discord."""
    names, guild = {}, visit.interaction.guild
    assert guild
    for user in users_in(story)[:_MOST_NAMES_FETCHED]:
        with suppress(discord.HTTPException):
            names[user] = (guild.get_member(user) or await guild.fetch_member(user)).display_name
    return names
