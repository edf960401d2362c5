import asyncio
from contextlib import suppress
from typing import Final

import discord
from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.services.posting.story import ListedFight, Story, find_fight
from bot.ui.message import Message
from bot.ui.private.paging import page_of
from bot.ui.private.recap import recap_pages
from bot.ui.story import story_files, users_in

_MOST_NAMES_FETCHED: Final = 25


async def _readable(request: Request) -> list[ListedFight]:
    return await request.bot.stories.readable(request.guild_id, request.channel_id, request.user)


@autocomplete.suggester
async def _fights(request: Request) -> autocomplete.Suggestions:
    return [(fight.name, fight.key) for fight in await _readable(request)]


class Stories(Cog):
    group = "encounter"

    @command(
        "Get the story of a fight, as Markdown and as a web page",
        fight="An earlier fight of this channel, or one of yours from elsewhere",
        secrets="GM only: False gives you the players' copy, to share",
    )
    @app_commands.autocomplete(fight=_fights)
    async def log(self, request: Request, fight: str | None = None, secrets: bool = True) -> None:
        fight_id = None if fight is None else find_fight(fight, await _readable(request)).id
        loaded = await request.load_fight(fight_id)
        story = await self.bot.stories.told_to(request.caller(loaded), loaded, secrets=secrets)
        users, limit = await _names(request, story), request.interaction.filesize_limit
        files = await asyncio.to_thread(story_files, story, users, limit)
        note = "The story, as Markdown and as a page."
        if story.for_gm:
            note += " This is your copy, with secrets: `secrets:False` gives one to share."
        await request.reply(Message(note, uploads=files))

    @route("recap")
    async def catch_up(self, request: Request, fight_id: str, page: str) -> None:
        loaded = await request.load_fight(fight_id)
        parts = await self.bot.stories.recap_for(request.user, loaded)
        pages = recap_pages(loaded, request.user, parts)
        then = next_buttons(request, loaded)
        await request.reply(page_of(pages, int(page), "recap", loaded.id, then))


async def _names(request: Request, story: Story) -> dict[int, str]:
    """Riposte stores no user's name, so it asks Discord."""
    names, guild = {}, request.interaction.guild
    assert guild
    for user in users_in(story)[:_MOST_NAMES_FETCHED]:
        with suppress(discord.HTTPException):
            names[user] = (guild.get_member(user) or await guild.fetch_member(user)).display_name
    return names
