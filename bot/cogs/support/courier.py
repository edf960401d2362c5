"""Sending one channel's posts in order, then bringing its tracker up to date."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from typing import Any, Final

import discord
from sqlalchemy import Row

from bot.cogs.support.host import Host
from bot.services.outbox import Letter, Outbox
from bot.services.posts import public_calls
from bot.services.sitting import Sitting
from bot.ui.message import Message
from bot.ui.posts import post_messages
from bot.ui.standings import tracker, with_map
from rules.core.encounter import Phase
from rules.core.projection import project
from rules.core.summary import summarise
from rules.core.waits import blocking_waits

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE: Final = 10008
_TOO_MANY_EDITS: Final = 30046
# An invalid, empty or oversized body, or AutoMod's or the link filter's veto.
_NEVER_SENDABLE: Final = {50035, 50006, 40005, 200000, 240000}


class Courier:
    def __init__(self, bot: Host, outbox: Outbox) -> None:
        self._bot, self._outbox = bot, outbox

    async def deliver(self, channel_id: int) -> None:
        # A partial channel needs no cache, which leaves out archived threads.
        channel = self._bot.get_partial_messageable(channel_id)
        while letters := await self._outbox.letters(channel_id):
            for letter in letters:
                await self._send_letter(channel, letter)
        for row in await self._outbox.stale_trackers(channel_id):
            await self._update_tracker(channel, row)

    async def _send_letter(self, channel: discord.PartialMessageable, letter: Letter) -> None:
        messages = await asyncio.to_thread(post_messages, letter.fight_id, letter.post)
        for part in range(letter.parts_sent, len(messages)):
            await self._send(channel, messages[part], letter, part)
            await self._outbox.mark_sent(letter, part + 1, of=len(messages))
        if letter.parts_sent >= len(messages):
            await self._outbox.mark_sent(letter, 0, of=0)

    async def _send(
        self, channel: discord.PartialMessageable, message: Message, letter: Letter, part: int
    ) -> None:
        try:
            await channel.send(**message.to_send(), nonce=letter.nonce(part))
        except discord.HTTPException as error:
            if error.code not in _NEVER_SENDABLE:
                raise
            log.warning("Discord refused a post in channel %d for good: %s", channel.id, error)
            mentions = " ".join(f"<@{user}>" for user in message.pings)
            note = f"{mentions} Discord refused a post here. `/encounter log` has it.".strip()
            with suppress(discord.HTTPException):
                await channel.send(
                    **Message(note, rows=message.rows, pings=message.pings).to_send()
                )

    async def _update_tracker(self, channel: discord.PartialMessageable, row: Row[Any]) -> None:
        sitting = Sitting.load(row, self._bot.rulesets[row.ruleset])
        view = project(sitting.fight, gm=False)
        summary = summarise(view)
        calls = public_calls(sitting, view, blocking_waits(sitting.fight))
        message = tracker(sitting.id, summary, calls)
        shown = summary.model_dump_json() + str(message.embeds[0].description)
        digest = f"{summary.phase} {hashlib.sha256(shown.encode()).hexdigest()[:16]}"
        over, message_id = summary.phase is Phase.ENDED, row.tracker_id
        if digest != row.tracker_digest:
            await asyncio.to_thread(with_map, message, summary)
            if not (message_id and await _edited(channel.get_partial_message(message_id), message)):
                nonce = f"t{row.id:x}.{row.version:x}"
                message_id = (await channel.send(**message.to_send(), nonce=nonce)).id
        was_over = (row.tracker_digest or "").startswith(Phase.ENDED)
        await self._outbox.mark_tracked(row, message_id, digest)
        if message_id != row.tracker_id or over != was_over:
            posted = channel.get_partial_message(message_id)
            with suppress(discord.HTTPException):
                await (posted.unpin() if over else posted.pin())


async def _edited(posted: discord.PartialMessage, message: Message) -> bool:
    """False if the tracker needs replacing: it was deleted, or can be edited no more."""
    try:
        await posted.edit(**message.to_edit())
    except discord.HTTPException as error:
        if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS):
            raise
        with suppress(discord.HTTPException):
            await posted.delete()
        return False
    return True
