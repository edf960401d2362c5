"""The latest commands of a fight, as they are stored for taking back."""

import json
import zlib
from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.journal import Line, Tag
from bot.services.fights.transaction import CHAIN_CONTINUED, OLDEST_UNDO_POINT
from bot.storage.tables import journal, undo_points
from rules.core.access.projection import project_events
from rules.core.access.secrecy import all_secret
from rules.core.commands import Begin
from rules.core.engine.amend_point import AmendPoint
from rules.core.model.events import Event, Prose, Role, Rolled, Said, Tone
from rules.core.model.text import listed, mention, named


@dataclass
class UndoPoint:
    """A command that can be taken back, and the fight as it was before."""

    withdrawable: bool
    snapshot: bytes
    lines: list[Line] = field(default_factory=list)
    """Its own, then one for each further transaction of the chain that it set off."""
    amend_points: dict[int, bytes] = field(default_factory=dict)
    """By the version of their line."""

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def latest_version(self) -> int:
        """It rises while the chain goes on."""
        return self.lines[-1].version

    @property
    def events(self) -> list[Event]:
        return [event for line in self.lines for event in line.entry.events]

    @property
    def is_amendment(self) -> bool:
        return self.line.entry.command == Tag.AMEND

    @property
    def secret(self) -> bool:
        """Something happened, and the channel was shown none of it."""
        return bool(self.events) and all_secret(self.events)

    def began_between_turns(self) -> bool:
        before = json.loads(zlib.decompress(self.snapshot))
        return not (before["turns_taken"] or before.get("turn_purposes"))

    def amend_point(self, version: int) -> AmendPoint | None:
        packed = self.amend_points.get(version)
        return AmendPoint.model_validate_json(zlib.decompress(packed)) if packed else None

    def author(self) -> str:
        return mention(self.line.user) if self.line.user else "A deadline"

    def happenings(self) -> list[str]:
        """For the GM's eyes: what its author did, and then all that came of it, in order."""
        events = project_events(self.events, gm=True)
        told = ["The fight begins."] if self.line.entry.command == Begin.tag else []
        for place, event in enumerate(events):
            if isinstance(event, Said) and _worth_naming(event, events[place + 1 :]):
                if event.role is Role.SEQUEL and told:
                    told[-1] += f" {event.text}"
                else:
                    told.append(event.text)
        rolls = [event.in_brief for event in events if isinstance(event, Rolled)]
        writers = listed(dict.fromkeys(named(e.speaker) for e in events if isinstance(e, Prose)))
        return told or rolls or [f"A post as {writers}." if writers else "A step with no post."]


def _worth_naming(said: Said, later: list[Event]) -> bool:
    if said.role is Role.INTENT:
        return not any(isinstance(e, Said) and e.actor == said.actor for e in later)
    return said.tone is not Tone.ASIDE


async def undo_points_of(connection: AsyncConnection, fight_id: int) -> list[UndoPoint]:
    """The latest first."""
    same_line = (journal.c.fight_id == undo_points.c.fight_id) & (
        journal.c.version == undo_points.c.version
    )
    rows = await connection.execute(
        select(journal, *undo_points.c["withdrawable", "snapshot", "amend_point"])
        .join_from(undo_points, journal, same_line)
        .where(undo_points.c.fight_id == fight_id)
        .where(undo_points.c.version >= func.coalesce(OLDEST_UNDO_POINT, 0))
        .order_by(undo_points.c.version),
        {"fight": fight_id},
    )
    points: list[UndoPoint] = []
    for row in rows:
        if row.snapshot != CHAIN_CONTINUED:
            points.append(UndoPoint(row.withdrawable, row.snapshot))
        points[-1].lines.append(Line.load(row))
        if row.amend_point:
            points[-1].amend_points[row.version] = row.amend_point
    return points[::-1]
