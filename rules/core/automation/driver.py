"""Runs automatic answers, inside the command that opened their waits."""

from dataclasses import dataclass
from typing import Any, Final

from rules.core.automation.aids import Aid, Aids, Followed, Orders, Tactic, Telling
from rules.core.automation.credits import RunCredits
from rules.core.automation.plans import follow, spelt_out
from rules.core.automation.tactics import tactical_draft
from rules.core.combatant import THE_GM, AnyCombatant
from rules.core.encounter import AnyEncounter, Phase
from rules.core.events import Tone
from rules.core.flow import settle, take_answer
from rules.core.forms import Draft, Filling, Progress
from rules.core.play import Play
from rules.core.ruleset import specialised
from rules.core.steps import Style, Turn, WaitKind
from rules.core.table import NpcReactions
from rules.core.table_steps import Narration, OneSideLeft
from rules.core.waits import Need, Wait, blocking_waits, open_waits
from rules.refusal import Refusal

MOST_AUTOMATIC_ANSWERS: Final = 100
MOST_IDLE_ROUNDS: Final = 2
PLANS_KEPT_FOR_UNDO: Final = 5

_AUTOPILOT = "on autopilot"


@dataclass(frozen=True)
class _Automatic:
    progress: Progress
    by: str
    prose: str = ""


def aid_of(fight: AnyEncounter, aids: Aids[Any], who: AnyCombatant) -> Aid[Any]:
    if who.id not in aids.by_combatant:
        aids.by_combatant[who.id] = specialised(Aid, fight.ruleset.orders)()
    return aids.by_combatant[who.id]


def orders_of(fight: AnyEncounter, aids: Aids[Any], who: AnyCombatant) -> Orders | None:
    orders: Orders | None = aid_of(fight, aids, who).orders
    if orders is None and who.controller is None:
        automatic = fight.table.npc_reactions is NpcReactions.AUTOMATIC
        # Only tactics, or the GM's own word, may take the GM's narration away.
        sensible = fight.ruleset.sensible_orders().model_copy(update={"plain_summary": False})
        return sensible if automatic else None
    return orders


def proposal(wait: Wait, aids: Aids[Any]) -> Draft | None:
    """The turn that a tactic suggests to the GM, if this is a wait for one."""
    tactic = aid_of(wait.fight, aids, wait.who).tactic if isinstance(wait.question, Turn) else None
    suggested = tactic and _completed(wait, tactical_draft(wait, tactic), "")
    return spelt_out(suggested.progress) if suggested else None


def drive(play: Play[Any], aids: Aids[Any]) -> int:
    """Answers until a person is needed, or a bound is reached. Returns how many."""
    fight, run = play.fight, RunCredits(play.events)
    answers, began, bound = 0, fight.round, ""
    while not bound and (found := _next_automatic(fight, aids)):
        (wait, automatic), in_round = found, fight.round
        credit = automatic.by and f"{wait.who}: {automatic.by}."
        if wait.player and isinstance(wait.question, Turn):
            run.close()
        elif credit and wait.player is None and not wait.who.hidden:
            run.add(wait.who, automatic.by)
            credit = ""
        author = wait.player or fight.gm
        take_answer(
            play, wait, automatic.progress, prose=automatic.prose, author=author, credit=credit
        )
        settle(play)
        if fight.round != in_round:
            run.close()
        answers += 1
        if answers == MOST_AUTOMATIC_ANSWERS:
            bound = f"That was {answers} automatic steps in a row; the next is a person's."
        elif fight.round - began >= MOST_IDLE_ROUNDS and _unattended(fight, aids):
            bound = "A whole round has gone by with no word from anyone; this turn is a person's."
    run.close()
    if bound:
        aids.by_hand, aids.run_approved = [wait.id for wait in blocking_waits(fight)], False
        play.say(bound, tone=Tone.ASIDE)
    return answers


def _unattended(fight: AnyEncounter, aids: Aids[Any]) -> bool:
    """A turn is open, and every player is on autopilot, so none will ever be asked."""
    players = (aid_of(fight, aids, who) for who in fight.fighters if who.controller)
    return isinstance(fight.steps[-1], Turn) and all(aid.autopilot for aid in players)


def _next_automatic(fight: AnyEncounter, aids: Aids[Any]) -> tuple[Wait, _Automatic] | None:
    if fight.phase is not Phase.ACTIVE:
        return None
    blocking = blocking_waits(fight)
    if any(wait.player and isinstance(wait.question, Turn) for wait in blocking):
        aids.run_approved = False
    for wait in _written_ahead(fight, aids) + blocking:
        if wait.id not in aids.by_hand and (automatic := _automatic(wait, aids)):
            return wait, automatic
    return None


