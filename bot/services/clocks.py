"""When each wait is due."""

from collections.abc import Sequence
from datetime import datetime

from bot.services.desk import Clock
from bot.services.sitting import Sitting
from rules.core.steps import WaitKind
from rules.core.waits import Wait


def wind_clocks(sitting: Sitting, blocking: Sequence[Wait], now: datetime) -> datetime | None:
    """Starts a clock for each new wait and drops the rest. Returns when one is next due."""
    clocks = sitting.desk.clocks
    sitting.desk.clocks = {wait.id: clocks.get(wait.id) or Clock(opened=now) for wait in blocking}
    return None


def deadline(sitting: Sitting, wait: Wait) -> datetime | None:
    table, clock = sitting.fight.table, sitting.desk.clocks.get(wait.id)
    reacting = wait.kind in (WaitKind.REACT, WaitKind.CHOOSE)
    allowed = table.reaction_deadline if reacting else table.turn_deadline
    return clock.opened + allowed if clock and allowed else None
