"""Standing orders and tactics."""

from enum import StrEnum
from typing import Final

from rules.core import Draft, Orders, Style
from rules.runic_flux.penalties import action_penalty, action_pool, difficulty
from rules.runic_flux.reactions import HALF, NO_REACTION, Guard, ranked_guards, worth_making
from rules.runic_flux.sheet import Kind, Sheet
from rules.runic_flux.skills import EVADE, attacks, out_of_use, skill
from rules.runic_flux.state import STRIKES, Declaration, Deed, Fight, Fighter
from rules.runic_flux.wounds import prone_penalty, why_not_stand

_COMFORTABLE_MARGIN: Final = 4


class Reacting(StrEnum):
    ASK = "ask me"
    EVADE = "always Evade"
    BEST = "the best reaction"
    HALF_HEARTED = "half-hearted until I have acted"
    NEVER = "never react"


class WhenCalled(StrEnum):
    ASK = "ask me"
    ATTACK = "attack"
    DECLINE = "do nothing"


class FluxOrders(Orders):
    react: Reacting = Reacting.ASK
    """When I am attacked. The best reaction is none, if the difficulty protects me better."""
    at_triggers: WhenCalled = WhenCalled.ASK
    """When what I hold for happens, or my Combo is ready. Doing nothing keeps the hold."""
    at_last_calls: WhenCalled = WhenCalled.ASK
    """When the round is ending and I still hold. Doing nothing loses the action."""


def ordered_reaction(
    view: Fight, who: Fighter, orders: FluxOrders, kind: Kind | None, needs: int
) -> str | None:
    """The key of the reaction that `orders` call for."""
    plain = {Reacting.ASK: None, Reacting.EVADE: "evade", Reacting.NEVER: NO_REACTION}
    if orders.react in plain:
        return plain[orders.react]
    best, _, pool = ranked_guards(view, who, kind)[0]
    if orders.react is Reacting.HALF_HEARTED and who.id not in view.state.spent:
        return best + HALF
    return best if worth_making(pool, needs) else NO_REACTION


def reacting_like(guard: Guard | None) -> Reacting:
    if guard is None:
        return Reacting.NEVER
    if guard.half_hearted:
        return Reacting.HALF_HEARTED
    return Reacting.EVADE if guard.using == skill(Sheet(), EVADE).key else Reacting.BEST


def attack_on(view: Fight, who: Fighter, target: Fighter, style: Style) -> Draft:
    """The strongest attack; all-out makes it twice when even then it should hit comfortably."""
    best = attacks(who.sheet)[0]
    if who.id in view.state.combos:
        return {"action": Deed.DELIVER, "target": target.key}
    if out_of_use(who, best):
        then = {"2.action": Deed.ATTACK.value, "2.target": target.key}
        return {"action": Deed.READY, "using": best.key, **then}
    hurried = action_pool(view, who, best, Deed.ATTACK, action_penalty(who, 2))
    easy = hurried.average >= difficulty(view, who, target) + _COMFORTABLE_MARGIN
    twice = easy and style is Style.ALL_OUT
    return {"action": Deed.ATTACK, "target": target.key, "amount": "2" if twice else "1"}


def tactic(view: Fight, who: Fighter, target: Fighter, style: Style) -> Draft:
    """Standing up costs a round, so it is worth it only where lying down is penalised."""
    if prone_penalty(view, who) and not why_not_stand(who) and who.id not in view.state.combos:
        return {"action": Deed.STAND}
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


def order_like(declared: Declaration) -> WhenCalled | None:
    if not declared.actions:
        return WhenCalled.DECLINE
    return WhenCalled.ATTACK if declared.actions[0].deed in STRIKES else None
