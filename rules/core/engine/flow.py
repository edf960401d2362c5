"""Moving the fight on: taking an answer, then running every step that needs nobody."""

from typing import Any, Final

from rules.core.engine.play import AmendPoint, Play
from rules.core.engine.shared_steps import Narration, OneSideLeft
from rules.core.engine.waits import Need, Wait, blocking_waits
from rules.core.forms.form import Progress
from rules.core.model.encounter import Phase
from rules.core.model.events import PASSAGE_LENGTH, Prose, Tone
from rules.core.model.steps import Result, Step, Turn, WaitKind
from rules.core.model.text import pieces

_MOST_STEPS: Final = 5000


def take_answer(
    play: Play[Any],
    wait: Wait,
    progress: Progress,
    *,
    prose: str = "",
    author: int | None = None,
    credit: str = "",
) -> None:
    """The path of every answer, by hand or automatic. `credit` says how, if it is not their own."""
    question, who = wait.question, wait.who
    if wait.need is Need.BLOCKING:
        if question.each_answers:
            question.answered.append(who.id)
        else:
            play.fight.steps.pop()
    if isinstance(question, Turn) and question.uses_turn(progress.result):
        play.take_turn(who)
    start = len(play.events)
    question.answer(play, who, progress.result)
    if credit:
        play.say(credit, who, tone=Tone.ASIDE)
    # Secrecy is judged after the answer, which may be what brought the speaker out of hiding.
    play.events[start:start] = [
        Prose(
            id=f"{play.fight.epoch}.{play.fight.next_serial()}",
            actor=who.id,
            speaker=who.name,
            portrait=who.portrait,
            author=author,
            text=passage,
            secret=who.hidden,
        )
        for passage in pieces(prose, PASSAGE_LENGTH)
    ]


def settle(play: Play[Any]) -> None:
    """Runs until the fight needs a person, so that an active fight always has a blocking wait."""
    landed = None
    for _ in range(_MOST_STEPS):
        point, thrown = play.amend_point, len(play.dice.throws)
        if play.fight.phase is not Phase.ACTIVE or not advance(play):
            return
        if play.amend_point is not point:
            landed = play.amend_point
        elif landed:
            landed.later += play.dice.throws[thrown:]
    raise RuntimeError(f"{play.ruleset.id} ran {_MOST_STEPS} steps without asking anyone")


def advance(play: Play[Any]) -> bool:
    """Takes one step. False if the next needs a person."""
    fight = play.fight
    top: Step | None = fight.steps[-1] if fight.steps else None
    if top is not None and top.stale(fight):
        fight.steps.pop().cancel(play)
    elif top is None and fight.turns_taken:
        _end_turn(play)
    elif (top is None or isinstance(top, Turn)) and (interlude := _interlude(play)):
        play.push(interlude)
    elif top is None:
        play.ruleset.next_turn(play)
    elif waits := blocking_waits(fight):
        return _start_turns(play, waits) or any(_answer_if_choiceless(play, wait) for wait in waits)
    elif isinstance(top, Result):
        snapshot, thrown = fight.model_dump_json(), len(play.dice.throws)
        fight.steps.pop().proceed(play)
        play.amend_point = AmendPoint(snapshot=snapshot, throws=play.dice.throws[thrown:])
    else:
        fight.steps.pop().proceed(play)
    return True


def _start_turns(play: Play[Any], waits: list[Wait]) -> bool:
    """One at a time, since what a start does may change who is up."""
    for wait in waits:
        if isinstance(wait.question, Turn) and wait.who.id not in play.fight.turns_started:
            play.start_turn(wait.who)
            return True
    return False


def _end_turn(play: Play[Any]) -> None:
    fight = play.fight
    who = fight[fight.turns_taken.pop(0)]
    fight.turns_started.remove(who.id)
    play.ruleset.turn_ended(play, who)


def _interlude(play: Play[Any]) -> Step | None:
    fight = play.fight
    if fight.table.require_narration:
        for untold in fight.untold:
            narration = Narration(actor=untold.actor)
            if not fight[untold.actor].npc and not narration.stale(fight):
                return narration
    sides = len(fight.sides)
    if sides > 1:
        fight.fighting_on = False
        return None
    return None if fight.fighting_on and sides else OneSideLeft()


def _answer_if_choiceless(play: Play[Any], wait: Wait) -> bool:
    if wait.kind not in (WaitKind.REACT, WaitKind.CHOOSE) or wait.question.always_a_choice:
        return False
    progress = wait.fill({})
    if progress.choiceless:
        take_answer(play, wait, progress)
    return progress.choiceless
