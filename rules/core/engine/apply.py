"""The state machine's front door."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.access.rights import require
from rules.core.access.secrecy import gives_away_a_secret
from rules.core.automation.driver import drive
from rules.core.automation.state import AutomationState
from rules.core.commands.base import Command, require_phase
from rules.core.commands.lifecycle import ContinueChain
from rules.core.engine.amend_point import AmendPoint
from rules.core.engine.flow import settle
from rules.core.engine.play import Play
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.events import Event
from rules.core.model.steps import WaitKind
from rules.core.ruleset import specialised
from rules.dice import Dice, Throw


@dataclass(frozen=True)
class Outcome:
    fight: AnyEncounter
    automations: AutomationState[Any]
    events: list[Event]
    throws: list[Throw]
    undoable: bool
    amend_point: AmendPoint | None = None
    declared: bool = False
    withdrawable: bool = False
    """It was a declaration, no die has been rolled, nobody has responded, and no secret is out."""
    took_turns: Collection[int] = ()
    """The combatants who did, by hand or automatically."""
    turn_began_at: int | None = None
    """Where in `events` the latest turn begins, if one does. Turns taken together count as one."""
    purposes: Sequence[str] = ()
    """What each of `throws` was for."""


def outcome_of(
    play: Play[Any],
    automations: AutomationState[Any],
    *,
    undoable: bool,
    declared: bool = False,
    withdrawable: bool = False,
) -> Outcome:
    return Outcome(
        play.fight,
        automations,
        play.events,
        play.dice.throws,
        undoable,
        play.amend_point,
        declared,
        withdrawable,
        play.took_turns,
        play.turn_began_at,
        play.dice.purposes,
    )


def apply(
    fight: AnyEncounter,
    command: Command,
    dice: Dice,
    automations: AutomationState[Any] | None = None,
) -> Outcome:
    """Pure: the arguments are left as they were, also when it raises a Refusal."""
    automations = (
        automations.model_copy(deep=True)
        if automations
        else specialised(AutomationState, fight.ruleset.orders)()
    )
    return apply_in_place(fight.ruleset.load(fight.model_dump_json()), command, dice, automations)


def apply_in_place(
    fight: AnyEncounter, command: Command, dice: Dice, automations: AutomationState[Any]
) -> Outcome:
    """`apply` without the copies, for a caller that drops its arguments after a Refusal."""
    require(fight, command.by, command.right)
    require_phase(fight, *command.phases)
    declared = command.declares(fight)
    undoable = declared or command.undoable(fight)
    play = Play(fight, dice)
    command.run(play, automations)
    said = len(play.events)
    waits = settle(play)
    # Housekeeping leaves a chain to go on by itself, or undo would take it back in two parts.
    in_a_chain = automations.chain is not None and fight.phase is Phase.ACTIVE
    leaves_it = in_a_chain and not (undoable or isinstance(command, ContinueChain))
    answers = [] if leaves_it else drive(play, automations, waits)
    # Even housekeeping can set play going, and what it sets off must be open to undo.
    undoable = undoable or bool(answers) or len(play.events) > said
    throws = play.dice.throws
    # A roll whose dice wait for a reaction is nobody's response.
    responded = any(kind is not WaitKind.ROLL for kind in answers)
    withdrawable = declared and not (throws or responded or gives_away_a_secret(play.events))
    return outcome_of(
        play, automations, undoable=undoable, declared=declared, withdrawable=withdrawable
    )
