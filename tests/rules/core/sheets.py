"""A sheet with one of each kind of field that a game may use."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import INTERNAL, Item, Model, Name


class Weapon(Item):
    damage: int = Field(1, ge=0, le=9)
    reach: int = 1


class Hero(Model):
    name: Name = "Hero"
    hit_points: int = Field(5, ge=0, le=20)
    """Harm that it can take."""
    luck: int = Field(0, ge=-3, le=3)
    ward: int | None = None
    flies: bool = False
    brave: bool | None = None
    parry: Literal["always", "never"] | None = None
    stance: Literal["wide guard", "low"] = "low"
    weapons: list[Weapon] = []
    sidearm: Weapon | None = None
    skills: dict[Name, Annotated[int, Field(ge=1, le=5)]] = {}
    turns: Annotated[int, INTERNAL] = 0


SPEAR = Weapon(name="Spear", damage=3, reach=2)
GEAR = [SPEAR, Weapon(name="Dagger", damage=2)]
