"""Exact chances, from the same counting that referees the roll."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Final

import icepool

from rules.core import Odds, hit_summary, in_ten
from rules.flamepunk.actions.attacks import Attack
from rules.flamepunk.actions.defences import best_defended
from rules.flamepunk.actions.feats import Feat
from rules.flamepunk.actions.rolling import Attempt, dice_rolled
from rules.flamepunk.mechanics.counting import D6, Check, Faces, Harm, together
from rules.flamepunk.mechanics.rerolls import appraiser, keepable
from rules.flamepunk.state import Fight, Fighter

MOST_DICE_WEIGHED: Final = 8

Rolls = Counter[Faces]
"""The number of ways to get each."""


def odds_of(view: Fight, who: Fighter, attempt: Attempt) -> Odds:
    count = dice_rolled(who, attempt.dice)
    if count > MOST_DICE_WEIGHED:
        return Odds(note=f"Odds are worked out for up to {MOST_DICE_WEIGHED} dice.")
    notes = ["No Pyros is burnt."] if who.sheet.burners_fortune else []
    if isinstance(attempt, Attack):
        return _attack_odds(view, attempt, count, notes)
    if isinstance(attempt, Feat):
        notes.append(f"The GM may change the Hit Target of {attempt.hit_target}, or add a defence.")
    success, level = _weigh(_rolls(count), attempt.check(view).forecaster())
    return Odds(
        {"Success": success}, {"Success level": level}, " ".join(notes), f"Works {in_ten(success)}"
    )


def _attack_odds(view: Fight, attack: Attack, count: int, notes: list[str]) -> Odds:
    target, check = view[next(iter(attack.targets))], attack.check(view)
    rolls = _rerolled(check, count) if attack.aimed else _rolls(count)
    forecast = check.forecaster()
    hit, damage = _weigh(rolls, forecast)
    chances, means = {"Hit": hit}, {"Damage": damage}
    summary = hit_summary(hit, damage if check.injures else None)
    if target.status.pool:
        defended = _weigh(rolls, best_defended(target, check))
        chances["Hit if they defend"], means["Damage if they defend"] = defended
        if hit:
            summary += f"; {in_ten(defended[0])} if they defend"
        notes.append("A defender is taken to remove the best dice.")
    if target.veil:
        notes.append(f"{target} is taken to be untrained and unarmoured.")
    elif check.injures:
        wounds = target.status.wounds
        chances["Out, if undefended"] = _mean(rolls, lambda roll: forecast(roll).damage >= wounds)
    if attack.aimed:
        notes.append("The reroll is the best one.")
    if len(attack.targets) > 1:
        notes.append(f"These are against {target}.")
    if attack.stunt and attack.stunt.custom:
        notes.append("The GM has yet to add the stunt's Dodge Defence.")
    return Odds(chances, means if check.injures else {}, " ".join(notes), summary)


@cache
def _rolls(count: int) -> Rolls:
    return Counter(dict(icepool.d6.pool(count).expand().items()) if count else {(): 1})


def _rerolled(check: Check, count: int) -> Rolls:
    worth = appraiser(check, count)
    keeps, rolls = Rolls(), Rolls()
    for roll, ways in _rolls(count).items():
        keeps[max(keepable(roll), key=worth)] += ways
    for kept, ways in keeps.items():
        for new, then in _rolls(count - len(kept)).items():
            # A kept die stands for all six faces of the die that it saves rolling.
            rolls[together(kept, new)] += ways * then * len(D6) ** len(kept)
    return rolls


def _weigh(rolls: Rolls, harm_of: Callable[[Faces], Harm]) -> tuple[Fraction, Fraction]:
    """The chance of a hit, and the mean damage."""
    harm = cache(harm_of)
    return _mean(rolls, lambda roll: harm(roll).hit), _mean(rolls, lambda roll: harm(roll).damage)


def _mean(rolls: Rolls, value: Callable[[Faces], int]) -> Fraction:
    return Fraction(sum(value(roll) * ways for roll, ways in rolls.items()), rolls.total())
