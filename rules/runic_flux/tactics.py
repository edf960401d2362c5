"""A turn for someone whom nobody is steering."""

from typing import Final

from rules.core import Draft, Style
from rules.runic_flux.mechanics.penalties import action_penalty, action_pool, difficulty
from rules.runic_flux.mechanics.skills import attacks, out_of_use
from rules.runic_flux.mechanics.wounds import prone_penalty, why_not_stand
from rules.runic_flux.orders import WhenCalled
from rules.runic_flux.state import ActionKind, Fight, Fighter

_COMFORTABLE_MARGIN: Final = 4


def attack_on(view: Fight, who: Fighter, target: Fighter, style: Style) -> Draft:
    """The strongest attack; all-out makes it twice when even then it should hit comfortably."""
    best = attacks(who.sheet)[0]
    if who.id in view.state.combos:
        return {"action": ActionKind.DELIVER, "target": target.key}
    if out_of_use(who, best):
        then = {"2.action": ActionKind.ATTACK.value, "2.target": target.key}
        return {"action": ActionKind.READY, "using": best.key, **then}
    hurried = action_pool(view, who, best, ActionKind.ATTACK, action_penalty(who, 2))
    easy = hurried.average >= difficulty(view, who, target) + _COMFORTABLE_MARGIN
    twice = easy and style is Style.ALL_OUT
    return {"action": ActionKind.ATTACK, "target": target.key, "amount": "2" if twice else "1"}


def tactic(view: Fight, who: Fighter, target: Fighter, style: Style) -> Draft:
    """Standing up costs a round, so it is worth it only where lying down is penalised."""
    if prone_penalty(view, who) and not why_not_stand(who) and who.id not in view.state.combos:
        return {"action": ActionKind.STAND}
    return attack_on(view, who, target, style)


def when_called(
    view: Fight, who: Fighter, order: WhenCalled, decline: Draft, culprit: int | None
) -> Draft | None:
    """An attack goes to the `culprit` if that is an opponent, else to the first in sight."""
    if order is WhenCalled.ASK:
        return None
    targets = sorted(view.opponents(who), key=lambda other: (other.id != culprit, other.hidden))
    if order is WhenCalled.DECLINE or not targets:
        return decline
    return attack_on(view, who, targets[0], Style.CAUTIOUS)
