"""Keeping a fight's one tracker message current and pinned."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Final

import discord

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.outbox import Outbox, StaleFight
from bot.services.posting.standing import standing
from bot.ui.channel.map_upload import with_map
from bot.ui.channel.standings import bare_tracker, tracker
from bot.ui.message import Message
from bot.workers.messages import delete, digest_of, edited, with_fallback
from rules.core.model.encounter import Phase

_TOO_MANY_EDITS: Final = 30046
_TRIES: Final = 3


class Trackers:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._refused_edits: Counter[int] = Counter()

    async def update(
        self, channel: discord.PartialMessageable, loaded: LoadedFight, stale: StaleFight
    ) -> bool:
        """True if it had to be sent anew."""
        summary, prompts = standing(loaded)
        message = tracker(loaded.id, summary, prompts)
        digest = f"{summary.phase} {digest_of(message, summary)}"
        message_id = stale.tracker_id
        if message_id is None or digest != stale.tracker_digest:
            await with_map(message, summary)
            show = partial(self._show, channel, loaded.id, message_id)
            message_id = await with_fallback(show, message, bare_tracker(loaded.id, summary))
        over = summary.phase is Phase.ENDED
        was_over = str(stale.tracker_digest).startswith(Phase.ENDED)
        await self._outbox.mark_tracked(stale, message_id, digest)
        if message_id != stale.tracker_id or over != was_over:
            posted = channel.get_partial_message(message_id)
            with suppress(discord.HTTPException):
                await (posted.unpin() if over else posted.pin())
        return message_id != stale.tracker_id

    async def _show(
        self,
        channel: discord.PartialMessageable,
        fight_id: int,
        message_id: int | None,
        message: Message,
    ) -> int:
        if message_id and await self._edited(channel, message_id, message):
            return message_id
        # Named for the one it replaces, so that a crash here still leaves just one.
        nonce = f"t{fight_id:x}.{(message_id or 0) % 2**48:x}"
        return (await channel.send(**message.to_send(), nonce=nonce)).id

    async def _edited(
        self, channel: discord.PartialMessageable, message_id: int, message: Message
    ) -> bool:
        """False if the tracker needs replacing: it was deleted, or can be edited no more."""
        try:
            is_there = await edited(channel, message_id, message)
        except discord.HTTPException as error:
            if error.code != _TOO_MANY_EDITS:
                raise
            # It is a rate limit on old messages, which seldom lasts.
            self._refused_edits[message_id] += 1
            if self._refused_edits[message_id] < _TRIES:
                raise
            await delete(channel, message_id)
            is_there = False
        del self._refused_edits[message_id]
        return is_there
