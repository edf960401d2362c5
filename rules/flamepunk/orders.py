"""Standing orders: what to answer without being asked."""

from enum import StrEnum
from typing import Final

from pydantic import Field

from rules.core import Orders
from rules.flamepunk.mechanics.counting import MOST_DICE
from rules.flamepunk.sheet import MOST_PYROS


class Defending(StrEnum):
    ASK = "ask me"
    NEVER = "never dodge"
    BEST = "always the best defence"
    WORTHWHILE = "when it saves enough"


class Removing(StrEnum):
    ASK = "ask me"
    BEST = "the best for me"


class Rerolling(StrEnum):
    ASK = "ask me"
    NEVER = "never"
    BEST = "for the best expected damage"


class Burning(StrEnum):
    ASK = "ask me"
    NEVER = "never"
    RESCUE = "only to save a miss"
    WORTHWHILE = "when it adds enough"


class FlamepunkOrders(Orders):
    defend: Defending = Defending.ASK
    """Whether to spend a die on a dodge or a parry. The best dice are removed."""
    saves_at_least: int = Field(2, ge=1, le=50, title="Damage a defence must save to be enough")
    """For "when it saves enough": the damage that is worth a die. Foiling a stunt always is."""
    keep_dice: int = Field(0, ge=0, le=MOST_DICE, title="Dice to keep back for my own turn")
    """For "when it saves enough": never defend my pool below this."""
    free_removal: Removing = Removing.ASK
    """Which dice Dodge Defence removes, when that is all there is to decide."""
    reroll: Rerolling = Rerolling.ASK
    """What to reroll in an aimed attack."""
    burners_fortune: Burning = Burning.ASK
    """When to spend 1 Pyros on the best change of a die."""
    adds_at_least: int = Field(3, ge=1, le=50, title="Damage a Pyros must add to be enough")
    """For "when it adds enough": the damage that is worth 1 Pyros. Saving a miss always is."""
    keep_pyros: int = Field(0, ge=0, le=MOST_PYROS, title="Pyros never to burn")
    """Never burn my Pyros below this."""


SENSIBLE: Final = FlamepunkOrders(
    defend=Defending.WORTHWHILE,
    saves_at_least=3,
    free_removal=Removing.BEST,
    reroll=Rerolling.BEST,
    burners_fortune=Burning.WORTHWHILE,
)
