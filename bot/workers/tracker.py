"""Keeping a fight's one tracker message current and pinned."""

import asyncio
import hashlib
from contextlib import suppress
from typing import Final

import discord

from bot.framework.base_bot import BaseBot
from bot.services.posting.outbox import StaleTracker
from bot.services.posting.standing import standing
from bot.ui.channel.standings import tracker, with_map
from bot.ui.message import Message
from rules.core.model.encounter import Phase

UNKNOWN_MESSAGE: Final = 10008
_TOO_MANY_EDITS: Final = 30046


async def update_tracker(
    bot: BaseBot, channel: discord.PartialMessageable, stale: StaleTracker
) -> None:
    loaded = bot.referee.load(stale.fight, bot.rulesets[stale.fight.ruleset])
    summary, prompts = standing(loaded)
    message = tracker(loaded.id, summary, prompts)
    shown = f"{summary.model_dump_json()}{message.embeds[0].description}"
    digest = f"{summary.phase} {hashlib.sha256(shown.encode()).hexdigest()[:16]}"
    message_id = stale.message_id
    if message_id is None or digest != stale.digest:
        if summary.board:
            await asyncio.to_thread(with_map, message, summary)
        if not (message_id and await _edited(channel.get_partial_message(message_id), message)):
            # Named for the one it replaces, so that a crash here still leaves just one.
            nonce = f"t{loaded.id:x}.{(message_id or 0) % 2**48:x}"
            message_id = (await channel.send(**message.to_send(), nonce=nonce)).id
    over, was_over = summary.phase is Phase.ENDED, str(stale.digest).startswith(Phase.ENDED)
    await bot.outbox.mark_tracked(stale.fight, message_id, digest)
    if message_id != stale.message_id or over != was_over:
        posted = channel.get_partial_message(message_id)
        with suppress(discord.HTTPException):
            await (posted.unpin() if over else posted.pin())


async def _edited(posted: discord.PartialMessage, message: Message) -> bool:
    """False if the tracker needs replacing: it was deleted, or can be edited no more."""
    try:
        await posted.edit(**message.to_edit())
    except discord.HTTPException as error:
        if error.code not in (UNKNOWN_MESSAGE, _TOO_MANY_EDITS):
            raise
        if error.code == _TOO_MANY_EDITS:
            with suppress(discord.HTTPException):
                await posted.delete()
        return False
    return True