def _written_ahead(fight: AnyEncounter, aids: Aids[Any]) -> list[Wait]:
    """Late narration that a plan has already written, once the turn it tells of is over."""
    tellers = {
        id
        for id, aid in aids.by_combatant.items()
        if (aid.telling.on_hit or aid.telling.on_miss)
        and any(entry.actor == id and entry.id > aid.telling_since for entry in fight.untold)
    }
    if not (tellers and isinstance(fight.steps[-1], Turn | OneSideLeft)):
        return []
    return [
        wait
        for wait in open_waits(fight)
        if isinstance(wait.question, Narration)
        and wait.need is not Need.BLOCKING
        and any(entry.actor in tellers for entry in wait.question.untold(fight))
    ]


def _automatic(wait: Wait, aids: Aids[Any]) -> _Automatic | None:
    if wait.kind is WaitKind.RULING:
        return None
    if isinstance(wait.question, Narration):
        return _narration(wait, wait.question, aids)
    aid, orders = aid_of(wait.fight, aids, wait.who), orders_of(wait.fight, aids, wait.who)
    if isinstance(wait.question, Turn):
        return _turn(wait, aid, approved=aids.run_approved)
    if wait.kind is WaitKind.ROLL:
        if aid.rolling or aid.autopilot:
            return _completed(wait, {}, "")
        if orders and orders.roll_for_me:
            return _completed(wait, {}, "rolled by standing orders")
        return None
    question, view, who = wait.question, wait.view, wait.subject
    if orders and (draft := question.by_orders(view, who, orders)) is not None:
        did = "reacted" if wait.kind is WaitKind.REACT else "chose"
        return _completed(wait, draft, f"{did} by standing orders")
    if aid.autopilot:
        draft = question.by_orders(view, who, view.ruleset.sensible_orders())
        return _completed(wait, question.default(view, who) if draft is None else draft, _AUTOPILOT)
    return None


def _completed(wait: Wait, draft: Draft, by: str) -> _Automatic | None:
    try:
        return _Automatic(wait.fill(draft, Filling.AUTOMATIC), by)
    except Refusal:
        # An aid that asks for the impossible must not block the command that woke it.
        return None


def _turn(wait: Wait, aid: Aid[Any], *, approved: bool) -> _Automatic | None:
    plan, automatic = aid.plan, None
    if plan and not plan.halted:
        try:
            automatic = _Automatic(follow(plan, wait), "as planned", plan.prose)
        except Refusal as refusal:
            plan.halted = str(refusal)
        else:
            run = Followed(step=wait.question.id, plan=plan.model_copy(update={"turns": 1}))
            aid.followed = [*aid.followed, run][-PLANS_KEPT_FOR_UNDO:]
            aid.telling, aid.telling_since = plan.telling, wait.fight.serial
            aid.last_turn, aid.rolling = plan.draft, True
            if plan.turns > 1:
                aid.plan = plan.repeated()
            else:
                aid.retire_plan()
            return automatic
    if aid.autopilot:
        draft = tactical_draft(wait, Tactic(style=Style.CAUTIOUS))
        automatic = _completed(wait, draft, _AUTOPILOT)
    elif aid.tactic and (approved or not aid.tactic.propose) and not plan:
        automatic = _completed(wait, tactical_draft(wait, aid.tactic), "by tactics")
    if automatic:
        aid.rolling, aid.telling = True, Telling()
    return automatic


def _narration(wait: Wait, narration: Narration, aids: Aids[Any]) -> _Automatic | None:
    """Posts what was written ahead, or a plain summary, if that covers everyone being told of."""
    fight, untold = wait.fight, narration.untold(wait.fight)
    tellers = [fight[actor] for actor in dict.fromkeys(entry.actor for entry in untold)]
    if not tellers:
        tellers = [wait.who] if wait.who is not THE_GM else _gm_fighters(fight)
    passages = []
    for who in tellers:
        aid = aid_of(fight, aids, who)
        results = {e.success for e in untold if e.actor == who.id and e.id > aid.telling_since}
        missed = False in results and True not in results
        passage = aid.telling.on_miss if missed else aid.telling.on_hit
        if wait.need is Need.BLOCKING and not (passage or _takes_a_summary(aid)):
            return None
        passages.append(passage)
    for who in tellers:
        aid_of(fight, aids, who).telling = Telling()
    if wait.need is not Need.BLOCKING and not any(passages):
        return None
    prose = "\n\n".join(filter(None, passages))
    return _Automatic(wait.fill({}), "written ahead" if prose else "a plain summary", prose)


def _gm_fighters(fight: AnyEncounter) -> list[AnyCombatant]:
    return [who for who in fight.fighters if who.controller is None]


def _takes_a_summary(aid: Aid[Any]) -> bool:
    on_tactics = aid.tactic is not None and not aid.tactic.propose
    ordered = aid.orders is not None and aid.orders.plain_summary
    return aid.telling.plain or aid.autopilot or on_tactics or ordered
