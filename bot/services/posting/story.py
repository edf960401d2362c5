"""A fight's journal as one reader may know it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final

from sqlalchemy import Row, exists, select

from bot.services.fights.journal import Line, Tag
from bot.storage.database import Database
from bot.storage.tables import fights, journal
from rules.core.access.projection import project_events
from rules.core.access.summary import Summary
from rules.core.model.events import Event, Prose

_MOST_LISTED: Final = 500


@dataclass(frozen=True)
class Passage:
    events: list[Event]
    undone: bool


@dataclass(frozen=True)
class Story:
    summary: Summary
    began: datetime
    passages: list[Passage]
    for_gm: bool


def tell(lines: list[Line], summary: Summary, *, gm: bool) -> Story:
    """Corrections replace the prose they correct, and late declarations go where they belong."""
    prose: dict[str, Prose] = {}
    passages = []
    for line in sorted(lines, key=_place):
        events = []
        for event in project_events(line.entry.events, gm=gm):
            if isinstance(event, Prose) and event.id in prose:
                prose[event.id].text = event.text
                continue
            if isinstance(event, Prose):
                event = prose[event.id] = event.model_copy()
            events.append(event)
        if events:
            passages.append(Passage(events, line.undone))
    # The opening post begins with the title, which a story has already.
    del passages[0].events[0]
    return Story(summary, lines[0].at, passages, gm)


def _place(line: Line) -> tuple[int, bool]:
    before = line.entry.arguments.get("before") if line.entry.command == Tag.ADOPT else None
    return before or line.version, before is None


async def readable_fights(
    db: Database, guild_id: int, channel_id: int, user: int
) -> list[Row[Any]]:
    """Those of this channel, and those elsewhere that the user took part in; the latest first."""
    took_part = exists().where(journal.c.fight_id == fights.c.id, journal.c.user_id == user)
    query = (
        select(fights.c.id, fights.c.title, fights.c.started_at)
        .where(fights.c.guild_id == guild_id, (fights.c.channel_id == channel_id) | took_part)
        .order_by(fights.c.id.desc())
        .limit(_MOST_LISTED)
    )
    async with db.read() as connection:
        return list(await connection.execute(query))
