"""A condition: what it does to its bearer, and when it ends."""

from enum import StrEnum
from typing import Annotated, Final, Self

from pydantic import Field

from rules.core.model.base import INTERNAL, Item, Name

REMINDER_LENGTH: Final = 100
MOST_EACH_ROUND: Final = 100


class Bar(StrEnum):
    ACTING = "acting"
    MOVING = "moving"
    REACTING = "reacting"

    @property
    def verb(self) -> str:
        return {Bar.ACTING: "act", Bar.MOVING: "move", Bar.REACTING: "react"}[self]


class Until(StrEnum):
    TURN_ENDS = "their next turn ends"
    TURN_STARTS = "their next turn starts"
    SOURCE_TURN_ENDS = "the source's next turn ends"
    SOURCE_TURN_STARTS = "the source's next turn starts"

    @property
    def of_source(self) -> bool:
        return self in (Until.SOURCE_TURN_ENDS, Until.SOURCE_TURN_STARTS)

    @property
    def at_start(self) -> bool:
        return self in (Until.TURN_STARTS, Until.SOURCE_TURN_STARTS)


class Difficulty(StrEnum):
    """Of a roll to resist. Each game says what the three mean in its own dice."""

    EASY = "easy"
    ORDINARY = "ordinary"
    HARD = "hard"


class Effect(Item):
    """It ends at the first of its ends to come. With none, it lasts until it is removed."""

    modifier: int = Field(0, ge=-100, le=100)
    """Added to the bearer's rolls."""
    rounds: int | None = Field(None, ge=1, le=1000)
    """Round ends that it has left."""
    harm: int = Field(0, ge=-MOST_EACH_ROUND, le=MOST_EACH_ROUND)
    """Dealt as each round ends. A negative number heals."""
    absorbs: int = Field(0, ge=0, le=100)
    """Taken off any harm that the bearer suffers."""
    bars: list[Bar] = Field([], max_length=len(Bar))
    """What the bearer cannot do: acting, moving or reacting."""
    until: Until | None = None
    """The turn that ends it."""
    shake_off: Difficulty | None = None
    """How hard the roll is that ends it, made once a round after the bearer's turn."""
    skill: Name | None = None
    """What is rolled to shake it off. With none, the game's usual."""
    reminder: str = Field("", max_length=REMINDER_LENGTH)
    """Words to show beside it."""
    secret: bool = False
    """Only the GM knows of it."""

    source: Annotated[int | None, INTERNAL] = None
    """Who put it on, and gets the credit."""
    ending: Annotated[bool, INTERNAL] = False
    """The turn that ends it has been taken."""
    roll_due: Annotated[bool, INTERNAL] = False
    """Its bearer has taken the turn after which they roll to shake it off."""
    rolled_in: Annotated[int, INTERNAL] = 0
    """The round of the last such roll."""
    ticked: Annotated[bool, INTERNAL] = False
    mid_turn_in: Annotated[int | None, INTERNAL] = None
    """The round in which its timekeeper put it on with part of their own turn still to take."""

    def anew(self, source: int | None = None) -> Self:
        """A copy that remembers nothing of any fight."""
        unused = {"ending": False, "roll_due": False, "rolled_in": 0, "ticked": False}
        return self.model_copy(update={"source": source, "mid_turn_in": None, **unused}, deep=True)

    def timekeeper(self, bearer: int) -> int | None:
        """Whose turn ends it. With no source, the bearer's stands in."""
        if self.until is None:
            return None
        return self.source if self.until.of_source and self.source else bearer

    def awaits_turn(self, bearer: int, taker: int, in_round: int) -> bool:
        """Whether a turn of `taker`'s in that round is the one that ends it."""
        return self.timekeeper(bearer) == taker and self.mid_turn_in != in_round

    def note_turn(self, bearer: int, taker: int, in_round: int) -> None:
        """Only a turn declared after it was put on counts as the next."""
        self.ending |= self.awaits_turn(bearer, taker, in_round)
        self.roll_due |= bool(self.shake_off) and bearer == taker and self.rolled_in < in_round
