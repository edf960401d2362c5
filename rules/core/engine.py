"""The state machine's front door."""

from dataclasses import dataclass
from typing import Any

from rules.core.automation.aids import Aids
from rules.core.automation.driver import drive
from rules.core.commands.base import Command, require_phase
from rules.core.encounter import AnyEncounter
from rules.core.events import Event
from rules.core.flow import settle
from rules.core.play import AmendPoint, Play
from rules.core.rights import require
from rules.core.ruleset import specialised
from rules.dice import Dice, Throw


@dataclass(frozen=True)
class Outcome:
    fight: AnyEncounter
    aids: Aids[Any]
    events: list[Event]
    throws: list[Throw]
    undoable: bool
    amend_point: AmendPoint | None = None
    declared: bool = False
    withdrawable: bool = False
    """It was a declaration, no die has been rolled, and nobody has responded."""


def apply(
    fight: AnyEncounter, command: Command, dice: Dice, aids: Aids[Any] | None = None
) -> Outcome:
    """Pure: the arguments are left as they were, also when it raises a Refusal."""
    aids = aids.model_copy(deep=True) if aids else specialised(Aids, fight.ruleset.orders)()
    return apply_in_place(fight.ruleset.load(fight.model_dump_json()), command, dice, aids)


def apply_in_place(fight: AnyEncounter, command: Command, dice: Dice, aids: Aids[Any]) -> Outcome:
    """`apply` without the copies, for a caller that drops its arguments after a Refusal."""
    require(fight, command.by, command.right)
    require_phase(fight, *command.phases)
    declared = command.declares(fight)
    undoable = declared or command.undoable(fight)
    play = Play(fight, dice)
    command.run(play, aids)
    said = len(play.events)
    settle(play)
    responses = drive(play, aids)
    # Even housekeeping can set play going, and what it sets off must be open to undo.
    undoable = undoable or responses > 0 or len(play.events) > said
    throws = play.dice.throws
    withdrawable = declared and not (throws or responses)
    return Outcome(
        fight, aids, play.events, throws, undoable, play.amend_point, declared, withdrawable
    )
