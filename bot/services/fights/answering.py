"""Answering a wait: which one is meant, giving the answer, and what can be done next."""

from dataclasses import dataclass
from enum import StrEnum

from bot.services.automation.plans import plan_for, proposal_for
from bot.services.drafts import ready
from bot.services.fights.journal import Line
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import next_prompts, own_waits, where_things_stand
from bot.services.fights.transaction import Transaction
from bot.services.posting.posts import Prompt
from bot.services.shown import digest
from rules.core.access.rights import Caller, may_answer, require_answerer, speaks_for
from rules.core.automation.suggestions import laid_over, suggested_turn
from rules.core.commands import Answer
from rules.core.commands.answers import require_open
from rules.core.engine.waits import Need, StaleWait, Wait, blocking_waits, find_wait, open_waits
from rules.core.forms.form import Draft, Progress
from rules.core.forms.prominence import changeable
from rules.core.model.encounter import Phase
from rules.core.model.steps import Question, WaitKind
from rules.refusal import Refusal


class AnswerButton(StrEnum):
    """The ways to finish an answer. The values are in posted buttons, so never change."""

    CONFIRM = "ok"
    ROLL = "roll"
    APPROVE_RUN = "run"
    ALWAYS = "always"


@dataclass(frozen=True)
class Receipt:
    """What the one who has just answered a wait is told and offered."""

    fight_id: int
    wait_id: str
    combatant: int
    standing: str
    """Where the fight now stands."""
    made_order: bool
    prompts: list[Prompt]
    withdrawable: int | None
    """The version of the declaration, while it can be taken back."""
    offers_habit: bool
    offers_plan: bool


@dataclass(frozen=True)
class Withdrawn:
    draft: Draft
    prose: str
    asked_again: Wait | None


def live_wait(loaded: LoadedFight, caller: Caller, wait_id: str) -> Wait:
    """The wait that a button names, if the caller can answer it now."""
    try:
        wait = find_wait(loaded.fight, wait_id)
    except StaleWait as stale:
        raise Refusal(f"{stale} {where_things_stand(loaded)}") from None
    require_answerer(caller, wait)
    require_open(wait)
    return wait


def narration_wait(loaded: LoadedFight, caller: Caller, wait_id: str) -> Wait:
    """Like `live_wait`, but it outlasts going back, which renumbers waits that it leaves open."""
    again = (wait.id for wait in open_waits(loaded.fight) if wait.repeats(wait_id))
    return live_wait(loaded, caller, next(again, wait_id))


def outcome_digest(narration: Wait) -> str:
    return digest(narration.fill({}).notes)


def wait_asking(loaded: LoadedFight, caller: Caller, combatant: int, tag: str) -> Wait:
    """The wait that puts this kind of question to this combatant, if the caller can answer it."""
    for wait in open_waits(loaded.fight):
        if (wait.who.id, wait.question.tag) == (combatant, tag) and may_answer(caller, wait):
            require_open(wait)
            return wait
    raise Refusal(f"That is not being asked now. {where_things_stand(loaded)}")


def open_offers(loaded: LoadedFight, caller: Caller, verb: str) -> list[Wait]:
    own = own_waits(loaded, caller)
    waits = [wait for wait in own if wait.need is not Need.BLOCKING and wait.question.verb == verb]
    if not waits:
        raise Refusal(f"That is not open to you now. {where_things_stand(loaded)}")
    return waits


def next_proposal(loaded: LoadedFight, caller: Caller) -> Wait | None:
    waits = blocking_waits(loaded.fight) if loaded.fight.phase is Phase.ACTIVE else []
    return next((wait for wait in waits if proposal_for(loaded, caller, wait)), None)


def first_field_answer(wait: Wait, typed: str) -> Draft:
    asked = wait.fill({}).next
    return {asked.name: typed} if asked else {}


