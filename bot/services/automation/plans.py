"""A caller's own plans and proposals: reading them, and working out a change to a plan."""

from dataclasses import dataclass
from typing import Final

from bot.services.drafts import DraftState, ready
from bot.services.fights.loaded_fight import LoadedFight
from rules.core.access.rights import Caller, own_combatant, speaks_for
from rules.core.automation import plans
from rules.core.automation.driver import proposal
from rules.core.automation.ownership import own_automation
from rules.core.automation.state import Plan
from rules.core.commands.automation import SetPlan
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.forms.selection import combatant_meant
from rules.core.model.combatant import AnyCombatant, Reference
from rules.core.model.steps import Turn
from rules.refusal import Refusal

_ON_HIT: Final = "on_hit"
_ON_MISS: Final = "on_miss"


@dataclass(frozen=True)
class TypedPlan:
    """What was given to /plan. It may be a whole plan, or only a change to the earlier one."""

    turn: Draft
    terms: Draft
    prose: str
    on_hit: str | None
    on_miss: str | None


@dataclass(frozen=True)
class PlanChange:
    command: SetPlan
    overwritten: str
    """The earlier plan's words that it replaces."""


@dataclass(frozen=True)
class UnfinishedPlan:
    draft: Draft
    prose: str


@dataclass(frozen=True)
class PlanReview:
    plan: Plan
    turn: Progress | None
    """As much of the plan's form as still stands."""
    trouble: str
    """Why it would not run."""


def whose_turn(loaded: LoadedFight, caller: Caller, typed: str | None) -> AnyCombatant:
    """The combatant that the caller named, or else the only one of theirs who is up or there."""
    fight, view = loaded.fight, loaded.view_for(caller)
    own = [who for who in view.fighters if speaks_for(fight, caller, who.controller)]
    up = [who for who in own if plans.open_turn(fight, who)]
    meant = up[0] if typed is None and len(up) == 1 else own_combatant(view, caller, typed)
    return fight[meant.id]


def plan_of(loaded: LoadedFight, caller: Caller, who: AnyCombatant) -> Plan | None:
    return own_automation(loaded.fight, loaded.bookkeeping.automations, caller, who).plan


def plan_for(loaded: LoadedFight, caller: Caller, wait: Wait) -> Plan | None:
    """The plan that did not take this turn, if the caller may read it."""
    own_turn = isinstance(wait.question, Turn) and speaks_for(loaded.fight, caller, wait.player)
    return plan_of(loaded, caller, wait.who) if own_turn else None


def proposal_for(loaded: LoadedFight, caller: Caller, wait: Wait) -> Draft | None:
    """What a tactic suggests for this turn. A plan outranks it."""
    if not speaks_for(loaded.fight, caller, wait.player) or plan_for(loaded, caller, wait):
        return None
    return proposal(wait, loaded.bookkeeping.automations)


def plan_terms(
    fallback: str | None, stop_if: str | None, summary: bool | None, turns: int | None
) -> Draft:
    terms = {plans.FALLBACK: fallback, plans.STOP: stop_if}
    if summary is not None:
        terms[plans.SUMMARY] = "yes" if summary else "no"
    if turns:
        terms[plans.TURNS] = str(turns)
    return {name: value for name, value in terms.items() if value}


def merge_typed(
    loaded: LoadedFight, caller: Caller, who: AnyCombatant, typed: TypedPlan
) -> PlanChange | UnfinishedPlan:
    """An action starts a new plan; anything less is laid over the earlier one."""
    earlier, wait = plan_of(loaded, caller, who), plans.coming_turn(loaded.fight, who)
    draft, prose, afresh = typed.turn | typed.terms, typed.prose, "action" in typed.turn
    if earlier and not afresh:
        draft, prose = _laid_over(earlier, draft, wait), prose or earlier.prose
    moot = _no_longer_asked(wait, draft) - typed.turn.keys() - typed.terms.keys()
    draft = {name: answer for name, answer in draft.items() if name not in moot}
    progress = plans.plan_progress(wait, draft)
    # If part of the earlier plan falls away, its author sees what is left before it is saved.
    if (typed.turn or earlier) and ready(progress, prose) and not moot:
        command = SetPlan(by=caller, who=who.key, draft=draft, prose=prose)
        command.on_hit, command.on_miss = typed.on_hit, typed.on_miss
        return _change(earlier, command, afresh=afresh)
    if (typed.on_hit or typed.on_miss) and not typed.turn:
        raise Refusal("Say what the plan is, with “action”. A second post needs a turn to tell.")
    # The second posts stay in the draft until the panel is submitted.
    posts = {_ON_HIT: typed.on_hit, _ON_MISS: typed.on_miss}
    draft |= {outcome: post for outcome, post in posts.items() if post}
    return UnfinishedPlan(draft, prose or (earlier.prose if earlier else ""))


def _no_longer_asked(wait: Wait, draft: Draft) -> set[str]:
    progress = plans.plan_progress(wait, draft, Filling.LENIENT)
    asked = {entry.field.name for entry in progress.entries}
    return set() if progress.next else draft.keys() - asked


def _laid_over(earlier: Plan, changes: Draft, wait: Wait) -> Draft:
    """A new target takes the old one's place throughout: in a move toward them, too."""
    draft, old = plans.as_draft(earlier), earlier.named.get("target")
    roster, typed = wait.view.roster, changes.get("target", "")
    new = combatant_meant(typed, roster) if old else None
    if not (old and new):
        return draft | changes
    aimed = {
        name: Reference(prefix=reference.prefix, ids=[new.id]).answer
        for name, reference in earlier.named.items()
        if reference.ids == old.ids
    }
    return draft | changes | aimed


def merge_submitted(
    loaded: LoadedFight, caller: Caller, who: AnyCombatant, draft: Draft, state: DraftState
) -> PlanChange:
    """`draft` is the panel's completed form. The earlier second posts stay if the action does."""
    earlier = plan_of(loaded, caller, who)
    command = SetPlan(by=caller, who=who.key, draft=draft, prose=state.prose)
    command.on_hit, command.on_miss = state.answers.get(_ON_HIT), state.answers.get(_ON_MISS)
    other_action = earlier is not None and earlier.draft.get("action") != draft.get("action")
    return _change(earlier, command, afresh=other_action)


def _change(earlier: Plan | None, command: SetPlan, *, afresh: bool) -> PlanChange:
    """With `afresh`, the command is made to drop the earlier second posts."""
    if earlier is None:
        return PlanChange(command, "")
    if afresh:
        command.on_hit, command.on_miss = command.on_hit or "", command.on_miss or ""
    old = (earlier.prose, earlier.telling.on_hit, earlier.telling.on_miss)
    changes = zip(old, (command.prose, command.on_hit, command.on_miss), strict=True)
    overwritten = (was for was, now in changes if was and now not in (None, was))
    return PlanChange(command, "\n\n".join(overwritten))


def review_plan(loaded: LoadedFight, who: AnyCombatant, plan: Plan) -> PlanReview:
    turn = None
    trouble = f"It did not run. {plan.halted}" if plan.halted else ""
    try:
        wait = plans.coming_turn(loaded.fight, who)
        turn = plans.plan_progress(wait, plans.as_draft(plan), Filling.LENIENT)
        plans.follow(plan, wait)
    except Refusal as refusal:
        trouble = trouble or f"As things stand, it would not run. {refusal}"
    return PlanReview(plan, turn, trouble)
