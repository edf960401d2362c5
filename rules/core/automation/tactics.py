from rules.core.automation.state import Tactic, Targeting
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.model.steps import Turn


def tactical_draft(wait: Wait, tactic: Tactic) -> Draft:
    view, who, turn = wait.view, wait.subject, wait.question
    targets = ranked_targets(view, who, tactic)
    if not (targets and isinstance(turn, Turn)):
        return turn.passing(view, who)
    return turn.tactic(view, who, targets, tactic.style)


def ranked_targets(view: AnyEncounter, who: AnyCombatant, tactic: Tactic) -> list[AnyCombatant]:
    """Opponents, the tactic's choice first, then the nearest."""
    ruleset = view.ruleset
    wanted = {Targeting.ATTACKER: who.last_hit_by, Targeting.NAMED: tactic.named}

    def rank(other: AnyCombatant) -> tuple[bool, bool, float, int]:
        health = ruleset.health(other) if tactic.targeting is Targeting.WEAKEST else 0
        unwanted = other.id != wanted.get(tactic.targeting)
        return unwanted, other.hidden, health, ruleset.distance(view, who, other)

    return sorted(view.opponents(who), key=rank)
