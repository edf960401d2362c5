"""Going back: undo restores a snapshot and never replays; amending lands one result again."""

from collections.abc import Iterable
from typing import Any

from rules.core.access.projection import project
from rules.core.automation.driver import MOST_IDLE_ROUNDS, drive
from rules.core.automation.rewinding import rewound_automations
from rules.core.automation.state import AutomationState, Chain
from rules.core.engine.amend_point import AmendPoint, GivenAnswer, LandedResult
from rules.core.engine.apply import Outcome, outcome_of
from rules.core.engine.flow import advance, settle, take_answer
from rules.core.engine.kept_dice import UsedDie, between_turns, discard_used_dice, keep_dice
from rules.core.engine.play import Play
from rules.core.engine.shared_steps import Narration
from rules.core.engine.waits import blocking_waits, find_wait
from rules.core.forms.form import Draft, Entry, Filling, Progress, fill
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
    discard_used_dice(play.fight, current)
    automations = rewound_automations(automations, play.fight)
    settle(play)
    # Reopened waits are for people, or the chain that was taken back would just run again.
    automations.by_hand = [wait.id for wait in blocking_waits(play.fight)]
    return outcome_of(play, automations, undoable=False)


def before_result(current: AnyEncounter, point: AmendPoint, index: int = -1) -> AnyEncounter:
    """The fight with that one of the point's results on top, about to land."""
    earlier = len(point.results[:index])
    fight, answers = current.ruleset.load(point.snapshot), iter(point.answers)
    fight.kept_dice = {}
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
    taken_back: Iterable[UsedDie] = (),
    notice: str = "",
) -> Outcome:
    """Lands one result again and plays on.

    `taken_back` is every die since it began to land, and `notice` tells what else is taken back.
    """
    fight, original = before_result(current, point, index), point.results[index]
    progress = _amendment(fight, draft, Filling.STRICT)
    if progress.next:
        raise Refusal(f"This is still missing: {progress.next.label}.")
    if not changes_in(progress):
        raise Refusal("That changes nothing. Pick what to amend first.")
    stopped = any(wait.id in automations.by_hand for wait in blocking_waits(current))
    fight = _restored(current, fight)
    automations = rewound_automations(automations, fight)
    automations.by_hand = []
    paused, fight.phase = fight.phase is Phase.PAUSED, Phase.ACTIVE
    fight.steps[-1] = progress.result
    older = [(fight.dice_purpose, throw) for throw in original.throws]
    older += [(between_turns(fight), throw) for throw in original.later]
    keep_dice(fight, [*older, *taken_back], current)
    play = Play(fight, dice)
    play.say(_news(fight, original, changes_in(progress)), tone=Tone.GM, secret=original.secret)
    if notice:
        play.say(notice, tone=Tone.GM)
    waits = settle(play)
    if paused:
        fight.phase = Phase.PAUSED
    elif stopped and fight.round >= current.round:
        automations.by_hand = [wait.id for wait in waits]
    else:
        # A run that had stopped for a person plays no further than the round it stopped in.
        last = current.round - MOST_IDLE_ROUNDS
        automations.chain = Chain(first_round=last) if stopped else None
        drive(play, automations, waits)
    return outcome_of(play, automations, undoable=True)


def changes_in(amendment: Progress) -> list[Entry]:
    return [e for e in amendment.entries if e.given and e.answer != e.field.default]


def _news(fight: AnyEncounter, original: LandedResult, changes: list[Entry]) -> str:
    """Only what concerns someone hidden is kept back, or its absence would give them away."""
    hidden = [who for who in fight.roster if who.hidden]
    what = f" ({listed(f'{entry.field.label}: {entry.shown}' for entry in changes)})"
    concerns_hidden = any(
        str(who) in what or who.key in entry.answer.split(",")
        for who in hidden
        for entry in changes
    )
    if concerns_hidden or not fight.table.npc_numbers:
        what = secret(what)
    was = f" It was: {original.told}" if original.told else ""
    return f"The GM amends a result{what}. The dice stand.{was}"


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
