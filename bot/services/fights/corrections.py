"""Undoing and withdrawing, from the stored undo points."""

import zlib
from dataclasses import replace
from itertools import takewhile
from typing import Final

from sqlalchemy import delete, exists, select, update

from bot.services.fights.journal import Line, Tag
from bot.services.fights.referee import CHANNEL_TAKEN
from bot.services.fights.transaction import Transaction
from bot.services.fights.undo_points import UndoPoint, undo_points_of
from bot.services.posting.repeats import note_withdrawn
from bot.storage.tables import fights, journal, undo_points
from rules.core.access.projection import project_events
from rules.core.access.rights import Caller, Right, may_withdraw, require
from rules.core.access.secrecy import all_secret, gives_away_a_secret
from rules.core.engine.revisions import restore
from rules.core.model.encounter import Phase
from rules.core.model.events import Rolled, Said, Tone
from rules.core.model.text import counted, listed, mention
from rules.refusal import Refusal

MOVED_ON: Final = "The fight has moved on since you looked. Run the command again."
_MOST_DICE_LISTED = 60


def latest(points: list[UndoPoint], steps: int) -> list[UndoPoint]:
    if not points:
        raise Refusal("There is nothing to undo.")
    if steps > len(points):
        raise Refusal(f"Only {counted(len(points), 'step')} can be undone, not {steps}.")
    return points[:steps]


async def undo(transaction: Transaction, caller: Caller, steps: int, seen: int) -> None:
    """`seen` is the version of the latest step when the GM was shown what this takes back."""
    require(transaction.loaded.fight, caller, Right.GM)
    points = latest(await undo_points_of(transaction.connection, transaction.loaded.id), steps)
    if points[0].line.version != seen:
        raise Refusal(MOVED_ON)
    own = all(point.line.user == caller.user for point in points)
    whose = " of their own" if own else _authors(points)
    news = f"The GM undoes {counted(steps, 'step')}{whose}.{_dice_news(points)}"
    await _go_back(transaction, caller, points, Tag.UNDO, news)


async def withdraw(transaction: Transaction, caller: Caller, version: int | None) -> Line:
    """Takes back the caller's declaration, and returns it so that its words are not lost."""
    points = await undo_points_of(transaction.connection, transaction.loaded.id)
    own = points and points[0].withdrawable and may_withdraw(caller, points[0].line.user)
    if not own or version not in (None, points[0].line.version):
        declared = version or transaction.loaded.bookkeeping.last_turns.get(caller.user)
        raise Refusal(f"{_why_it_stands(points, declared)} The GM can still /gm undo.")
    news = f"{mention(caller.user)} withdraws that declaration."
    secret = all_secret(points[0].line.entry.events)
    await _go_back(transaction, caller, points[:1], Tag.WITHDRAW, news, secret=secret)
    note_withdrawn(transaction.loaded, points[0].line.entry.events)
    return points[0].line


def _why_it_stands(points: list[UndoPoint], declared: int | None) -> str:
    """Goes by what the channel was shown, so that the reason gives nothing away."""
    since = [point for point in points if declared and point.line.version >= declared]
    if not since or since[-1].line.version != declared:
        return "You can withdraw only your own declaration, and you have no recent one."
    events = project_events((event for point in since for event in point.events), gm=False)
    if any(isinstance(event, Rolled) for event in events):
        return "Dice have been rolled since that declaration, so it stands."
    if gives_away_a_secret(events):
        return "Something hidden has come to light since that declaration, so it stands."
    return "The fight has moved on since that declaration, so it stands."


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
    await require_channel(transaction)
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


async def require_channel(transaction: Transaction) -> None:
    """An ended fight can reopen only if no later one has taken its place."""
    loaded = transaction.loaded
    later = exists().where(fights.c.channel_id == loaded.channel_id, fights.c.id > loaded.id)
    if loaded.fight.phase is Phase.ENDED and await transaction.connection.scalar(select(later)):
        raise Refusal(CHANNEL_TAKEN)


def _authors(points: list[UndoPoint]) -> str:
    users = dict.fromkeys(point.line.user for point in points if point.line.user)
    return f" by {listed(map(mention, users))}" if users else ""


def _dice_news(points: list[UndoPoint]) -> str:
    """An amendment rolls nothing anew, and what followed it may have had its dice from before."""
    before = list(takewhile(lambda point: not point.is_amendment, reversed(points)))[::-1]
    if not before:
        return " The amended result is as it was before, with the same dice."
    return _discarded(before)


def _discarded(points: list[UndoPoint]) -> str:
    """Only the dice that players saw, so that an undo gives away no secret roll."""
    events = (e for p in reversed(points) for e in project_events(p.events, gm=False))
    rolls = [
        " ".join(str(die.face) for die in event.dice[:_MOST_DICE_LISTED]) or str(event.total)
        for event in events
        if isinstance(event, Rolled)
    ]
    return f" Discarded dice: {'; '.join(rolls)}." if rolls else ""
