"""Exact chances, from the same counting that referees the roll."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final

import icepool

from rules.core import Odds
from rules.flamepunk.attacks import Attack
from rules.flamepunk.counting import Check, Faces, Harm, together
from rules.flamepunk.defences import every_defence
from rules.flamepunk.feats import Feat
from rules.flamepunk.fight import Fight, Fighter
from rules.flamepunk.rerolls import appraiser, keepable
from rules.flamepunk.rolling import Attempt, dice_rolled

MOST_DICE_WEIGHED: Final = 8

Chances = dict[Any, Fraction]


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
    return Odds({"Success": success}, {"Success level": level}, " ".join(notes))


def _attack_odds(view: Fight, attack: Attack, count: int, notes: list[str]) -> Odds:
    target, check = view[next(iter(attack.targets))], attack.check(view)
    rolls = _rerolled(check, count) if attack.aimed else _rolls(count)
    forecast = check.forecaster()
    hit, damage = _weigh(rolls, forecast)
    chances, means = {"Hit": hit}, {"Damage": damage}
    if target.status.pool:
        defended = _weigh(rolls, lambda roll: every_defence(target, check, roll)[0].harm)
        chances["Hit if they defend"], means["Damage if they defend"] = defended
        notes.append("A defender is taken to remove the best dice.")
    if target.veil:
        notes.append(f"{target} is taken to be untrained and unarmoured.")
    elif check.injures:
        felling = (p for roll, p in rolls.items() if forecast(roll).damage >= target.status.wounds)
        chances["Out, if undefended"] = sum(felling, Fraction())
    if attack.aimed:
        notes.append("The reroll is the best one.")
    if len(attack.targets) > 1:
        notes.append(f"These are against {target}.")
    if attack.stunt and attack.stunt.custom:
        notes.append("The GM has yet to add the stunt's Dodge Defence.")
    return Odds(chances, means if check.injures else {}, " ".join(notes))


def _rolls(count: int) -> Chances:
    if not count:
        return {(): Fraction(1)}
    rolls: Any = icepool.d6.pool(count).expand()
    total = rolls.denominator()
    return {tuple(roll): Fraction(ways, total) for roll, ways in rolls.items()}


def _rerolled(check: Check, count: int) -> Chances:
    worth = appraiser(check, count)
    keeps: Chances = {}
    for roll, chance in _rolls(count).items():
        kept = max(keepable(roll), key=worth)
        keeps[kept] = keeps.get(kept, 0) + chance
    fresh = {size: _rolls(count - size) for size in set(map(len, keeps))}
    rolls: Chances = {}
    for kept, chance in keeps.items():
        for new, then in fresh[len(kept)].items():
            roll = together(kept, new)
            rolls[roll] = rolls.get(roll, 0) + chance * then
    return rolls


def _weigh(rolls: Chances, harm_of: Callable[[Faces], Harm]) -> tuple[Fraction, Fraction]:
    """The chance of a hit, and the mean damage."""
    harms = [(harm_of(roll), chance) for roll, chance in rolls.items()]
    hit = sum((chance for harm, chance in harms if harm.hit), Fraction())
    return hit, sum((harm.damage * chance for harm, chance in harms), Fraction())
