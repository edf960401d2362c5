"""A power read back as a sentence, in its game's units."""

from typing import TYPE_CHECKING, Any

from rules.core.combat.effects import effect_in_words
from rules.core.model.effect import Difficulty
from rules.core.model.text import counted, listed
from rules.core.powers.power import Power, PowerCheck, Results, Whom

if TYPE_CHECKING:
    from rules.core.ruleset import AnyRuleset


def sheet_powers_in_words(ruleset: "AnyRuleset", sheet: Any) -> list[str]:
    """A line for each power on a sheet or on its weapons."""
    lines = [power_in_words(ruleset, power) for power in ruleset.powers(sheet)]
    armed = ruleset.weapon_powers(sheet).items()
    return lines + [power_in_words(ruleset, power, weapon) for weapon, power in armed]


def power_in_words(ruleset: "AnyRuleset", power: Power, weapon: str = "") -> str:
    """With a `weapon`'s name, as what its hits also do."""
    if power.always_on:
        effect = power.success.condition
        has = effect_in_words(ruleset, effect) if effect else "nothing yet"
        return f"{power.name}: its owner starts each fight with {has}."
    if weapon:
        whom = "its wielder" if power.whom is Whom.YOURSELF else "the target"
        whom = f"when {weapon} hits, {whom}"
    else:
        whom = _whom(ruleset, power)
    costs = [] if weapon else [f"takes {ruleset.power_rules.price_in_words(power)}"]
    costs += limits_in_words(power)
    cost = f" It {listed(costs)}." if costs else ""
    return f"{power.name}: {whom} {fate_in_words(ruleset, power)}.{cost}"


def fate_in_words(ruleset: "AnyRuleset", power: Power) -> str:
    """What becomes of a target, to follow its name."""
    success = results_in_words(ruleset, power.success)
    failure = "" if power.failure.empty else results_in_words(ruleset, power.failure)
    skill = f" with {power.skill}" if power.skill else ""
    if power.check is PowerCheck.ATTACK:
        no = f", with no {listed(power.forbids, 'or')} allowed," if power.forbids else ""
        missed = f"; on a miss, it {failure}" if failure else ""
        return f"is attacked{skill}{no} and on a hit {success}{missed}"
    if power.check is PowerCheck.RESIST:
        how = "" if power.difficulty is Difficulty.ORDINARY else f" ({power.difficulty})"
        resisted = f", in which case it {failure}" if failure else ""
        return f"{success}, unless it resists{skill}{how}{resisted}"
    return success


def results_in_words(ruleset: "AnyRuleset", results: Results) -> str:
    parts = [f"takes {amount_in_words(ruleset, results.harm, 1)}"] if results.harm else []
    if results.healing:
        parts.append(f"heals {amount_in_words(ruleset, results.healing, -1)}")
    if results.removes:
        parts.append(f"is rid of {results.removes}")
    if results.condition:
        parts.append(f"gains {effect_in_words(ruleset, results.condition, 'the user')}")
    if results.push:
        parts.append(f"is {ruleset.power_rules.push_in_words(results.push)}")
    return listed(parts) or "is unaffected"


def amount_in_words(ruleset: "AnyRuleset", amount: str, sign: int) -> str:
    if amount.isdigit():
        return ruleset.harm_in_words(sign * int(amount))
    # Dice take the words that go with any plural.
    return ruleset.harm_in_words(sign * 2).replace("2", amount, 1)


def limits_in_words(power: Power) -> list[str]:
    """Each to follow "It"."""
    limits = [f"spends {amount} {name}" for name, amount in power.spends.items()]
    if power.uses:
        limits.append(f"has {counted(power.uses, 'use')} a fight")
    if power.recharge:
        every = "a round" if power.recharge == 1 else f"every {power.recharge} rounds"
        limits.append(f"works once {every}")
    return limits


def _whom(ruleset: "AnyRuleset", power: Power) -> str:
    rules = ruleset.power_rules
    reach = rules.range_in_words(power.range)
    several = f"each of up to {counted(power.targets, 'target')} {reach}"
    area = f"anyone within {rules.length(power.radius)} of a square {reach}"
    return {
        Whom.YOURSELF: "its user",
        Whom.ONE: f"one target {reach}",
        Whom.SEVERAL: several,
        Whom.ALLIES: f"everyone on the user's side {reach}",
        Whom.FOES: f"every foe {reach}",
        Whom.AREA: area if ruleset.uses_board else several,
    }[power.whom].strip()
