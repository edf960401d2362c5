"""Exact chances for a roll, from the same methods that referee it."""

from collections.abc import Callable
from fractions import Fraction

import icepool

from rules.aprpg.actions.exchange import Exchange
from rules.aprpg.mechanics.check import Band, Check, Stakes
from rules.aprpg.state import Fight, Fighter
from rules.core import Odds


def odds_of(view: Fight, who: Fighter, stakes: Stakes, check: Check) -> Odds:
    dice, bonuses = 2 @ icepool.d6, stakes.bonuses(view, who)

    def mean(measure: Callable[[Check], int]) -> Fraction:
        def rolled(total: int) -> int:
            return measure(check.model_copy(update={"faces": [total], "bonuses": bonuses}))

        return Fraction(dice.map(rolled).mean())

    def chance(*bands: Band) -> Fraction:
        return mean(lambda roll: int(roll.band in bands))

    chances = {str(band): chance(band) for band in reversed(Band)}
    means, note = {}, "Before any Trait or option."
    if isinstance(stakes, Exchange):
        chances = {"Hit": chance(Band.MIXED, Band.SUCCESS), **chances}
        means["Harm dealt"] = mean(lambda roll: stakes.harm(view, who, roll).dealt)
        note += " Strikes from marks are not counted."
    if stakes.opponent(view) is None:
        note += " The GM has yet to set the difficulty."
    elif stakes.veiled(view):
        note += " The enemy's Harm is not known."
    else:
        means["Harm taken"] = mean(lambda roll: stakes.harm(view, who, roll).taken)
    return Odds(chances, means, note)
