"""Keeping a fight's one tracker message current and pinned."""

import asyncio
import hashlib
from contextlib import suppress
from typing import Any, Final

import discord
from sqlalchemy import Row

from bot.framework.base_bot import BaseBot
from bot.services.posting.outbox import Outbox
from bot.services.posting.posts import public_prompts
from bot.ui.channel.standings import tracker, with_map
from bot.ui.message import Message
from rules.core.access.projection import project
from rules.core.access.summary import summarise
from rules.core.engine.waits import blocking_waits
from rules.core.model.encounter import Phase

UNKNOWN_MESSAGE: Final = 10008
_TOO_MANY_EDITS: Final = 30046


async def update_tracker(
    bot: BaseBot, outbox: Outbox, channel: discord.PartialMessageable, row: Row[Any]
) -> None:
    loaded = bot.referee.load(row, bot.rulesets[row.ruleset])
    view = project(loaded.fight, gm=False)
    summary = summarise(view)
    message = tracker(
        loaded.id, summary, public_prompts(loaded, view, blocking_waits(loaded.fight))
    )
    shown = f"{summary.model_dump_json()}{message.embeds[0].description}"
    digest = f"{summary.phase} {hashlib.sha256(shown.encode()).hexdigest()[:16]}"
    message_id = row.tracker_id
    if digest != row.tracker_digest:
        if summary.board:
            await asyncio.to_thread(with_map, message, summary)
        if not (message_id and await _edited(channel.get_partial_message(message_id), message)):
            # Named for the one it replaces, so that a crash here still leaves just one.
            nonce = f"t{row.id:x}.{(message_id or 0) % 2**48:x}"
            message_id = (await channel.send(**message.to_send(), nonce=nonce)).id
    over, was_over = summary.phase is Phase.ENDED, str(row.tracker_digest).startswith(Phase.ENDED)
    await outbox.mark_tracked(row, message_id, digest)
    if message_id != row.tracker_id or over != was_over:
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
