"""Exact chances for a roll, from the same methods that referee it."""

from collections.abc import Callable
from fractions import Fraction
from typing import Final

import icepool

from rules.aprpg.actions.exchange import Exchange
from rules.aprpg.mechanics.check import Band, Check, Stakes
from rules.aprpg.state import Fight, Fighter
from rules.core import Odds, hit_summary, in_ten

_ATTACK_BANDS: Final = {
    Band.SUCCESS: "Hit with a Success (10 or more)",
    Band.MIXED: "Hit with a Mixed success (7 to 9)",
    Band.FAILURE: "Miss (6 or less)",
}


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
        chances = {"Hit": chance(Band.MIXED, Band.SUCCESS)} | {
            name: chances[str(band)] for band, name in _ATTACK_BANDS.items()
        }
        means["Harm dealt"] = mean(lambda roll: stakes.harm(view, who, roll).dealt)
        note += " Strikes from marks are not counted."
    if stakes.opponent(view) is None:
        note += " The GM has yet to set the difficulty."
    elif stakes.veiled(view):
        note += " The enemy's Harm is not known."
    else:
        means["Harm taken"] = mean(lambda roll: stakes.harm(view, who, roll).taken)
    works = chance(Band.MIXED, Band.SUCCESS)
    summary = ""
    if isinstance(stakes, Exchange):
        summary = hit_summary(works, means["Harm dealt"], "Harm")
        if stakes.veiled(view) or means.get("Harm taken"):
            hurt = in_ten(1 - chance(Band.SUCCESS))
            summary += f"; {'open to a blow' if stakes.veiled(view) else 'hit'} back {hurt}"
    elif stakes.opponent(view) is None:
        summary = f"Works {in_ten(works)}, unless the GM makes it harder or easier"
    return Odds(chances, means, note, summary)
