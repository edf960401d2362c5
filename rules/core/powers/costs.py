"""Uses, recharging and resources. The price in actions is each game's own to take."""

from collections.abc import Iterable
from typing import Any

from rules.core.engine.play import Play
from rules.core.model.combatant import AnyCombatant, Usage
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Tone
from rules.core.model.text import counted, listed
from rules.core.powers.power import Power


def on_its_weapon(power: Power) -> Power:
    """A weapon's power as its uses are counted: apart from a declared one of the same name."""
    return power.model_copy(update={"name": f"{power.name} on a hit"})


def uses_left(who: AnyCombatant, power: Power) -> int | None:
    usage = who.powers_used.get(power.key)
    return power.uses and max(power.uses - (usage.times if usage else 0), 0)


def ready_in_round(who: AnyCombatant, power: Power) -> int:
    usage = who.powers_used.get(power.key)
    return usage.round + power.recharge if usage else 0


def why_unaffordable(fight: AnyEncounter, who: AnyCombatant, power: Power) -> str:
    if uses_left(who, power) == 0:
        return f"{power.name} has no uses left in this fight."
    if (ready := ready_in_round(who, power)) > fight.round:
        return f"{power.name} is recharging until round {ready}."
    for resource, amount in power.spends.items():
        if fight.ruleset.power_rules.stock(who, resource) < amount:
            return f"{power.name} spends {amount} {resource}, which is more than {who} can."
    return ""


def pay_for(play: Play[Any], who: AnyCombatant, power: Power) -> None:
    """Once for each use, when it can no longer fall through."""
    rules, before = play.ruleset.power_rules, who.powers_used.get(power.key)
    times = before.times + 1 if before else 1
    who.powers_used[power.key] = Usage(times=times, round=play.fight.round)
    for resource, amount in power.spends.items():
        if paid := min(amount, rules.stock(who, resource)):
            news = f"{who} spends {paid} {resource}."
            play.say(news, who, tone=Tone.ASIDE, secret=play.fight.veils(who))
            rules.spend(play, who, resource, paid)


def toll_in_words(who: AnyCombatant, power: Power) -> str:
    """What one more use costs, if anything."""
    tolls = [f"{amount} {resource}" for resource, amount in power.spends.items()]
    if left := uses_left(who, power):
        tolls.append("its last use" if left == 1 else f"1 of its {left} uses")
    if power.recharge > 1 and left != 1:
        tolls.append(f"{power.recharge} rounds to recharge")
    return listed(tolls)


def limits_reached(view: AnyEncounter, who: AnyCombatant) -> list[str]:
    """For the tracker: the powers that are not as they were at the start."""
    facts = []
    for power in _limited_powers(view, who) if who.powers_used else ():
        left, ready = uses_left(who, power), ready_in_round(who, power)
        if left != 0 and ready > view.round:
            facts.append(f"{power.name} ready in round {ready}")
        elif left is not None and left != power.uses:
            facts.append(f"{power.name}: {counted(left, 'use')} left")
    return facts


def _limited_powers(view: AnyEncounter, who: AnyCombatant) -> Iterable[Power]:
    """One that is always on has no limit to reach. A weapon's secret one works unseen."""
    own = [power for power in view.ruleset.powers(who.sheet) if not power.always_on]
    armed = [power for power in view.ruleset.weapon_powers(who.sheet).values() if not power.secret]
    return {power.key: power for power in (*own, *map(on_its_weapon, armed))}.values()
