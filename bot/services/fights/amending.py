"""Asking the GM which result was wrong and how, and landing it again."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from bot.services.fights.corrections import MOVED_ON, require_channel
from bot.services.fights.journal import Tag
from bot.services.fights.past_results import Later, PastResult
from bot.services.fights.transaction import Transaction
from bot.services.fights.undo_points import undo_points_of
from rules.core.access.rights import Caller, Right, require
from rules.core.engine.revisions import amend, amendment, changes_in
from rules.core.forms.form import (
    Draft,
    Entry,
    FieldKind,
    Filling,
    FormField,
    Option,
    Progress,
    fill,
)
from rules.core.model.encounter import AnyEncounter
from rules.core.model.text import counted, listed, mention, plain
from rules.refusal import Refusal

_WHICH: Final = "amended"
_WHAT: Final = "wrong"


@dataclass(frozen=True)
class Amendment:
    result: PastResult
    draft: Draft


def amend_form(
    fight: AnyEncounter, results: list[PastResult], draft: Draft, filling: Filling
) -> Progress:
    """Which result, what was wrong with it, and what that should be. It gives an Amendment."""
    options = [Option(result.key, plain(result.told), result, _cost(result)) for result in results]
    picked = {name: answer for name, answer in draft.items() if name == _WHICH}
    which = fill(lambda ask: ask.choice(_WHICH, "Which result?", options), picked, filling)
    if which.next:
        return which
    result: PastResult = which.result
    answers = {name: answer for name, answer in draft.items() if name not in (_WHICH, _WHAT)}
    progress = amendment(fight, result.point, answers, filling, result.index)
    if not (progress.next or progress.draft):
        progress = _asking_what_was_wrong(progress, draft.get(_WHAT))
    done = None if progress.next else Amendment(result, progress.draft)
    review = partial(_review, fight, result, progress)
    entries = which.entries + progress.entries
    return replace(progress, entries=entries, result=done, sentences=[review] if done else [])


def _review(fight: AnyEncounter, result: PastResult, progress: Progress) -> str:
    before = amendment(fight, result.point, {}, Filling.LENIENT, result.index).entries
    was = {entry.field.name: f" (was {entry.shown or 'none'})" for entry in before}
    changes = listed(
        f"{entry.field.label.rstrip('?')}: {entry.shown}{was.get(entry.field.name, '')}"
        for entry in changes_in(progress)
    )
    news = f"This changes {changes}." if changes else "Nothing is changed yet."
    return f"It was: {result.told}\n{news}"


def _asking_what_was_wrong(progress: Progress, name: str | None) -> Progress:
    """A game's fields all default to what they were, so by itself its form would ask nothing."""
    entries = {e.field.name: e for e in progress.entries if e.field.forced is None}
    if not entries:
        return progress
    options = [
        Option(key, entry.field.label.rstrip("?"), key, f"Now: {plain(entry.shown)}")
        for key, entry in entries.items()
    ]
    what = FormField(_WHAT, "What was wrong?", FieldKind.CHOICE, options)
    if name not in entries:
        return Progress(next=what)
    wrong = entries[name]
    asked = replace(wrong.field, label=f"{wrong.field.label.rstrip('?')}: what should it be?")
    chosen = Entry(what, wrong.field.name, wrong.field.label.rstrip("?"), given=True)
    return Progress([chosen], notes=[f"Now: {wrong.shown}"], next=asked)


def _cost(result: PastResult) -> str:
    if not result.later:
        return "Nothing came after it"
    return f"Also takes back {counted(len(result.later), 'later step')}"


async def amend_result(
    transaction: Transaction, caller: Caller, wanted: Amendment, seen: int
) -> None:
    """`seen` is the latest version when the GM was shown what this takes back."""
    loaded, result = transaction.loaded, wanted.result
    require(loaded.fight, caller, Right.GM)
    points = await undo_points_of(transaction.connection, loaded.id)
    if not points or points[0].latest_version != seen:
        raise Refusal(MOVED_ON)
    await require_channel(transaction)
    outcome = amend(
        loaded.fight,
        result.point,
        wanted.draft,
        loaded.bookkeeping.automations,
        transaction.dice,
        result.index,
        result.dice,
        _taken_back([later for later in result.later if not later.secret]),
    )
    transaction.accept(outcome, Tag.AMEND, caller.user, {"draft": wanted.draft, **result.place()})


def _taken_back(later: list[Later]) -> str:
    if not later:
        return ""
    users = dict.fromkeys(step.user for step in later if step.user)
    whose = f", with what {listed(map(mention, users))} did" if users else ""
    return (
        f"The GM takes back {counted(len(later), 'later step')}{whose}. "
        "Whatever happens again keeps its dice."
    )
