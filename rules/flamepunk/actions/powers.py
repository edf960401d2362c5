"""Using a power: as an attack with dice from the pool, or for its price in dice."""

from dataclasses import dataclass
from functools import partial

from rules.core import (
    Draft,
    Form,
    Option,
    Play,
    Power,
    PowerCheck,
    PowerLanding,
    PowerUse,
    power_form,
    power_option,
    power_tactic,
)
from rules.flamepunk.actions.attacks import Attack, plan_attack, why_not_reach
from rules.flamepunk.mechanics.pools import dice_form, paying, spend, why_too_dear
from rules.flamepunk.mechanics.powers import BANDS
from rules.flamepunk.sheet import Weapon
from rules.flamepunk.state import Fight, Fighter


@dataclass(frozen=True)
class UnrolledPower:
    use: PowerUse

    def __call__(self, play: Play[Fight], who: Fighter) -> None:
        spend(who, self.use.power.price)
        play.push(PowerLanding(actor=who.id, use=self.use))


def option_of(view: Fight, who: Fighter, power: Power) -> Option[Power]:
    return power_option(view, who, power, _why_too_dear(who, power), partial(_reaches, view, who))


def use_form(ask: Form, view: Fight, who: Fighter, power: Power) -> Attack | UnrolledPower:
    use = power_form(ask, view, who, power, partial(_reaches, view, who))
    if not use.is_attack:
        ask.review(f"{who} uses {use.in_review(view, who)}. {paying(who, power.price)}")
        return UnrolledPower(use)
    count, targets = dice_form(ask, who, least=power.price), [view[id] for id in use.targets]
    attack = plan_attack(view, who, _as_weapon(power), targets, count)
    attack.power, attack.bonuses = power, []
    ask.review(lambda: attack.review(view, who))
    return attack


def tactical_power(view: Fight, who: Fighter, targets: list[Fighter]) -> Draft | None:
    """An attack gets every die in the pool."""
    draft = power_tactic(
        view, who, targets, partial(_why_too_dear, who), partial(_reaches, view, who)
    )
    attacks = {power.key for power in who.sheet.powers if power.check is PowerCheck.ATTACK}
    return draft | {"amount": "all"} if draft and draft["action"] in attacks else draft


def _why_too_dear(who: Fighter, power: Power) -> str:
    return why_too_dear(who, power.name, power.price)


def _as_weapon(power: Power) -> Weapon:
    """Past Melee it is a shot, so Ballistics, cover and Long range all count."""
    return Weapon.model_validate({"name": power.name, "reach": BANDS[power.range]})


def _reaches(view: Fight, who: Fighter, power: Power, target: Fighter) -> bool:
    if power.check is PowerCheck.ATTACK:
        return not why_not_reach(view, who, _as_weapon(power), target)
    return view.ruleset.power_rules.reaches(view, who, power.range, target)
