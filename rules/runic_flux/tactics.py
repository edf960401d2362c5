"""A turn for someone whom nobody is steering."""

from typing import Final

from rules.core import Draft, Style
from rules.runic_flux.mechanics.penalties import action_penalty, action_pool, difficulty, to_beat
from rules.runic_flux.mechanics.reactions import ranked_guards
from rules.runic_flux.mechanics.skills import Means, attacks, means_of, out_of_use
from rules.runic_flux.mechanics.wounds import prone_penalty, why_not_stand
from rules.runic_flux.orders import WhenCalled
from rules.runic_flux.state import ActionKind, Declaration, Fight, Fighter

_COMFORTABLE_MARGIN: Final = 2
"""It hits about 7 times in 10."""
_EVEN_MARGIN: Final = -1


def margin(view: Fight, who: Fighter, means: Means, target: Fighter, actions: int) -> float:
    """How far an average attack, as one of that many actions, clears the target's best answer."""
    pool = action_pool(view, who, means, ActionKind.ATTACK, action_penalty(who, actions))
    guards = ranked_guards(view, target, means.kind, means.forbids)
    reactions = (to_beat(round(reaction.average)) for _, _, reaction in guards)
    return pool.average - max([difficulty(view, who, target), *reactions])


def spread_too_thin(view: Fight, who: Fighter, declared: Declaration) -> bool:
    """It has several actions, and an attack among them is then likely to miss."""
    count = sum(action.weight for action in declared.actions)
    return count > 1 and any(
        margin(view, who, means_of(who, action.using), view[target], count) < _EVEN_MARGIN
        for action in declared.actions
        if action.deed is ActionKind.ATTACK
        for target in action.targets
    )


def attack_on(view: Fight, who: Fighter, target: Fighter, style: Style) -> Draft:
    """The strongest attack; all-out makes it twice when even then it should hit comfortably."""
    best = attacks(who.sheet)[0]
    if who.id in view.state.combos:
        return {"action": ActionKind.DELIVER, "target": target.key}
    if out_of_use(who, best):
        then = {"2.action": ActionKind.ATTACK.value, "2.target": target.key}
        return {"action": ActionKind.READY, "using": best.key, **then}
    twice = style is Style.ALL_OUT and margin(view, who, best, target, 2) >= _COMFORTABLE_MARGIN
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
