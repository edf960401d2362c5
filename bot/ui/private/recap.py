"""Catch me up. Each piece of prose has an embed to itself, so that its markup ends with it."""

from collections.abc import Iterator, Sequence
from typing import Final

import discord

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.recap import RecapPart
from bot.ui.channel.card import entries_of, without_told_intents
from bot.ui.message import PRIVATE, STORY, Message, heading
from bot.ui.text import pages
from rules.core.model.events import Prose

_MOST_EMBEDS: Final = 10
_PAGE_LENGTH: Final = 4000


def recap_pages(loaded: LoadedFight, user: int, parts: Sequence[RecapPart]) -> list[Message]:
    since = "Since your last turn" if user in loaded.bookkeeping.last_turns else "The fight so far"
    opening = f"**{since}.** Tap a heading to go to its post."
    messages = [Message(opening)]
    for embed in _embeds(loaded, parts):
        shown = messages[-1].embeds
        if len(shown) == _MOST_EMBEDS or (shown and sum(map(len, [*shown, embed])) > _PAGE_LENGTH):
            messages.append(Message(opening))
        messages[-1].embeds.append(embed)
    return messages


def _embeds(loaded: LoadedFight, parts: Sequence[RecapPart]) -> Iterator[discord.Embed]:
    channel = f"https://discord.com/channels/{loaded.guild_id}/{loaded.channel_id}"
    linked: set[int | None] = {None}
    for part in _without_told_intents(parts):
        first = part.events[0]
        if isinstance(first, Prose):
            title, texts, colour = heading(first.speaker), [first.text], PRIVATE
        else:
            entries = entries_of(event for event in part.events if not isinstance(event, Prose))
            title, texts, colour = "What happened", pages(e.line for e in entries if e.line), STORY
        for text in texts:
            # Discord folds embeds that share a link into one.
            url = None if part.message_id in linked else f"{channel}/{part.message_id}"
            linked.add(part.message_id)
            yield discord.Embed(title=title, url=url, description=text, colour=colour)


def _without_told_intents(parts: Sequence[RecapPart]) -> Iterator[RecapPart]:
    """Prose may stand between an intent and its outcome, so all parts are read together."""
    events = iter(without_told_intents([event for part in parts for event in part.events]))
    for part in parts:
        yield RecapPart([next(events) for _ in part.events], part.message_id)
