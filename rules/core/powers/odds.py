"""A power's exact chances."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

import icepool

from rules.core.combat.odds import Odds, in_ten
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.powers.amount import MOST_AMOUNT, formula_of
from rules.core.powers.declaring import PowerUse
from rules.core.powers.power import PowerCheck


def power_odds(
    view: AnyEncounter,
    use: PowerUse,
    hits: Callable[[AnyCombatant], Fraction] | None = None,
    note: str = "",
) -> Odds | None:
    """An attack needs the game's chance that it `hits` someone. With no check there are no odds."""
    power, targets = use.power, [view[target] for target in use.targets]
    if power.check is PowerCheck.NONE or not targets:
        return None

    def unresisted(target: AnyCombatant) -> Fraction:
        return 1 - view.ruleset.resisting.chance(view, target, power.skill, power.difficulty)

    verb, chance_on = ("Hits", hits) if hits else ("Works on", unresisted)
    chances = {target.name: chance_on(target) for target in targets}
    harm, otherwise = _mean(power.success.harm), _mean(power.failure.harm)
    means = {f"Harm to {name}": p * harm + (1 - p) * otherwise for name, p in chances.items()}
    least, most = in_ten(min(chances.values())), in_ten(max(chances.values()))
    whom = targets[0].name if len(targets) == 1 else "each"
    often = least if least == most else f"from {least} to {most}"
    if any(target.veil for target in targets):
        note = f"{note} Hidden numbers are taken to be an ordinary NPC's.".strip()
    return Odds(
        {f"{verb} {name}": chance for name, chance in chances.items()},
        means if harm or otherwise else {},
        note,
        f"{verb} {whom} {often}",
    )


@lru_cache(maxsize=64)
def _mean(amount: str | None) -> Fraction:
    formula = formula_of(amount or "0")
    rolled = formula.dice @ icepool.d(formula.sides) + formula.bonus
    return Fraction(rolled.clip(0, MOST_AMOUNT).mean())
