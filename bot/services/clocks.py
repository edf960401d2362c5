"""When each wait is due."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.services.desk import AnyDesk, Clock
from bot.services.outages import Outage
from bot.services.sitting import Sitting
from rules.core.engine.waits import Wait
from rules.core.model.encounter import Phase
from rules.core.model.steps import WaitKind


def wind_clocks(
    sitting: Sitting, blocking: Sequence[Wait], now: datetime, was: Phase
) -> datetime | None:
    """Starts a clock for each new wait and drops the rest. Returns when a timer is next due."""
    desk = sitting.desk
    if was is Phase.PAUSED and desk.wound_at:
        _put_back(desk, now - desk.wound_at)
    desk.clocks = {wait.id: clock for wait in blocking if (clock := _clock(sitting, wait, now))}
    desk.wound_at = now
    alarms = [away.until for away in desk.away.values()]
    if sitting.fight.phase is Phase.ACTIVE:
        alarms += [c.remind_at or c.due for c in desk.clocks.values() if not c.expired]
    return min(alarms, default=None)


def give_back(sitting: Sitting, outages: Sequence[Outage]) -> None:
    """Adds the time that the bot has been down since the clocks were last wound."""
    desk = sitting.desk
    if desk.wound_at is None or sitting.fight.phase is not Phase.ACTIVE:
        return
    for outage in reversed(outages):
        if outage.end <= desk.wound_at:
            break
        _put_back(desk, outage.end - max(outage.start, desk.wound_at))


def deadline(sitting: Sitting, wait: Wait) -> datetime | None:
    clock = sitting.desk.clocks.get(wait.id)
    return clock.due if clock and sitting.fight.phase is Phase.ACTIVE else None


def _clock(sitting: Sitting, wait: Wait, now: datetime) -> Clock | None:
    """It starts afresh if someone else is asked, or the GM changes the time allowed."""
    table, user = sitting.fight.table, sitting.asked_of(wait.player)
    # A shorter clock would give away that someone hidden is reacting.
    reacting = wait.kind in (WaitKind.REACT, WaitKind.CHOOSE) and not wait.who.hidden
    allowed = table.reaction_deadline if reacting else table.turn_deadline
    clock = sitting.desk.clocks.get(wait.id)
    if clock and (clock.user, clock.allowed) == (user, allowed):
        return clock
    return Clock.starting(now, user, allowed) if allowed else None


def _put_back(desk: AnyDesk, lost: timedelta) -> None:
    for clock in desk.clocks.values():
        if not clock.expired:
            clock.due += lost
            clock.remind_at = clock.remind_at and clock.remind_at + lost
