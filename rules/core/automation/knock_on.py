"""Keeping a turn whole when one of its answers is changed in a panel."""

from contextlib import suppress
from typing import NamedTuple

from rules.core.automation.state import Tactic, Targeting
from rules.core.automation.suggestions import without_defaults
from rules.core.automation.tactics import tactical_draft
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.model.combatant import Reference
from rules.core.model.steps import Turn
from rules.refusal import Refusal


class Changed(NamedTuple):
    draft: Draft
    note: str = ""
    """What was done instead, if the change could not be made as asked."""


def with_answer(wait: Wait, draft: Draft, name: str, answer: str) -> Changed:
    """The draft with that answer, and with whatever else must change to go with it."""
    changed = draft | {name: answer}
    if not isinstance(wait.question, Turn):
        return Changed(changed)
    before = wait.fill(draft, Filling.LENIENT)
    if before.next is not None:
        return Changed(changed)
    if retargeted := _retargeted(wait, before, name, answer):
        return retargeted
    if name.endswith("action"):
        changed |= _on_the_right_side(wait, changed, name.replace("action", "target"))
    return Changed(_without_stale_actions(wait, changed, name))


def _on_the_right_side(wait: Wait, draft: Draft, name: str) -> Draft:
    """A heal does not inherit an attack's foe, nor a poison a heal's friend.

    An action lists its likeliest target first, which tells what side it is meant for.
    """

    def is_friend(answer: str) -> bool | None:
        aim = Reference.read(answer)
        return wait.view[aim.ids[0]].side == wait.subject.side if aim and not aim.prefix else None

    for entry in wait.fill(draft, Filling.LENIENT).entries:
        field = entry.field
        if field.name == name and {is_friend(entry.answer), is_friend(field.first)} == {
            True,
            False,
        }:
            return {name: field.first}
    return {}


def _retargeted(wait: Wait, before: Progress, name: str, answer: str) -> Changed | None:
    """One who was to strike a foe goes for the new one, with the same weapon if that can be."""
    answers = {entry.field.name: entry.answer for entry in before.entries}
    old, new = Reference.read(answers.get(name, "")), Reference.read(answer)
    if not (old and new) or old.prefix or new.prefix:
        return None
    followers = {
        field: Reference(prefix=named.prefix, ids=new.ids).answer
        for field, given in before.draft.items()
        if (named := Reference.read(given)) and named.ids == old.ids
    }
    used, alone = _used_on(before, old), before.draft | {name: answer}
    for draft in (alone, alone | followers):
        progress = wait.fill(draft, Filling.LENIENT)
        whole = progress.next is None and progress.draft.keys() >= followers.keys()
        if whole and _used_on(progress, new) >= used:
            return Changed(draft)
    asked, instead = wait.fill(alone, Filling.LENIENT).next, _going_for(wait, new)
    nothing_usual_reaches = asked is not None and asked.name.endswith("using")
    if instead and (nothing_usual_reaches or (used and _used_on(instead, new) >= used)):
        note = f"To go for {wait.view[new.ids[0]]}, the rest of the turn has changed too."
        return Changed(without_defaults(instead), note)
    return None


def _used_on(progress: Progress, target: Reference) -> set[str]:
    """The weapons and the like of the actions that are aimed at `target`."""
    answers = {entry.field.name: entry.answer for entry in progress.entries}
    return {
        answer
        for name, answer in answers.items()
        if name.endswith("using") and answers.get(name.replace("using", "target")) == target.answer
    }


def _going_for(wait: Wait, target: Reference) -> Progress | None:
    """The tactic's turn, if `target` is a foe and that turn attacks or approaches them."""
    if list(target.ids) not in ([foe.id] for foe in wait.view.opponents(wait.subject)):
        return None
    tactic = Tactic(targeting=Targeting.NAMED, named=target.ids[0])
    with suppress(Refusal):
        progress = wait.fill(tactical_draft(wait, tactic), Filling.AUTOMATIC)
        aims = (Reference.read(e.answer) for e in progress.entries if e.field.name == "target")
        if any(aim and aim.ids == target.ids for aim in aims):
            return progress
    return None


def _without_stale_actions(wait: Wait, draft: Draft, name: str) -> Draft:
    """Later actions were chosen to follow this one. Unless they still do, they are asked anew."""
    asked, place = wait.fill(draft, Filling.LENIENT).next, _place(name)
    if asked and (name.endswith("action") or _place(asked.name) > place):
        return {field: answer for field, answer in draft.items() if _place(field) <= place}
    return draft


def _place(name: str) -> int:
    """Which of the turn's actions a field is part of."""
    scope = name.partition(".")[0]
    return int(scope) if scope.isdecimal() else 1
