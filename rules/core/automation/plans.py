from rules.core.automation.aids import Plan
from rules.core.combatant import key_of
from rules.core.forms import Progress
from rules.core.waits import Wait
from rules.refusal import Refusal


def follow(plan: Plan, wait: Wait) -> Progress:
    """The planned turn, if it still stands. A refusal says why not."""
    view, who = wait.view, wait.subject
    if plan.stop_below_health is not None and view.ruleset.health(who) < plan.stop_below_health:
        raise Refusal(f"{who} has been hurt since.")
    for ally in map(view.__getitem__, plan.stop_if_fallen):
        if not ally.fighting:
            raise Refusal(f"{ally} has fallen since.")
    try:
        return _complete(wait, plan.draft)
    except Refusal:
        if plan.fallback is None:
            raise
        return _complete(wait, _retargeted(plan, wait, plan.fallback))


def _complete(wait: Wait, draft: dict[str, str]) -> Progress:
    progress = wait.fill(draft)
    if progress.next:
        raise Refusal(f"It leaves a choice open: {progress.next.label}.")
    return progress


def _retargeted(plan: Plan, wait: Wait, fallback: int) -> dict[str, str]:
    """The draft with the fallback wherever it named someone who is not an ally."""
    friends = {friend.key for friend in (wait.subject, *wait.view.allies(wait.subject))}

    def swap(answer: str) -> str:
        way, found, number = answer.rpartition("c:")
        if not found or not number.isdigit() or found + number in friends:
            return answer
        return (way if "," not in way else "") + key_of(fallback)

    return {name: swap(answer) for name, answer in plan.draft.items()}
