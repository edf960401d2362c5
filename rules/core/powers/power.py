"""What a power is, as sheets and files keep it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Final, Self
from zlib import crc32

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules.core.forms.names import fold
from rules.core.model.base import COUNT, Item, Model, Name
from rules.core.model.combatant import MOST_TARGETS
from rules.core.model.effect import Difficulty, Effect
from rules.core.model.text import listed
from rules.core.powers.amount import Amount

MOST_POWERS: Final = 8
MOST_PRICE: Final = 6


class Whom(StrEnum):
    YOURSELF = "yourself"
    ONE = "one"
    SEVERAL = "several"
    ALLIES = "your side"
    FOES = "all foes"
    AREA = "an area"


class PowerRange(StrEnum):
    TOUCH = "touch"
    NEAR = "near"
    FAR = "far"
    SIGHT = "sight"


class PowerCheck(StrEnum):
    NONE = "none"
    ATTACK = "attack"
    RESIST = "resist"


class Defence(StrEnum):
    """The two kinds of reaction to an attack. Each game says which of its own are which."""

    DODGE = "dodge"
    BLOCK = "block"


class Results(Model):
    """What happens to one target, in this order."""

    harm: Amount | None = None
    """A number, or dice such as 2d6+1, in the game's unit of harm."""
    healing: Amount | None = None
    """A number, or dice such as 2d6+1."""
    removes: Name | None = None
    """The name of a condition to take off."""
    condition: Effect | None = None
    """A condition to put on."""
    push: int = Field(0, ge=0, le=10)
    """Squares away from the power's user."""

    @field_validator("harm", "healing")
    @classmethod
    def _zero_is_none(cls, amount: str | None) -> str | None:
        return None if amount == "0" else amount

    @property
    def empty(self) -> bool:
        return not (self.harm or self.healing or self.removes or self.condition or self.push)


class Power(Item):
    whom: Whom = Whom.ONE
    targets: int = Field(3, ge=1, le=MOST_TARGETS)
    """The most it takes in, if it is for several, or for an area where there is no map."""
    radius: int = Field(1, ge=0, le=10)
    """Squares from the middle of its area."""
    range: PowerRange = PowerRange.NEAR
    check: PowerCheck = PowerCheck.NONE
    """The game's own attack, a roll by each target to resist, or none."""
    skill: Name | None = None
    """What the attack or the resisting roll uses. With none, the game's usual."""
    difficulty: Difficulty = Difficulty.ORDINARY
    """How hard it is to resist."""
    forbids: list[Defence] = Field([], max_length=len(Defence))
    """The reactions that its attack does not allow: dodge or block."""
    success: Results = Results()
    """If it hits, is not resisted, or has no check."""
    failure: Results = Results()
    """If it misses, or is resisted."""
    price: int = Field(1, ge=1, le=MOST_PRICE)
    """How much of a turn it takes, in the game's own actions or dice."""
    uses: int | None = Field(None, ge=1, le=99)
    """For each fight."""
    recharge: int = Field(0, ge=0, le=20)
    """Rounds from one use to the next. At 1 it works once a round."""
    spends: dict[Name, Annotated[int, Field(ge=1, le=99), COUNT]] = Field({}, max_length=2)
    """How much of one of the game's resources each use takes."""
    always_on: bool = False
    """Its condition is on its owner from the start of the fight, and takes no action."""

    @model_validator(mode="after")
    def _can_work(self) -> Self:
        if self.whom is Whom.YOURSELF and self.check is PowerCheck.ATTACK:
            raise ValueError("a power for yourself cannot be an attack")
        plain = self.whom is Whom.YOURSELF and self.check is PowerCheck.NONE
        only_a_condition = self.success == Results(condition=self.success.condition)
        if self.always_on and not (plain and only_a_condition):
            raise ValueError("a power that is always on only puts a condition on yourself")
        return self

    @property
    def key(self) -> str:
        """Stands for it in drafts and plans, however odd its name."""
        return f"power-{crc32(fold(self.name).encode()):x}"

    @property
    def secret(self) -> bool:
        return any(r.condition and r.condition.secret for r in (self.success, self.failure))

    @property
    def helpful(self) -> bool:
        """Whether it is meant for friends."""
        results = self.success
        if results.harm or results.push:
            return False
        if effect := results.condition:
            return not (effect.harm > 0 or effect.modifier < 0 or effect.bars) and (
                self.check is PowerCheck.NONE
            )
        return bool(results.healing) or self.check is PowerCheck.NONE


def _fits_a_weapon(power: Power) -> Power:
    if power.whom not in (Whom.ONE, Whom.YOURSELF) or power.always_on:
        raise ValueError("a weapon's power is for the one it hits, or for yourself")
    if power.check is PowerCheck.ATTACK:
        raise ValueError("the weapon has hit already, so its power's check is resist or none")
    return power


WeaponPower = Annotated[Power, AfterValidator(_fits_a_weapon)]
"""What a weapon's hits also do. Its range and its price play no part."""


def require_payable(
    powers: Iterable[Power | None], resources: Sequence[str], most_price: int
) -> None:
    """For a sheet's validator. With no `resources` listed, a power may spend anything."""
    for power in filter(None, powers):
        if power.price > most_price:
            raise ValueError(f"{power.name}'s price can be at most {most_price} in this game")
        for name in power.spends:
            if resources and fold(name) not in map(fold, resources):
                raise ValueError(f"{power.name} can spend {listed(resources, 'or')}, not {name}")
