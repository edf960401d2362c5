"""Sending one channel's posts in order."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

import discord

from bot.framework.base_bot import BaseBot
from bot.framework.permissions import require_essentials
from bot.services.posting.outbox import QueuedPost
from bot.services.posting.posts import Post
from bot.ui.channel.posts import post_messages
from bot.ui.message import Button, Message, custom_id
from bot.workers.tracker import UNKNOWN_MESSAGE, update_tracker
from bot.workers.webhooks import Webhooks

log = logging.getLogger(__name__)

# An invalid, empty or oversized body, or AutoMod's or the link filter's veto.
_NEVER_SENDABLE: Final = {50035, 50006, 40005, 200000, 240000}


class PostSender:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._outbox, self._webhooks = bot, bot.outbox, Webhooks(bot)

    async def deliver(self, channel_id: int) -> None:
        """Raises if something is left to try again."""
        require_essentials(self._bot.get_channel(channel_id))
        # A partial channel needs no cache, which leaves out archived threads.
        channel = self._bot.get_partial_messageable(channel_id)
        while queued_posts := await self._outbox.queued_posts(channel_id):
            for queued in queued_posts:
                await self._send_post(channel, queued)
        for stale in await self._outbox.stale_trackers(channel_id):
            await update_tracker(self._bot, channel, stale)

    async def _send_post(self, channel: discord.PartialMessageable, queued: QueuedPost) -> None:
        messages = await _rendered(queued)
        for part, message in list(enumerate(messages))[queued.parts_sent :]:
            prose = message.prose
            sent = prose and await self._webhooks.send_prose(channel.id, prose)
            sent = sent or await _send(channel, message, queued, part)
            posted = (sent, prose) if sent and prose else None
            await self._outbox.mark_sent(queued, part + 1, of=len(messages), prose=posted)
        if queued.parts_sent >= len(messages):
            await self._outbox.mark_sent(queued, 0, of=0)


async def _rendered(queued: QueuedPost) -> list[Message]:
    try:
        post = Post.model_validate_json(queued.post)
        if post.summary and post.summary.board:
            return await asyncio.to_thread(post_messages, queued.fight_id, post)
        return post_messages(queued.fight_id, post)
    except Exception:
        log.exception("A post of fight %d cannot be shown, and is passed over", queued.fight_id)
        return [_apology(queued, Message())]


async def _send(
    channel: discord.PartialMessageable, message: Message, queued: QueuedPost, part: int
) -> int | None:
    try:
        return (await channel.send(**message.to_send(), nonce=queued.nonce(part))).id
    except discord.HTTPException as error:
        # Its nonce leads to a message that did arrive, and that someone has deleted since.
        if error.code == UNKNOWN_MESSAGE:
            return None
        if error.code not in _NEVER_SENDABLE:
            raise
        log.warning("Discord refused a post in channel %d for good: %s", channel.id, error)
    with suppress(discord.HTTPException):
        await channel.send(**_apology(queued, message).to_send())
    return None


def _apology(queued: QueuedPost, lost: Message) -> Message:
    mentions = "".join(f"<@{user}> " for user in lost.pings)
    return Message(
        f"{mentions}A post could not be shown here. `/encounter log` has it.",
        rows=[[Button("My move", custom_id("mine", queued.fight_id))]],
        pings=lost.pings,
    )
