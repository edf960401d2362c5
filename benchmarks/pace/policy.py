"""What a person chooses. It is the same in every arm, and sees only that person's view."""

from typing import Final

from rules.core.automation.plans import ANY_FOE, FALLBACK, SUMMARY, TURNS, spelt_out
from rules.core.automation.state import Orders, Tactic
from rules.core.automation.tactics import tactical_draft
from rules.core.engine.waits import Need, Wait
from rules.core.forms.form import Draft, Filling
from rules.core.model.steps import Turn, WaitKind
from rules.core.ruleset import AnyRuleset

TACTIC: Final = Tactic()
TURNS_OF_ATTACK: Final = 3


def wants_answer(wait: Wait) -> bool:
    """All that is asked or owed. Of mere offers, a turn that may be taken early."""
    return wait.need is not Need.OFFER or isinstance(wait.question, Turn)


def choice(wait: Wait) -> Draft:
    """What the tactic or the game's sensible orders would answer, given by hand."""
    question, view, who = wait.question, wait.view, wait.subject
    if wait.kind in (WaitKind.ROLL, WaitKind.NARRATE):
        return {}
    if isinstance(question, Turn):
        draft: Draft | None = tactical_draft(wait, TACTIC)
    else:
        draft = question.by_orders(view, who, view.ruleset.sensible_orders())
    chosen = question.default(view, who) if draft is None else draft
    return spelt_out(wait.fill(chosen, Filling.AUTOMATIC))


def plan(turn: Wait, *, repeat: bool) -> Draft:
    """An attack may be kept up, with plain summaries after its first turn. No other move is."""
    draft = choice(turn) | {FALLBACK: ANY_FOE}
    again = repeat and draft.get("action") == "attack"
    return draft | {SUMMARY: "yes", TURNS: str(TURNS_OF_ATTACK)} if again else draft


def orders(ruleset: AnyRuleset) -> Orders:
    """They order the very choices above, and leave the second post to its writer."""
    changes = {"roll_for_me": True, "plain_summary": False}
    return ruleset.sensible_orders().model_copy(update=changes)
