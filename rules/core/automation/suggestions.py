"""The move that a turn's panel opens on."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.automation.state import Tactic, Targeting
from rules.core.automation.tactics import tactical_draft
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.model.combatant import Reference
from rules.core.model.steps import Turn
from rules.refusal import Refusal

_MAY_HAVE_AGED = ((), ("amount",), ("target",), ("amount", "target"))


def suggested_turn(wait: Wait, last_turn: Draft) -> Draft:
    """The last turn if it still makes sense, or else the tactic's. Empty if neither is legal."""
    if not isinstance(wait.question, Turn):
        return {}
    aimed_at = Reference.read(last_turn.get("target", ""))
    tactic = Tactic(targeting=Targeting.NAMED, named=aimed_at.ids[0]) if aimed_at else Tactic()
    tactical = tactical_draft(wait, tactic)
    for progress in _repeats(wait, last_turn, tactical):
        if _aimed_at_foes(wait, progress) and wait.question.worth_repeating(
            wait.view, wait.subject, progress.result
        ):
            return without_defaults(progress)
    with suppress(Refusal):
        return without_defaults(wait.fill(tactical, Filling.AUTOMATIC))
    return {}


def laid_over(wait: Wait, suggested: Draft, typed: Draft) -> Draft:
    """What was typed, completed by the suggestion if the two agree."""
    with suppress(Refusal):
        if wait.fill(suggested | typed).next is None:
            return suggested | typed
    return typed


def _repeats(wait: Wait, last_turn: Draft, tactical: Draft) -> Iterator[Progress]:
    """The last turn as it was, then with the tactic's amount or target in place of its own."""
    same_action = last_turn.get("action") == tactical.get("action")
    for names in _MAY_HAVE_AGED if same_action else _MAY_HAVE_AGED[:1]:
        with suppress(Refusal):
            progress = wait.fill(last_turn | {n: tactical[n] for n in names if n in tactical})
            if progress.next is None and not progress.prose_needed:
                yield progress


def _aimed_at_foes(wait: Wait, progress: Progress) -> bool:
    target = next((e.answer for e in progress.entries if e.field.name == "target"), "")
    aimed_at, foes = Reference.read(target), {foe.id for foe in wait.view.opponents(wait.subject)}
    return aimed_at is not None and not aimed_at.prefix and foes.issuperset(aimed_at.ids)


def without_defaults(progress: Progress) -> Draft:
    """So that a default goes on following the answers before it, as those are changed."""
    return {e.field.name: e.answer for e in progress.entries if e.answer != e.field.default}
