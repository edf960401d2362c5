"""A power as one of a declaration's actions."""

from rules.core import Form, Power, fold, power_form
from rules.runic_flux.mechanics.skills import Means, attacks, skills
from rules.runic_flux.sheet import Sheet, Stat
from rules.runic_flux.state import Action, ActionKind, Fight, Fighter


def power_action(ask: Form, view: Fight, who: Fighter, power: Power) -> Action:
    use = power_form(ask, view, who, power)
    if use.is_attack:
        using = _rolled_with(who.sheet, power).key
        return Action(deed=ActionKind.POWER_ATTACK, using=using, targets=use.targets, use=use)
    # Help sets off nobody's hold for an attack.
    return Action(deed=ActionKind.POWER, targets=[] if power.helpful else use.targets, use=use)


def _rolled_with(sheet: Sheet, power: Power) -> Means:
    """The skill, spell or stat that it names, else Knowledge. With no name, the best to attack."""
    armed = attacks(sheet)
    every = [means for means in armed if not means.weapon] + skills(sheet)
    if power.skill:
        by_name = {fold(means.name): means for means in reversed(every)}
        return by_name.get(fold(power.skill), by_name[fold(Stat.KNOWLEDGE)])
    fighting = {fold(means.wielded_with or means.name) for means in armed}
    return max(
        (means for means in every if fold(means.name) in fighting),
        key=lambda means: 3.5 * means.level + sheet[means.stat],
    )
