"""A fight's options and shared state."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Final, Literal

from pydantic import Field

from rules.core import INTERNAL, Combatant, Encounter, Model, Play
from rules.flamepunk.mechanics.counting import MOST_DICE
from rules.flamepunk.sheet import Band, Sheet, Status

MOST_DEFENCE: Final = MOST_DICE

DiceRemoved = Annotated[int, Field(ge=0, le=MOST_DEFENCE)]


class CoverApplies(StrEnum):
    RANGED = "ranged"
    ALL = "all"


class StuntDefences(Model):
    """FP-19: the Dodge Defence that each stunt adds."""

    sweep: DiceRemoved = 1
    disarm: DiceRemoved = 2
    sand: DiceRemoved = 2
    wrist: DiceRemoved = 3
    blind: DiceRemoved = 3
    flourish: DiceRemoved = 4


class Options(Model):
    ranges: bool = True
    """Track range bands. With no, position is left to the story."""
    start_range: Literal[Band.MELEE, Band.SHORT, Band.MEDIUM, Band.LONG, Band.DISTANT] = Band.MELEE
    """The range between any two until one of them moves."""
    long_range_defence: DiceRemoved = 2
    """Dodge Defence against an unaimed shot at Long range."""
    terrain_defence: DiceRemoved = 0
    """Dice removed from a move: 0 on a clear road, 2 in rubble."""
    cover_applies: CoverApplies = CoverApplies.RANGED
    """Which attacks lose dice to cover."""
    repeat_stunt: DiceRemoved = 1
    """Extra Dodge Defence against a trick that the attacker has tried before."""
    stunts: StuntDefences = StuntDefences()


class State(Model):
    ranges: Annotated[dict[int, dict[int, Band]], INTERNAL] = {}
    """By the lower id, then the higher. A pair that is not here stands at the start range."""


Fight = Encounter[Sheet, Status, Options, State]
Fighter = Combatant[Sheet, Status]

UnrolledAction = Callable[[Play[Fight], Fighter], None]
"""A declared action that needs no roll."""
