"""Undoing, withdrawing and amending, from the stored undo points."""

import zlib
from dataclasses import dataclass, replace

from sqlalchemy import delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.journal import Line, Tag
from bot.services.fights.referee import CHANNEL_TAKEN
from bot.services.fights.transaction import (
    CHAIN_CONTINUED,
    OLDEST_UNDO_POINT,
    Transaction,
)
from bot.services.posting.repeats import note_withdrawn
from bot.storage.tables import fights, journal, undo_points
from rules.core.access.projection import project_events
from rules.core.access.rights import Caller, Right, may_withdraw, require
from rules.core.access.secrecy import all_secret
from rules.core.engine.amend_point import AmendPoint
from rules.core.engine.revisions import amend, restore
from rules.core.forms.form import Draft
from rules.core.model.encounter import Phase
from rules.core.model.events import Event, Prose, Rolled, Said, Tone
from rules.core.model.text import counted, listed, mention
from rules.refusal import Refusal

_MOVED_ON = "The fight has moved on since you looked. Run the command again."
_MOST_DICE_LISTED = 60


@dataclass
class UndoPoint:
    """A command that can be taken back, and the fight as it was before."""

    lines: list[Line]
    """Its own, then one for each further transaction of the chain that it set off."""
    withdrawable: bool
    snapshot: bytes
    amend_point: bytes | None
    """The latest among those lines."""
    amend_version: int
    """That of the line which it belongs to."""

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def latest_version(self) -> int:
        """It rises while the chain goes on, and the result to amend changes with it."""
        return self.lines[-1].version

    @property
    def events(self) -> list[Event]:
        return [event for line in self.lines for event in line.entry.events]

    def summary(self) -> str:
        """Who did what, for the GM's eyes."""
        events = project_events(self.events, gm=True)
        said = [e for e in events if isinstance(e, Said) and e.tone is not Tone.ASIDE]
        said.sort(key=lambda event: event.tone is not Tone.OUTCOME)
        lines = [e.text for e in said] + [e.label for e in events if isinstance(e, Rolled)]
        authors = [self.line.user, *(e.author for e in events if isinstance(e, Prose))]
        who = listed(mention(user) for user in dict.fromkeys(authors) if user) or "A deadline"
        return f"{who}: {lines[0] if lines else 'a post'}"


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
        if row.snapshot == CHAIN_CONTINUED:
            points[-1].lines.append(Line.load(row))
            if row.amend_point:
                points[-1].amend_point, points[-1].amend_version = row.amend_point, row.version
        else:
            points.append(
                UndoPoint(
                    [Line.load(row)], row.withdrawable, row.snapshot, row.amend_point, row.version
                )
            )
    return points[::-1]


def latest(points: list[UndoPoint], steps: int) -> list[UndoPoint]:
    if not points:
        raise Refusal("There is nothing to undo.")
    if steps > len(points):
        raise Refusal(f"Only {counted(len(points), 'step')} can be undone, not {steps}.")
    return points[:steps]


def latest_result(points: list[UndoPoint]) -> tuple[AmendPoint, list[UndoPoint]]:
    """The result to amend, and the commands since, which amending takes back."""
    for index, point in enumerate(points):
        if point.amend_point:
            result = AmendPoint.model_validate_json(zlib.decompress(point.amend_point))
            return result, points[:index]
    raise Refusal("There is no recent result to amend. Correct older ones with /gm set.")


async def undo(transaction: Transaction, caller: Caller, steps: int, seen: int) -> None:
    """`seen` is the version of the latest step when the GM was shown what this takes back."""
    require(transaction.loaded.fight, caller, Right.GM)
    points = latest(await undo_points_of(transaction.connection, transaction.loaded.id), steps)
    if points[0].line.version != seen:
        raise Refusal(_MOVED_ON)
    news = f"The GM undoes {counted(steps, 'step')}{_authors(points)}.{_discarded(points)}"
    await _go_back(transaction, caller, points, Tag.UNDO, news)


