"""A character: the sheet, the gear on it, and what play changes."""

from enum import IntEnum, StrEnum
from typing import Annotated, Final, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.core import (
    INTERNAL,
    MOST_POWERS,
    Health,
    Item,
    Model,
    Name,
    Power,
    Section,
    WeaponPower,
    require_payable,
)
from rules.flamepunk.mechanics.counting import MOST_DICE, HitTarget

HANDS: Final = 2
MOST_PYROS: Final = 30
MOST_WOUNDS: Final = 200
_MOST_ITEMS: Final = 8

ItemT = TypeVar("ItemT", bound=Item)

_STATS: Final = Section("Stats")
_TRAINING: Final = Section("Training")
_HITTING: Final = Section("Hitting, shield")
_EXTRAS: Final = Section("Sixes, subduing")


class Level(IntEnum):
    """FP-1: each level includes those below it."""

    UNTRAINED = 0
    PROFICIENT = 1
    EXPERT = 2
    MASTER = 3


class Band(IntEnum):
    """FP-14."""

    MELEE = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    DISTANT = 4
    GONE = 5

    def __str__(self) -> str:
        return self.name.capitalize()


class Cover(StrEnum):
    NONE = "none"
    COVER = "cover"
    GOOD = "good cover"
    TOTAL = "total cover"


class DamageType(StrEnum):
    PHYSICAL = "physical"
    BOTH = "fire and physical"
    FIRE = "fire"


class Weapon(Item):
    """FP-13: anything held in the hands."""

    hit_target: Annotated[HitTarget | None, _HITTING] = None
    """Faces that hit, such as 3-6. Unless you set it, reach and training decide."""
    hands: int = Field(1, ge=1, le=HANDS)
    reach: Literal[Band.MELEE, Band.SHORT, Band.MEDIUM, Band.LONG] = Band.MELEE
    """Anything past melee makes it a ranged weapon."""
    bonus: int = Field(0, ge=-5, le=20)
    """Added to the magnitude of a hit."""
    damage_type: DamageType = DamageType.PHYSICAL
    damage_per_six: Annotated[int, _EXTRAS] = Field(0, ge=0, le=20)
    """Extra damage for each 6 left after defence."""
    drain_per_six: Annotated[int, _EXTRAS] = Field(0, ge=0, le=6)
    """Dice that the target loses for each 6 left after defence."""
    can_subdue: Annotated[bool, _EXTRAS] = True
    targets: Annotated[int, _HITTING] = Field(1, ge=1, le=10)
    """How many it can attack with one roll."""
    shield: Annotated[bool, _HITTING] = False
    """While it is held, a parry also removes 4s."""
    on_hit: WeaponPower | None = None
    """A power that its hits also have."""

    @property
    def ranged(self) -> bool:
        return self.reach > Band.MELEE


class Armour(Item):
    """FP-11: anything worn."""

    rating: int = Field(0, ge=0, le=6)
    """Taken off the magnitude of a hit, and paid in extra dice on a move."""
    fire_resistant: bool = False
    """Counts in full against fire."""

    def against(self, damage_type: DamageType) -> int:
        if self.fire_resistant or damage_type is DamageType.PHYSICAL:
            return self.rating
        return self.rating // 2 if damage_type is DamageType.BOTH else 0


class HitTargets(Model):
    """FP-12: a sheet's own Hit Targets, which beat those of training and weapons."""

    unarmed: HitTarget | None = None
    """Die faces that hit, such as 4-6. Leave it empty, and training decides."""
    melee: HitTarget | None = None
    """The same with a melee weapon."""
    ranged: HitTarget | None = None
    """The same with a ranged weapon, such as 1-3."""
    move: HitTarget | None = None
    """Die faces on which a move succeeds."""
    other: HitTarget | None = None
    """Die faces on which anything else succeeds. Empty means 5-6."""


class Sheet(Model):
    """FP-1. The defaults are a player character's."""

    focus: Annotated[int, _STATS] = Field(6, ge=1, le=MOST_DICE)
    """The size of a full pool of dice."""
    pyros: Annotated[int, _STATS] = Field(6, ge=0, le=MOST_PYROS)
    wounds: Annotated[int | None, Health.LEFT, _STATS] = Field(None, ge=1, le=MOST_WOUNDS)
    """Focus + Pyros, unless you set it."""
    spends_pyros: Annotated[bool, _STATS] = True
    """An ordinary human cannot."""
    close_combat: Annotated[Level, _TRAINING] = Level.UNTRAINED
    """Proficient hits on 4-6 and parries two dice; Expert parries three."""
    ballistics: Annotated[Level, _TRAINING] = Level.UNTRAINED
    """Proficient hits on 1-3; aimed shots gain 2 magnitude at Expert and 4 at Master."""
    brawler: Annotated[Level, _TRAINING] = Level.UNTRAINED
    """Takes 2 less unarmed damage; Expert adds 1 magnitude unarmed; Master always aims."""
    athletics: Annotated[Level, _TRAINING] = Level.UNTRAINED
    """Moves succeed on 4-6, 3-6 or 1-6."""
    burners_fortune: Annotated[Level, _TRAINING] = Field(Level.UNTRAINED, title="Burner's Fortune")
    """For 1 Pyros, Proficient moves a die one pip and Expert sets any face."""
    weapons: list[Weapon] = Field([], max_length=_MOST_ITEMS)
    """Shields go here too. A fight starts with the first ones held, as many as fit two hands."""
    armour: list[Armour] = Field([], max_length=_MOST_ITEMS)
    hit_targets: HitTargets = HitTargets()
    powers: list[Power] = Field([], max_length=MOST_POWERS)

    @model_validator(mode="after")
    def _powers_can_be_paid_for(self) -> Self:
        require_payable([*self.powers, *(w.on_hit for w in self.weapons)], ["Pyros"], MOST_DICE)
        return self

    @property
    def full_wounds(self) -> int:
        return self.wounds or self.focus + self.pyros


def ordinary_human() -> Sheet:
    """FP-1."""
    return Sheet(focus=4, pyros=3, spends_pyros=False)


class Status(Model):
    wounds: Annotated[int, Health.LEFT] = Field(ge=0, le=MOST_WOUNDS)
    """Wounds left. At 0 the character is out."""
    pool: int = Field(ge=0, le=MOST_DICE)
    """Dice left to act and defend with this round."""
    pyros: int = Field(ge=0, le=MOST_PYROS)
    set_aside: int = Field(0, ge=0, le=MOST_DICE)
    """Dice that come back when the round ends."""
    cover: Cover = Cover.NONE
    prone: bool = False
    blinded: bool = False
    held: list[Name] = []
    """What is in hand, with commas between."""
    dropped: list[Name] = []
    """What lies on the ground."""
    taken_off: list[Name] = []
    """Armour that is not being worn."""
    aim: Annotated[int | None, INTERNAL] = None
    tricks: Annotated[list[str], INTERNAL] = []
    """The stunts tried in this fight."""
    retreating: Annotated[bool, INTERNAL] = False
    """The last move was away."""
