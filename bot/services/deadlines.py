"""What happens when a fight's timer rings, and what the GM can do about a late player."""

from collections.abc import Sequence
from typing import Final

from bot.services.desk import Clock
from bot.services.journal import Entry, Tag
from bot.services.owing import by_player
from bot.services.players import read_players
from bot.services.posts import Post, Tap, public_calls
from bot.services.sitting import Sitting
from bot.services.transaction import Transaction
from rules.core.access.projection import project
from rules.core.access.rights import Caller
from rules.core.commands import Pause, Skip
from rules.core.engine.waits import Wait, blocking_waits
from rules.core.model.encounter import Phase
from rules.core.model.steps import WaitKind
from rules.core.model.table_options import OnDeadline
from rules.core.model.text import listed, mention

MISSES_TO_TELL: Final = 2


async def keep_time(transaction: Transaction) -> None:
    """Does whatever is due in the locked fight. If an answer got there first, that is nothing."""
    sitting, now = transaction.sitting, transaction.now
    for user, away in list(sitting.desk.away.items()):
        if away.until <= now:
            transaction.set_away(user, None)
    if late := [wait for wait, clock in _running(sitting) if clock.due <= now]:
        _expire(transaction, late)
    await _remind(transaction)


def question_for_gm(sitting: Sitting, player: int, waits: Sequence[Wait]) -> Post:
    gm, missed = sitting.fight.gm, sitting.desk.misses.get(player, 0)
    again = f" That is {missed} deadlines in a row." if missed >= MISSES_TO_TELL else ""
    late = f"{mention(sitting.asked_of(player))} is out of time for {listed(w.who for w in waits)}"
    choices = {"skip": "Skip", "safe": "Safe default", "more": "More time"}
    taps = [
        Tap(label=label, action="overdue", arguments=[choice, waits[0].id])
        for choice, label in choices.items()
    ]
    notice = f"{mention(gm)} {late}.{again} What now?"
    return Post(notice=notice, pings=[gm], taps=taps + _vanished_taps(player))


def more_time(transaction: Transaction, gm: int, waits: Sequence[Wait]) -> None:
    clocks = transaction.sitting.desk.clocks
    for wait in waits:
        was = clocks[wait.id]
        clocks[wait.id] = Clock.starting(transaction.now, was.user, was.allowed)
    transaction.record(Entry(command=Tag.MORE_TIME, arguments={"waits": [w.id for w in waits]}), gm)
    _call_again(transaction, "The GM allows more time.", waits)


def skip_all(
    transaction: Transaction, skip: Skip, waits: Sequence[Wait], *, by_person: bool
) -> None:
    """`skip` for the first wait, then the like for each other that is still open."""
    transaction.apply(skip, by_person=by_person)
    for wait in waits[1:]:
        fight = transaction.sitting.fight
        if any(other.id == wait.id for other in blocking_waits(fight)):
            transaction.apply(skip.model_copy(update={"wait": wait.id}), by_person=by_person)


def _running(sitting: Sitting) -> list[tuple[Wait, Clock]]:
    waits = blocking_waits(sitting.fight) if sitting.fight.phase is Phase.ACTIVE else []
    return [
        (wait, clock)
        for wait in waits
        if (clock := sitting.desk.clocks.get(wait.id))
        and clock.user == sitting.asked_of(wait.player)
        and not clock.expired
    ]


async def _remind(transaction: Transaction) -> None:
    sitting, now = transaction.sitting, transaction.now
    ringing = [(w, c) for w, c in _running(sitting) if c.remind_at and c.remind_at <= now]
    users = {clock.user for _, clock in ringing}
    players = await read_players(transaction.connection, sitting.guild_id, users)
    reminded = []
    for wait, clock in ringing:
        awake_at = players[clock.user].quiet_until(now)
        clock.remind_at = awake_at if now < awake_at < clock.due else None
        if awake_at == now:
            reminded.append(wait)
    if reminded:
        _call_again(transaction, "⏰ A reminder:", reminded)


def _expire(transaction: Transaction, late: list[Wait]) -> None:
    sitting = transaction.sitting
    fight, desk, players = sitting.fight, sitting.desk, by_player(late)
    # Waits that are open together come from one question, so they are of one kind.
    asks_gm = fight.table.on_deadline is OnDeadline.ASK_GM or late[0].kind is WaitKind.RULING
    if not asks_gm and any(_unattended_for_a_round(sitting, wait) for wait in late):
        _pause(transaction)
        return
    for player in players:
        desk.misses[player] = desk.misses.get(player, 0) + 1
    if asks_gm:
        _ask_gm(transaction, late)
        return
    for wait in late:
        desk.unattended.setdefault(_occasion(wait), fight.round)
    safely = fight.table.on_deadline is OnDeadline.SAFE_DEFAULT
    reason = f"out of time, so {'the safe default' if safely else 'a pass'}"
    skip = Skip(by=Caller(user=fight.gm), wait=late[0].id, safely=safely, reason=reason)
    skip_all(transaction, skip, late, by_person=False)
    for player in players:
        if (missed := desk.misses[player]) >= MISSES_TO_TELL:
            news = f"{mention(fight.gm)} {mention(player)} has missed {missed} deadlines in a row."
            transaction.post(Post(notice=news, pings=[fight.gm], taps=_vanished_taps(player)))


def _ask_gm(transaction: Transaction, late: list[Wait]) -> None:
    sitting = transaction.sitting
    for wait in late:
        sitting.desk.clocks[wait.id].expired = True
    for player, waits in by_player(late).items():
        transaction.post(question_for_gm(sitting, player, waits))
    if own := [wait for wait in late if wait.player is None or wait.who.hidden]:
        _call_again(transaction, "⏰ Time is up, and the fight is still waiting:", own)


def _unattended_for_a_round(sitting: Sitting, wait: Wait) -> bool:
    """The silence has come back round to a turn that it took already, or outlasted a round."""
    unattended, round = sitting.desk.unattended, sitting.fight.round
    if wait.kind is WaitKind.DECLARE and unattended.get(_occasion(wait), round) < round:
        return True
    return min(unattended.values(), default=round) < round - 1


def _occasion(wait: Wait) -> str:
    return f"{wait.who.id} {wait.kind}"


def _pause(transaction: Transaction) -> None:
    gm = transaction.sitting.fight.gm
    reason = "Nobody has posted for a whole round, so the fight pauses."
    transaction.apply(Pause(by=Caller(user=gm), reason=reason), by_person=False)
    # Otherwise resuming would find these deadlines passed already.
    transaction.sitting.desk.clocks = {}
    notice = f"{mention(gm)} Resume when the table is back."
    transaction.post(Post(notice=notice, pings=[gm], taps=[Tap(label="Resume", action="unpause")]))


def _call_again(transaction: Transaction, notice: str, waits: Sequence[Wait]) -> None:
    sitting = transaction.sitting
    calls = public_calls(sitting, project(sitting.fight, gm=False), waits)
    transaction.post(Post(notice=notice, calls=calls, pings=sorted({call.user for call in calls})))


def _vanished_taps(player: int) -> list[Tap]:
    return [
        Tap(label=way.capitalize(), action="vanished", arguments=[way, str(player)])
        for way in ("autopilot", "bench")
    ]
