"""Sending one channel's posts in order."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

import discord

from bot.cogs.support.host import Host
from bot.cogs.support.permissions import require_essentials
from bot.cogs.support.tracker import UNKNOWN_MESSAGE, update_tracker
from bot.cogs.support.voices import Voices
from bot.services.outbox import Letter, Outbox
from bot.services.posts import Post
from bot.ui.message import Button, Message, custom_id
from bot.ui.posts import post_messages

log = logging.getLogger(__name__)

# An invalid, empty or oversized body, or AutoMod's or the link filter's veto.
_NEVER_SENDABLE: Final = {50035, 50006, 40005, 200000, 240000}


class Courier:
    def __init__(self, bot: Host, outbox: Outbox) -> None:
        self._bot, self._outbox, self._voices = bot, outbox, Voices(bot)

    async def deliver(self, channel_id: int) -> None:
        """Raises if something is left to try again."""
        require_essentials(self._bot.get_channel(channel_id))
        # A partial channel needs no cache, which leaves out archived threads.
        channel = self._bot.get_partial_messageable(channel_id)
        while letters := await self._outbox.letters(channel_id):
            for letter in letters:
                await self._send_letter(channel, letter)
        for row in await self._outbox.stale_trackers(channel_id):
            await update_tracker(self._bot, self._outbox, channel, row)

    async def _send_letter(self, channel: discord.PartialMessageable, letter: Letter) -> None:
        messages = await _rendered(letter)
        for part, message in list(enumerate(messages))[letter.parts_sent :]:
            voice = message.voice
            sent = voice and await self._voices.speak(channel.id, voice)
            sent = sent or await _send(channel, message, letter, part)
            prose = (sent, voice) if sent and voice else None
            await self._outbox.mark_sent(letter, part + 1, of=len(messages), prose=prose)
        if letter.parts_sent >= len(messages):
            await self._outbox.mark_sent(letter, 0, of=0)


async def _rendered(letter: Letter) -> list[Message]:
    try:
        post = Post.model_validate_json(letter.post)
        if post.summary and post.summary.board:
            return await asyncio.to_thread(post_messages, letter.fight_id, post)
        return post_messages(letter.fight_id, post)
    except Exception:
        log.exception("A post of fight %d cannot be shown, and is passed over", letter.fight_id)
        return [_apology(letter, Message())]


async def _send(
    channel: discord.PartialMessageable, message: Message, letter: Letter, part: int
) -> int | None:
    try:
        return (await channel.send(**message.to_send(), nonce=letter.nonce(part))).id
    except discord.HTTPException as error:
        # Its nonce leads to a message that did arrive, and that someone has deleted since.
        if error.code == UNKNOWN_MESSAGE:
            return None
        if error.code not in _NEVER_SENDABLE:
            raise
        log.warning("Discord refused a post in channel %d for good: %s", channel.id, error)
    with suppress(discord.HTTPException):
        await channel.send(**_apology(letter, message).to_send())
    return None


def _apology(letter: Letter, lost: Message) -> Message:
    mentions = "".join(f"<@{user}> " for user in lost.pings)
    return Message(
        f"{mentions}A post could not be shown here. `/encounter log` has it.",
        rows=[[Button("My move", custom_id("mine", letter.fight_id))]],
        pings=lost.pings,
    )
