"""Events as messages: prose under its speaker's name, and all else on cards."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from bot.ui.channel.card import card_blocks, entries_of, without_told_intents
from bot.ui.channel.prose import prose_message
from bot.ui.message import CARD_LENGTH, Message
from bot.ui.text import pages
from rules.core.access.secrecy import gm_only_events
from rules.core.model.events import Event, Prose

_UNSEEN: Final = "This was not posted, since it would give away a secret:"


def event_messages(events: Iterable[Event]) -> list[Message]:
    """All between two pieces of prose is one card, or as few as will hold it."""
    messages: list[Message] = []
    shown = without_told_intents(list(events))
    for _, group in groupby(shown, key=lambda event: isinstance(event, Prose)):
        run = list(group)
        messages += [prose_message(event) for event in run if isinstance(event, Prose)]
        blocks = card_blocks(event for event in run if not isinstance(event, Prose))
        messages += [
            Message(card=page.lstrip("\n")) for page in pages(blocks, CARD_LENGTH - len(_UNSEEN))
        ]
    return messages


def unseen_messages(events: Iterable[Event]) -> list[Message]:
    """For the GM: what the channel was not shown, because someone is hidden."""
    messages = event_messages(gm_only_events(events))
    if messages:
        messages[0].content = _UNSEEN
    return messages


def turn_so_far(events: Iterable[Event]) -> list[str]:
    """An unfinished turn, dice included, as lines for an embed. What is still to come stays."""
    entries = entries_of(event for event in events if not isinstance(event, Prose))
    return [line for entry in entries for line in (entry.line, *entry.small_print) if line]
