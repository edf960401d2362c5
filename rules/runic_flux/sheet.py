"""Characters, their gear, and what play does to them (RF-1)."""

from enum import StrEnum
from typing import Annotated, Final, Self

from pydantic import Field, model_validator

from rules.core import (
    MOST_POWERS,
    SELDOM_USED,
    Defence,
    Health,
    Item,
    Model,
    Name,
    Power,
    Section,
    WeaponPower,
    require_payable,
)

MOST_COUNTED: Final = 99
"""The ceiling on a character's stuns, actions and reactions."""

_PHYSIQUE: Final = Section("Strength, Agility, Vitality")
_MIND: Final = Section("Perception, Technical, Knowledge")
_HANDLING: Final = Section("Handling")
_EXTRA_DICE: Final = Section("Extra dice")


class Stat(StrEnum):
    STRENGTH = "Strength"
    AGILITY = "Agility"
    PERCEPTION = "Perception"
    TECHNICAL = "Technical"
    KNOWLEDGE = "Knowledge"
    VITALITY = "Vitality"


class Kind(StrEnum):
    MELEE = "melee"
    PROJECTILE = "projectile"
    DEVICE = "device"
    SPELL = "spell"


class Skill(Item):
    level: int = Field(1, ge=1, le=4)
    stat: Stat | None = None
    """The stat it is linked to: the usual one, unless you set it."""


class Weapon(Item):
    """RF-19."""

    kind: Kind = Kind.MELEE
    """Decides its usual stats, and which armour works against it."""
    skill: Name | None = None
    """Unless you set it: Regular Melee for melee, Aim for a projectile, else its own name."""
    other_skill: Annotated[Name | None, _HANDLING] = None
    """A second skill that can wield it. The better of the two is rolled."""
    dice: int = Field(2, ge=1, le=10)
    """Damage dice."""
    damage_stat: Stat | None = None
    """The usual one for its skill and kind, unless you set it."""
    min_strength: Annotated[int, _HANDLING] = Field(1, ge=1, le=10)
    hit_dice: Annotated[int, _EXTRA_DICE] = Field(0, ge=0, le=4)
    """Extra dice to hit."""
    trip_dice: Annotated[int, _EXTRA_DICE] = Field(0, ge=0, le=4)
    """Extra dice to trip."""
    snare_dice: Annotated[int, _EXTRA_DICE] = Field(0, ge=0, le=4)
    """Extra dice to disarm or entangle."""
    block_dice: Annotated[int, _EXTRA_DICE] = Field(0, ge=0, le=4)
    """Extra dice to block a melee attack."""
    jams: Annotated[bool, _HANDLING] = False
    """It jams when it misses on a Wild 1."""
    targets: Annotated[int, _HANDLING] = Field(1, ge=1, le=10)
    """How many one attack can strike."""
    forbids: Annotated[list[Defence], _HANDLING] = Field([], max_length=len(Defence))
    """The reactions that it does not allow: dodge or block."""
    on_hit: WeaponPower | None = None
    """A power that its hits also have."""


class Spell(Item):
    level: int = Field(1, ge=1, le=4)
    """Its dice, both to cast and for damage."""
    targets: int = Field(1, ge=1, le=10)
    """How many one casting can strike."""
    forbids: list[Defence] = Field([], max_length=len(Defence))
    """The reactions that it does not allow: dodge or block."""


class Armour(Item):
    dice: int = Field(0, ge=0, le=6)
    flat: int = Field(0, ge=0, le=20)
    """Added to the defence roll."""
    against: dict[Kind, bool] = {Kind.MELEE: True, Kind.PROJECTILE: True, Kind.DEVICE: True}
    """The kinds of attack that it works against."""


class Sheet(Model):
    strength: Annotated[int, _PHYSIQUE] = Field(4, ge=1, le=10)
    agility: Annotated[int, _PHYSIQUE] = Field(4, ge=1, le=10)
    perception: Annotated[int, _MIND] = Field(4, ge=1, le=10)
    technical: Annotated[int, _MIND] = Field(4, ge=1, le=10)
    knowledge: Annotated[int, _MIND] = Field(4, ge=1, le=10)
    vitality: Annotated[int, _PHYSIQUE] = Field(4, ge=1, le=10)
    skills: list[Skill] = Field([], max_length=20)
    weapons: list[Weapon] = Field([], max_length=8)
    spells: list[Spell] = Field([], max_length=12)
    armour: list[Armour] = Field([], max_length=4)
    expendable: Annotated[bool, SELDOM_USED, _PHYSIQUE] = False
    """An NPC who dies of a Fatal Wound at once."""
    powers: list[Power] = Field([], max_length=MOST_POWERS)

    @model_validator(mode="after")
    def _powers_can_be_paid_for(self) -> Self:
        require_payable([*self.powers, *(w.on_hit for w in self.weapons)], ["stun", "stuns"], 6)
        return self

    def __getitem__(self, stat: Stat) -> int:
        score: int = getattr(self, stat.lower())
        return score


class Status(Model):
    damage_level: Annotated[int, Health.LOST] = Field(0, ge=0, le=4)
    """1 Lost Balance, 2 Hurt, 3 Fallen, 4 Fatal Wound."""
    stuns: int = Field(0, ge=0, le=MOST_COUNTED)
    """Stuns that last until the next round ends."""
    fading_stuns: int = Field(0, ge=0, le=MOST_COUNTED)
    """Stuns that last until this round ends."""
    prone: bool = False
    prone_penalty: int | None = Field(None, ge=-12, le=0)
    """To skill rolls while knocked over; none takes the fight's."""
    difficulty: int | None = Field(None, ge=1, le=60)
    """To hit this character; none takes the fight's."""
    next_difficulty: int | None = Field(None, ge=1, le=60)
    """The difficulty of this character's next action roll, and only that one."""
    actions: int = Field(0, ge=0, le=MOST_COUNTED)
    """Actions declared this round."""
    reactions: int = Field(0, ge=0, le=MOST_COUNTED)
    """Counted reactions made this round."""
    preparing: Name | None = None
    """The weapon, spell or skill that gains a die next round."""
    prepared: Name | None = None
    """The weapon, spell or skill that gains a die this round."""
    jammed: list[Name] = []
    dropped: list[Name] = []
