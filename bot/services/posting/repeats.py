"""Leaving out prose that the channel shows already: its author's own message, or one withdrawn."""

from collections.abc import Collection

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.loaded_fight import LoadedFight
from bot.storage.tables import voiced
from rules.core.model.events import Event, Prose


def note_withdrawn(loaded: LoadedFight, events: list[Event]) -> None:
    loaded.bookkeeping.withdrawn = [e for e in events if isinstance(e, Prose) and not e.secret]


async def without_repeats(
    connection: AsyncConnection,
    loaded: LoadedFight,
    events: list[Event],
    took_turns: Collection[int],
) -> list[Event]:
    """A withdrawn message comes to stand for the new prose, so that it can still be corrected."""
    bookkeeping = loaded.bookkeeping
    earlier = {(prose.actor, prose.text): prose.id for prose in bookkeeping.withdrawn}
    kept, moved_on = [], set(took_turns)
    for event in events:
        if isinstance(event, Prose):
            moved_on.add(event.actor)
            if old_id := earlier.pop((event.actor, event.text), None):
                posted = update(voiced).filter_by(fight_id=loaded.id, prose_id=old_id)
                await connection.execute(posted.values(prose_id=event.id))
                continue
        if not bookkeeping.already_shown(event):
            kept.append(event)
    bookkeeping.withdrawn = [p for p in bookkeeping.withdrawn if p.actor not in moved_on]
    return kept
