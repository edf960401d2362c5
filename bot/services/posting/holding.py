"""Holding back an unfinished turn's events, so that the turn leaves one card."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Final

from bot.services.fights.loaded_fight import LoadedFight
from rules.core.access.projection import project_events
from rules.core.engine.waits import Wait
from rules.core.model.events import Event, Prose, Said, Tone
from rules.core.model.steps import WaitKind

_MOST_HELD: Final = 120
"""About two full cards. Every command of the fight rewrites what is held."""


def events_to_post(
    loaded: LoadedFight,
    new: list[Event],
    turn_began_at: int | None,
    blocking: Sequence[Wait],
    *,
    was_in_a_chain: bool,
) -> list[Event]:
    """Of the held events and the `new`, the public ones that are ready. Prose is never held."""
    bookkeeping, events = loaded.bookkeeping, project_events(new, gm=False)
    if was_in_a_chain:
        # What is held is then whole turns, which come before all that is new, and wait for none.
        events = [*bookkeeping.held, *events]
        turn_began_at = len(new) if turn_began_at is None else turn_began_at
    elif _beside_the_turn(loaded, blocking):
        return events
    else:
        # What was written for a step of the turn comes before the card that tells the whole of it.
        lead = list(takewhile(lambda event: isinstance(event, Prose), events))
        events = [*lead, *bookkeeping.held, *events[len(lead) :]]
    if not blocking:
        start = len(events)
    elif loaded.in_a_chain:
        start = _after_last(events, lambda event: isinstance(event, Prose))
    elif loaded.fight.turns_taken and blocking[0].kind is not WaitKind.NARRATE:
        start = _after_last(events, _is_announcement)
        if turn_began_at is not None:
            of_turn = project_events(new[turn_began_at:], gm=False)
            start = max(
                start, _start_of_last(events, sum(not isinstance(e, Prose) for e in of_turn))
            )
    else:
        start = len(events)
    held = [event for event in events[start:] if not isinstance(event, Prose)]
    if len(held) > _MOST_HELD:
        start, held = len(events), []
    bookkeeping.held = list(held)
    return events[:start] + [event for event in events[start:] if isinstance(event, Prose)]


def _beside_the_turn(loaded: LoadedFight, blocking: Sequence[Wait]) -> bool:
    """The fight waits for just what it did before, as when someone joins or narrates late."""
    before = {id for asked in loaded.bookkeeping.asked.values() for id in asked.waits}
    return bool(before) and before == {wait.id for wait in blocking} and not loaded.in_a_chain


def _is_announcement(event: Event) -> bool:
    return isinstance(event, Said) and event.tone in (Tone.ROUND, Tone.GM)


def _after_last(events: list[Event], counts: Callable[[Event], bool]) -> int:
    return max((index + 1 for index, event in enumerate(events) if counts(event)), default=0)


def _start_of_last(events: list[Event], count: int) -> int:
    """Of the last `count` that are not prose."""
    places = [index for index, event in enumerate(events) if not isinstance(event, Prose)]
    return places[-count] if count else len(events)
