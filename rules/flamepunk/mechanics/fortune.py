"""FP-20: Burner's Fortune changes one die of a roll, for 1 Pyros."""

from typing import NamedTuple

from rules.flamepunk.mechanics.counting import D6, Check, Faces, Harm, together, without
from rules.flamepunk.orders import Burning, FlamepunkOrders
from rules.flamepunk.sheet import Level
from rules.flamepunk.state import Fighter


class Change(NamedTuple):
    old: int
    new: int

    def made(self, roll: Faces) -> Faces:
        return together(without(roll, (self.old,)), (self.new,))


def possible_changes(who: Fighter, roll: Faces) -> list[Change]:
    """Proficient moves a die one pip, and Expert sets any face. FP-1: not everyone can burn."""
    level = who.sheet.burners_fortune
    if not (level and who.sheet.spends_pyros and who.status.pyros):
        return []
    return [
        Change(old, new)
        for old in sorted(set(roll))
        for new in D6
        if abs(new - old) == 1 or (new != old and level >= Level.EXPERT)
    ]


def ranked_changes(who: Fighter, check: Check, roll: Faces) -> dict[Change | None, Harm]:
    """What each change comes to, best first, a dodge breaking ties. None leaves the roll be."""
    plain, dodged = check.forecaster(), check.forecaster(dodged=1)
    rolls: dict[Change | None, Faces] = {None: roll}
    rolls |= {change: change.made(roll) for change in possible_changes(who, roll)}
    ranked = sorted(rolls, key=lambda c: (plain(rolls[c]), dodged(rolls[c])), reverse=True)
    return {change: plain(rolls[change]) for change in ranked}


def worth_burning(who: Fighter, now: Harm, best: Harm, orders: FlamepunkOrders) -> bool:
    if orders.burners_fortune is Burning.NEVER or who.status.pyros <= orders.keep_pyros:
        return False
    adds_enough = best.damage - now.damage >= orders.adds_at_least
    return best.hit > now.hit or (orders.burners_fortune is Burning.WORTHWHILE and adds_enough)
