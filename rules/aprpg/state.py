"""A fight's options and shared state."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from rules.aprpg.sheet import (
    Sheet,
    Status,
)
from rules.core import (
    Combatant,
    Encounter,
    Model,
)


class Options(Model):
    retaliation: Literal["in-range", "always"] = "in-range"
    """Whether an enemy needs an attack that reaches to deal Harm in an exchange."""
    knockback: int = Field(2, ge=1, le=10)
    """Squares that Knock 'em Back moves its target."""
    engaged_marks: Literal["strike", "spent"] = "strike"
    """Whether an enemy that hurt its attacker in an exchange also strikes with its mark."""
    half_harm: Literal["down", "up"] = "down"
    """How a half-evaded strike is rounded."""
    invoking: Literal["free", "explained", "approved"] = "free"
    """Whether a player must say how a Trait applies, and whether the GM must then approve it."""


class Track(StrEnum):
    PLAYERS = "players"
    ENEMIES = "enemies"

    @property
    def other(self) -> "Track":
        return Track.ENEMIES if self is Track.PLAYERS else Track.PLAYERS


class State(Model):
    order: list[int] = []
    """The chosen order of both tracks. Anyone not listed comes last, in order of arrival."""
    acted: list[int] = []
    """Who has had a turn in the current pass of their own track."""
    due: Track = Track.PLAYERS


Fight = Encounter[Sheet, Status, Options, State]
Fighter = Combatant[Sheet, Status]