def needs_no_panel(wait: Wait, draft: Draft, prose: str) -> bool:
    """Defaults alone are not an answer: a form that has fields is shown if none was given."""
    require_open(wait)
    progress = wait.fill(draft)
    said_something = bool(draft) or not progress.entries
    # A ruling has no habits to go by, so the GM sees each value before it acts.
    unseen = wait.kind is WaitKind.RULING and any(not e.given for e in changeable(progress))
    return said_something and not unseen and ready(progress, prose)


def prepared_turn(loaded: LoadedFight, caller: Caller, wait: Wait) -> tuple[Draft, str]:
    """The answers and prose of the turn's halted plan or of its proposal. Empty if it has none."""
    if plan := plan_for(loaded, caller, wait):
        return plan.draft, plan.prose
    return proposal_for(loaded, caller, wait) or {}, ""


def suggestion_for(loaded: LoadedFight, wait: Wait, typed: Draft) -> Draft:
    """The answers that a wait's panel opens on, given what was `typed`."""
    if "action" in typed:
        return typed
    automation = loaded.bookkeeping.automations.by_combatant.get(wait.who.id)
    suggested = suggested_turn(wait, automation.last_turn if automation else {})
    return laid_over(wait, suggested, typed)


def may_become_order(loaded: LoadedFight, caller: Caller, wait: Wait) -> bool:
    can_be_ordered = type(wait.question).always is not Question.always
    return can_be_ordered and speaks_for(loaded.fight, caller, wait.player)


def makes_an_order(wait: Wait, progress: Progress) -> bool:
    return wait.question.always(progress.result, wait.fight.ruleset.orders()) is not None


def answer_to(wait: Wait, caller: Caller, draft: Draft, prose: str, button: AnswerButton) -> Answer:
    return Answer(
        by=caller,
        wait=wait.id,
        draft=draft,
        prose=prose,
        then_roll=button in (AnswerButton.ROLL, AnswerButton.APPROVE_RUN),
        approves_run=button is AnswerButton.APPROVE_RUN,
        always=button is AnswerButton.ALWAYS,
    )


def unused_plan_words(seen: LoadedFight, wait: Wait, answer: Answer) -> str:
    """What was written for a plan that the answer has taken the place of."""
    plan = plan_for(seen, answer.by, wait)
    if plan is None:
        return ""
    # Prose that the turn replaced was edited on purpose; the rest would be lost unseen.
    return "\n\n".join(plan.words[1:] if plan.prose and answer.prose else plan.words)


def receipt_for(done: Transaction, caller: Caller, wait: Wait, answer: Answer) -> Receipt:
    loaded, fight = done.loaded, done.loaded.fight
    offers_habit = offers_plan = False
    automation = loaded.bookkeeping.automations.by_combatant.get(wait.who.id)
    if automation and speaks_for(fight, caller, wait.who.controller):
        offers_habit = bool(automation.habit) and automation.habit_from == wait.id
        idle = not any(other.player == wait.player for other in blocking_waits(fight))
        going_on = fight.phase is Phase.ACTIVE and fight[wait.who.id].fighting
        offers_plan = idle and going_on and not (automation.plan or automation.tactic)
    return Receipt(
        fight_id=loaded.id,
        wait_id=wait.id,
        combatant=wait.who.id,
        standing=where_things_stand(loaded),
        made_order=answer.always,
        prompts=next_prompts(loaded, caller),
        withdrawable=loaded.bookkeeping.last_turns[caller.user] if done.withdrawable else None,
        offers_habit=offers_habit,
        offers_plan=offers_plan,
    )


def withdrawn(loaded: LoadedFight, caller: Caller, declaration: Line) -> Withdrawn:
    """What a declaration that has just been taken back said, to start again from."""
    answer = Answer(by=caller, **declaration.entry.arguments)
    again = next((wait for wait in open_waits(loaded.fight) if wait.repeats(answer.wait)), None)
    return Withdrawn(answer.draft, answer.prose, again)
