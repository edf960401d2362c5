"""Going back: undo restores a snapshot and never replays; amending lands one result again."""

from typing import Any

from rules.core.access.projection import project
from rules.core.automation.rewinding import rewound_automations
from rules.core.automation.state import AutomationState
from rules.core.engine.amend_point import AmendPoint, GivenAnswer
from rules.core.engine.apply import Outcome
from rules.core.engine.flow import advance, settle, take_answer
from rules.core.engine.play import Play
from rules.core.engine.shared_steps import Narration
from rules.core.engine.waits import blocking_waits, find_wait
from rules.core.forms.form import Draft, Filling, Progress, fill
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.events import Tone
from rules.core.model.steps import Result
from rules.core.model.text import listed, secret
from rules.dice import Dice, KeptDice
from rules.refusal import Refusal

_RULES_CHANGED = "An upgrade has changed the rules since that result. Correct it with /gm set."


def restore(
    current: AnyEncounter, snapshot: str | bytes, automations: AutomationState[Any], dice: Dice
) -> Outcome:
    play = Play(_restored(current, current.ruleset.load(snapshot)), dice)
    automations = rewound_automations(automations, play.fight)
    settle(play)
    return _by_hand(play, automations, undoable=False)


def before_result(current: AnyEncounter, point: AmendPoint, index: int = -1) -> AnyEncounter:
    """The fight with that one of the point's results on top, about to land."""
    earlier = len(point.results[:index])
    fight, answers = current.ruleset.load(point.snapshot), iter(point.answers)
    play = Play(fight, KeptDice(point.throws, _NoMoreDice()))
    while earlier and not _about_to_land(play, earlier):
        if advance(play):
            _give_again(play, next(answers, None))
    if point.results[index].step not in (None, fight.steps[-1].id):
        raise Refusal(_RULES_CHANGED)
    return fight


def amendment(
    current: AnyEncounter,
    point: AmendPoint,
    draft: Draft,
    filling: Filling = Filling.STRICT,
    index: int = -1,
) -> Progress:
    return _amendment(before_result(current, point, index), draft, filling)


def amend(
    current: AnyEncounter,
    point: AmendPoint,
    draft: Draft,
    automations: AutomationState[Any],
    dice: Dice,
    index: int = -1,
) -> Outcome:
    fight, original = before_result(current, point, index), point.results[index]
    progress = _amendment(fight, draft, Filling.STRICT)
    if progress.next:
        raise Refusal(f"This is still missing: {progress.next.label}.")
    changes = [
        f"{entry.field.label}: {entry.shown}"
        for entry in progress.entries
        if entry.given and entry.answer != entry.field.default
    ]
    if not changes:
        raise Refusal("That changes nothing. Pick what to amend first.")
    fight = _restored(current, fight)
    automations = rewound_automations(automations, fight)
    paused, fight.phase = fight.phase is Phase.PAUSED, Phase.ACTIVE
    fight.steps[-1] = progress.result
    kept = KeptDice(original.throws, dice)
    play = Play(fight, kept)
    what = f" ({listed(changes)})"
    if any(fight.veils(who) for who in fight.roster):
        what = secret(what)
    play.say(f"The GM amends the last result{what}. The dice stand.", tone=Tone.GM)
    advance(play)
    # Apart, or a miss amended to a hit would take its damage from the next initiative.
    spare, kept.unused = kept.unused, list(original.later)
    landed = play.amend_point and play.amend_point.results[0]
    thrown = len(play.dice.throws)
    settle(play)
    if landed:
        # A hit amended to a miss and back again must find its dice still there.
        landed.throws += spare
        landed.later = play.dice.throws[thrown:] + kept.unused
    if paused:
        fight.phase = Phase.PAUSED
    return _by_hand(play, automations, undoable=True)


def _amendment(fight: AnyEncounter, draft: Draft, filling: Filling) -> Progress:
    result = fight.steps[-1]
    assert isinstance(result, Result)
    view = project(fight, gm=True)
    return fill(lambda ask: result.amendment(ask, view), draft, filling, view.roster)


def _about_to_land(play: Play[Any], after: int) -> bool:
    landed, steps = len(play.amend_point.results) if play.amend_point else 0, play.fight.steps
    on_top = bool(steps) and isinstance(steps[-1], Result) and not steps[-1].stale(play.fight)
    return on_top and landed == after


def _give_again(play: Play[Any], answer: GivenAnswer | None) -> None:
    if answer is None:
        raise Refusal(_RULES_CHANGED)
    try:
        wait = find_wait(play.fight, answer.wait)
        take_answer(play, wait, wait.fill(answer.draft, Filling.AUTOMATIC))
    except Refusal:
        raise Refusal(_RULES_CHANGED) from None
    play.fight.serial = answer.serial


class _NoMoreDice:
    def roll(self, sides: int) -> int:
        raise Refusal(_RULES_CHANGED)


def _restored(current: AnyEncounter, fight: AnyEncounter) -> AnyEncounter:
    """Gives the earlier `fight` today's GM, table options, pause and narration."""
    fight.gm, fight.co_gms = current.gm, list(current.co_gms)
    fight.table = current.table.model_copy()
    fight.epoch = current.epoch + 1
    running = (Phase.ACTIVE, Phase.PAUSED)
    if fight.phase in running and current.phase in running:
        fight.phase = current.phase
    if not _held_for_narration(fight):
        # What has only lapsed since comes back; what has been told does not.
        still_untold = {untold.id for untold in current.untold}
        fight.untold = [
            untold
            for untold in fight.untold
            if untold.id in still_untold or untold.round < current.round - 1
        ]
    return fight


def _held_for_narration(fight: AnyEncounter) -> bool:
    return fight.table.require_narration or any(isinstance(s, Narration) for s in fight.steps)


def _by_hand(play: Play[Any], automations: AutomationState[Any], *, undoable: bool) -> Outcome:
    """Reopened waits are for people, or the chain that was taken back would just run again."""
    fight = play.fight
    automations.by_hand = [wait.id for wait in blocking_waits(fight)]
    return Outcome(fight, automations, play.events, play.dice.throws, undoable, play.amend_point)