async def withdraw(transaction: Transaction, caller: Caller, version: int | None) -> Line:
    """Takes back the caller's declaration, and returns it so that its words are not lost."""
    points = await undo_points_of(transaction.connection, transaction.loaded.id)
    own = points and points[0].withdrawable and may_withdraw(caller, points[0].line.user)
    if not own or version not in (None, points[0].line.version):
        raise Refusal(
            "You can withdraw only your own declaration, before a die is rolled or anyone else "
            "acts. The GM can still /gm undo."
        )
    news = f"{mention(caller.user)} withdraws that declaration."
    secret = all_secret(points[0].line.entry.events)
    await _go_back(transaction, caller, points[:1], Tag.WITHDRAW, news, secret=secret)
    note_withdrawn(transaction.loaded, points[0].line.entry.events)
    return points[0].line


async def amend_latest(transaction: Transaction, caller: Caller, draft: Draft, seen: int) -> None:
    loaded = transaction.loaded
    require(loaded.fight, caller, Right.GM)
    points = await undo_points_of(transaction.connection, loaded.id)
    point, since = latest_result(points)
    if points[0].latest_version != seen:
        raise Refusal(_MOVED_ON)
    await _require_channel(transaction)
    outcome = amend(loaded.fight, point, draft, loaded.bookkeeping.automations, transaction.dice)
    if since:
        news = f"That takes back {counted(len(since), 'later step')}{_authors(since)}."
        outcome.events.insert(1, Said(text=news + _discarded(since), tone=Tone.GM))
    # Plain numbers, which outlast their author's /forget, say which facts no longer hold.
    replaced = {
        "from_version": points[len(since)].amend_version,
        "from_fact": point.results[-1].facts_before,
    }
    transaction.accept(outcome, Tag.AMEND, caller.user, {"draft": draft, **replaced})


async def _go_back(
    transaction: Transaction,
    caller: Caller,
    points: list[UndoPoint],
    tag: Tag,
    news: str,
    *,
    secret: bool = False,
) -> None:
    loaded, connection = transaction.loaded, transaction.connection
    await _require_channel(transaction)
    snapshot = zlib.decompress(points[-1].snapshot)
    outcome = restore(loaded.fight, snapshot, loaded.bookkeeping.automations, transaction.dice)
    versions = [line.version for point in points for line in reversed(point.lines)]
    events = [Said(text=news, tone=Tone.GM, secret=secret), *outcome.events]
    transaction.accept(replace(outcome, events=events), tag, caller.user, {"versions": versions})
    await connection.execute(
        delete(undo_points).where(
            undo_points.c.fight_id == loaded.id, undo_points.c.version.in_(versions)
        )
    )
    await connection.execute(
        update(journal)
        .where(journal.c.fight_id == loaded.id, journal.c.version.in_(versions))
        .values(undone=True)
    )


async def _require_channel(transaction: Transaction) -> None:
    """An ended fight can reopen only if no later one has taken its place."""
    loaded = transaction.loaded
    later = exists().where(fights.c.channel_id == loaded.channel_id, fights.c.id > loaded.id)
    if loaded.fight.phase is Phase.ENDED and await transaction.connection.scalar(select(later)):
        raise Refusal(CHANNEL_TAKEN)


def _authors(points: list[UndoPoint]) -> str:
    users = dict.fromkeys(point.line.user for point in points if point.line.user)
    return f" by {listed(map(mention, users))}" if users else ""


def _discarded(points: list[UndoPoint]) -> str:
    """Only the dice that players saw, so that an undo gives away no secret roll."""
    events = (e for p in reversed(points) for e in project_events(p.events, gm=False))
    rolls = [
        " ".join(str(die.face) for die in event.dice[:_MOST_DICE_LISTED]) or str(event.total)
        for event in events
        if isinstance(event, Rolled)
    ]
    return f" Discarded dice: {'; '.join(rolls)}." if rolls else ""
