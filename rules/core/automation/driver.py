"""Runs automatic answers, inside the command that opened their waits."""

from dataclasses import dataclass
from typing import Any, Final

from rules.core.automation.aids import Aid, Aids, Orders, Tactic, Telling
from rules.core.automation.plans import follow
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
        return fight.ruleset.sensible_orders() if automatic else None
    return orders


def drive(play: Play[Any], aids: Aids[Any]) -> int:
    """Answers until a person is needed, up to MOST_AUTOMATIC_ANSWERS. Returns how many."""
    for answers in range(MOST_AUTOMATIC_ANSWERS):
        if play.fight.phase is not Phase.ACTIVE or not _answer_one(play, aids):
            return answers
        settle(play)
    aids.by_hand = [wait.id for wait in blocking_waits(play.fight)]
    play.say(
        f"That was {MOST_AUTOMATIC_ANSWERS} automatic steps in a row; the next is a person's.",
        tone=Tone.ASIDE,
    )
    return MOST_AUTOMATIC_ANSWERS


def _answer_one(play: Play[Any], aids: Aids[Any]) -> bool:
    for wait in _written_ahead(play.fight, aids) + blocking_waits(play.fight):
        if wait.id not in aids.by_hand and (automatic := _automatic(wait, aids)):
            take_answer(
                play,
                wait,
                automatic.progress,
                prose=automatic.prose,
                author=wait.player or play.fight.gm,
                credit=automatic.by and f"{wait.who}: {automatic.by}.",
            )
            return True
    return False


def _written_ahead(fight: AnyEncounter, aids: Aids[Any]) -> list[Wait]:
    """Late narration that a plan has already written, once the turn it tells of is over."""
    tellers = {
        id for id, aid in aids.by_combatant.items() if aid.telling.on_hit or aid.telling.on_miss
    }
    if not (tellers and isinstance(fight.steps[-1], Turn | OneSideLeft)):
        return []
    return [w for w in open_waits(fight) if w.need is Need.OWED and w.who.id in tellers]


def _automatic(wait: Wait, aids: Aids[Any]) -> _Automatic | None:
    if wait.kind is WaitKind.RULING:
        return None
    if isinstance(wait.question, Narration):
        return _narration(wait, wait.question, aids)
    aid, orders = aid_of(wait.fight, aids, wait.who), orders_of(wait.fight, aids, wait.who)
    if isinstance(wait.question, Turn):
        return _turn(wait, aid)
    if wait.kind is WaitKind.ROLL:
        if aid.rolling or aid.autopilot:
            return _completed(wait, {}, "")
        if orders and orders.roll_for_me:
            return _completed(wait, {}, "rolled by standing orders")
        return None
    question, view, who = wait.question, wait.view, wait.subject
    if orders and (draft := question.by_orders(view, who, orders)) is not None:
        return _completed(wait, draft, "by standing orders")
    if aid.autopilot:
        draft = question.by_orders(view, who, view.ruleset.sensible_orders())
        return _completed(wait, question.default(view, who) if draft is None else draft, _AUTOPILOT)
    return None


_AUTOPILOT = "on autopilot"


def _completed(wait: Wait, draft: Draft, by: str) -> _Automatic | None:
    try:
        return _Automatic(wait.fill(draft, Filling.AUTOMATIC), by)
    except Refusal:
        # An aid that asks for the impossible must not block the command that woke it.
        return None


def _turn(wait: Wait, aid: Aid[Any]) -> _Automatic | None:
    plan, automatic = aid.plan, None
    if plan and not plan.halted:
        try:
            automatic = _Automatic(follow(plan, wait), "as planned", plan.prose)
        except Refusal as refusal:
            plan.halted = str(refusal)
        else:
            aid.plan, aid.telling, aid.last_turn = None, plan.telling, plan.draft
            aid.rolling = True
            return automatic
    if aid.autopilot:
        draft = tactical_draft(wait, Tactic(style=Style.CAUTIOUS))
        automatic = _completed(wait, draft, _AUTOPILOT)
    elif aid.tactic and not aid.tactic.propose and not plan:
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
        results = {entry.success for entry in untold if entry.actor == who.id}
        missed = False in results and True not in results
        passage = aid.telling.on_miss if missed else aid.telling.on_hit
        if not (passage or _takes_a_summary(aid)):
            return None
        passages.append(passage)
    for who in tellers:
        aid_of(fight, aids, who).telling = Telling()
    prose = "\n\n".join(filter(None, passages))
    return _Automatic(wait.fill({}), "written ahead" if prose else "a plain summary", prose)


def _gm_fighters(fight: AnyEncounter) -> list[AnyCombatant]:
    return [who for who in fight.fighters if who.controller is None]


def _takes_a_summary(aid: Aid[Any]) -> bool:
    on_tactics = aid.tactic is not None and not aid.tactic.propose
    ordered = aid.orders is not None and aid.orders.plain_summary
    return aid.telling.plain or aid.autopilot or on_tactics or ordered
