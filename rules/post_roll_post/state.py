"""A fight's options, with the house defaults, and its shared state."""

from enum import StrEnum
from typing import Self

from pydantic import Field, model_validator

from rules.core import Combatant, Encounter, Model, Square
from rules.post_roll_post.mechanics.dice import Formula
from rules.post_roll_post.sheet import (
    Gear,
    Sheet,
    Status,
)


class TurnOrder(StrEnum):
    LISTED = "listed"
    ANY = "any"


class Options(Model):
    difficulty: int = Field(0, ge=0, le=200, multiple_of=10)
    """Added to both scores to hit an NPC: a multiple of 10."""
    order: TurnOrder = TurnOrder.LISTED
    """Players act as listed, or in any order within each side."""
    check_dice: Formula = "1d100"
    success_score: int = Field(50, ge=1, le=999)
    wild_score: int = Field(90, ge=1, le=999)
    """What a check must reach for a Wild Success."""
    improvised_damage: Formula = "1d4"

    @model_validator(mode="after")
    def _wild_is_the_higher_score(self) -> Self:
        if self.wild_score < self.success_score:
            raise ValueError("the wild score cannot be below the success score")
        return self


class Dropped(Model):
    thing: Gear
    square: Square | None


class State(Model):
    order: list[int] = []
    """The GM's order of play. Anyone not in it follows, in the order they joined."""
    acted: list[int] = []
    ground: list[Dropped] = []


Fight = Encounter[Sheet, Status, Options, State]
Fighter = Combatant[Sheet, Status]


def speed_of(who: Fighter) -> int:
    return who.sheet.speed(who.status.environment)
