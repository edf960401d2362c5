"""A fight's journal as one reader may know it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Final

from sqlalchemy import exists, select

from bot.services.fights.journal import Line, Tag, read_journal
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.ending import Ending, ending_of
from bot.services.posting.recap import RecapPart, recap_for
from bot.storage.database import Database
from bot.storage.tables import fights, journal
from rules.core.access.projection import project, project_events
from rules.core.access.rights import Caller, is_gm
from rules.core.access.summary import Summary, summarise
from rules.core.commands import AddNpcs, Begin, Join
from rules.core.forms.names import find
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.events import Event, Prose

_MOST_LISTED: Final = 500


@dataclass(frozen=True)
class Passage:
    events: list[Event]
    undone: bool
    setup: bool = False
    """It came before the fight began."""
    arrival: bool = False
    """Someone joined, so its asides are their sheet."""


@dataclass(frozen=True)
class Story:
    summary: Summary
    began: datetime
    passages: list[Passage]
    for_gm: bool
    ending: Ending | None
    """As the channel was told it, once the fight is over."""


@dataclass(frozen=True)
class ListedFight:
    id: int
    title: str
    started_at: datetime

    @property
    def key(self) -> str:
        return f"f:{self.id}"

    @property
    def name(self) -> str:
        return f"{self.title} ({self.started_at:%Y-%m-%d})"


def tell(lines: list[Line], fight: AnyEncounter, *, gm: bool) -> Story:
    """Corrections replace the prose they correct, and late declarations go where they belong."""
    prose: dict[str, Prose] = {}
    begun = (line.version for line in lines if line.entry.command == Begin.tag and not line.undone)
    began_at = next(begun, inf)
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
            arrival = line.entry.command in (Join.tag, AddNpcs.tag)
            passages.append(Passage(events, line.undone, line.version < began_at, arrival))
    # The opening post begins with the title, which a story has already.
    del passages[0].events[0]
    ending = ending_of(project(fight, gm=False), lines) if fight.phase is Phase.ENDED else None
    return Story(summarise(project(fight, gm=gm)), lines[0].at, passages, gm, ending)


def _place(line: Line) -> tuple[int, bool, int]:
    if line.entry.command != Tag.ADOPT:
        return line.version, True, 0
    return line.entry.arguments["before"], False, line.entry.arguments.get("message", 0)


class Stories:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def readable(self, guild_id: int, channel_id: int, user: int) -> list[ListedFight]:
        """Those of this channel, and those elsewhere that the user took part in; latest first."""
        took_part = exists().where(journal.c.fight_id == fights.c.id, journal.c.user_id == user)
        query = (
            select(fights.c.id, fights.c.title, fights.c.started_at)
            .where(fights.c.guild_id == guild_id, (fights.c.channel_id == channel_id) | took_part)
            .order_by(fights.c.id.desc())
            .limit(_MOST_LISTED)
        )
        async with self._db.read() as connection:
            return [ListedFight(*row) for row in await connection.execute(query)]

    async def recap_for(self, user: int, loaded: LoadedFight) -> list[RecapPart]:
        return await recap_for(self._db, loaded, user)

    async def told_to(self, caller: Caller, loaded: LoadedFight, *, secrets: bool) -> Story:
        """Only a GM's copy has secrets, and only if they are wanted."""
        gm = secrets and is_gm(loaded.fight, caller)
        lines = await read_journal(self._db, loaded.id)
        return await asyncio.to_thread(tell, lines, loaded.fight, gm=gm)


def find_fight(typed: str, readable: Sequence[ListedFight]) -> ListedFight:
    picked = next((fight for fight in readable if fight.key == typed), None)
    return picked or find(typed, readable, lambda fight: fight.name, "fight")
