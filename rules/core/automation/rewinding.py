"""What an undo does to people's aids: as little as it can."""

import re
from typing import Any

from rules.core.automation.aids import Aid, Aids, Followed, Telling
from rules.core.encounter import AnyEncounter
from rules.core.steps import Turn


def rewound_aids(aids: Aids[Any], fight: AnyEncounter) -> Aids[Any]:
    """A copy of `aids` to go with `fight`, an earlier snapshot that has not been moved on yet."""
    aids, last = aids.model_copy(deep=True), len(fight.combatants)
    aids.run_approved = False
    # An undone arrival frees its id, and the next to get it must not inherit its orders.
    aids.by_combatant = {id: aid for id, aid in aids.by_combatant.items() if id <= last}
    for id, aid in aids.by_combatant.items():
        aid.follow_controller(fight[id])
        _give_back(aid, [run for run in aid.followed if _yet_to_come(run, id, fight)])
        _forget_ids_above(last, aid)
    return aids


def _yet_to_come(run: Followed, who: int, fight: AnyEncounter) -> bool:
    unanswered = (s.id for s in fight.steps if isinstance(s, Turn) and who not in s.answered)
    return run.step > fight.serial or run.step in unanswered


def _give_back(aid: Aid[Any], undone: list[Followed]) -> None:
    """Halted, so that their words are not lost and they do not run again by themselves."""
    if not undone:
        return
    for run in undone:
        run.plan.halted = "The GM took that turn back."
    aid.followed = aid.followed[: -len(undone)]
    aid.plan, *aid.later = [run.plan for run in undone] + [*filter(None, [aid.plan]), *aid.later]
    aid.telling = Telling()


def _forget_ids_above(last: int, aid: Aid[Any]) -> None:
    """Nor may the next to get an id become the target of what was meant for someone else."""
    if aid.tactic and (aid.tactic.named or 0) > last:
        aid.tactic.named = None
    for plan in filter(None, [aid.plan, *aid.later]):
        targets = re.findall(r"c:(\d+)", " ".join(plan.draft.values()))
        if max(plan.fallback or 0, 0, *plan.stop_if_fallen, *map(int, targets)) > last:
            plan.halted = "It names someone whose arrival was undone."
