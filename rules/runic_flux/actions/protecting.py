"""Jumping in to take an attack in an ally's place (RF-6)."""

from collections.abc import Iterable, Iterator

from rules.core import Play, Step
from rules.runic_flux.actions.defending import Reaction
from rules.runic_flux.actions.performing import Act
from rules.runic_flux.state import STRIKES, Action, ActionKind, Fight, Fighter

Threats = list[list[int]]
"""For each attack in hand, its targets who have yet to react."""


def threats_in(steps: Iterable[Step]) -> Threats:
    return [targets for _, targets in _attacks(steps)]


def protectable(view: Fight, who: Fighter, threats: Threats) -> list[Fighter]:
    """Nobody can take an attack for another if it is aimed at them too."""
    threatened = {target for targets in threats if who.id not in targets for target in targets}
    return [ally for ally in view.allies(who) if ally.id in threatened]


def protect(play: Play[Fight], who: Fighter, ally: int) -> None:
    """`who` becomes the target of each attack on `ally` that is in hand."""

    def swapped(targets: list[int]) -> list[int]:
        return [who.id if target == ally else target for target in targets]

    taken = [
        action
        for action, unanswered in _attacks(play.fight.steps)
        if ally in unanswered and who.id not in action.targets
    ]
    for action in taken:
        action.targets = swapped(action.targets)
        if action.use:
            action.use.targets = swapped(action.use.targets)
    if taken:
        play.intent(who, f"{who} steps in front of {play.fight[ally]}.")
    else:
        play.outcome(who, f"{who} is too late to protect {play.fight[ally]}.")


def _attacks(steps: Iterable[Step]) -> Iterator[tuple[Action, list[int]]]:
    for step in steps:
        if isinstance(step, Act):
            action, answered = step.action, []
        elif isinstance(step, Reaction):
            action, answered = step.trial.action, step.answered
        else:
            continue
        if action.deed in (*STRIKES, ActionKind.POWER_ATTACK):
            yield action, [target for target in action.targets if target not in answered]
