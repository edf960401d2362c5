"""What has happened in the channel since someone's last turn."""

from bisect import bisect
from dataclasses import dataclass

from sqlalchemy import select

from bot.services.fights.journal import Line, journal_lines
from bot.services.fights.loaded_fight import LoadedFight
from bot.storage.database import Database
from bot.storage.tables import cards, voiced
from rules.core.access.projection import project_events
from rules.core.model.events import Event, Prose


@dataclass
class RecapPart:
    """One piece of prose, or all that the referee said between two."""

    events: list[Event]
    message_id: int | None
    """The post where it starts, if that is known."""


async def recap_for(db: Database, loaded: LoadedFight, user: int) -> list[RecapPart]:
    """From their latest declaration on, or the whole fight if they have made none."""
    async with db.read() as connection:
        lines = await journal_lines(connection, loaded.id)
        card_rows = await connection.execute(
            select(cards.c.version, cards.c.message_id).filter_by(fight_id=loaded.id)
        )
        prose_rows = await connection.execute(
            select(voiced.c.prose_id, voiced.c.message_id).filter_by(fight_id=loaded.id)
        )
    since = loaded.bookkeeping.last_turns.get(user, 0)
    card_ids = {row.version: row.message_id for row in card_rows}
    return _parts(lines, since, card_ids, {row.prose_id: row.message_id for row in prose_rows})


def _parts(
    lines: list[Line], since: int, card_ids: dict[int, int], prose_ids: dict[str, int]
) -> list[RecapPart]:
    parts: list[RecapPart] = []
    written: dict[str, Prose] = {}
    card_versions = sorted(card_ids)
    for line in lines:
        shown = line.version >= since and not line.undone
        for event in project_events(line.entry.events, gm=False):
            if isinstance(event, Prose) and event.id in written:
                written[event.id].text = event.text
            elif isinstance(event, Prose):
                written[event.id] = event
                parts += [RecapPart([event], prose_ids.get(event.id))] if shown else []
            elif shown and parts and not isinstance(parts[-1].events[0], Prose):
                parts[-1].events.append(event)
            elif shown:
                later = card_versions[bisect(card_versions, line.version) :]
                parts.append(RecapPart([event], card_ids[later[0]] if later else None))
    return parts
