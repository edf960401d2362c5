"""The roll that resists a power or shakes off a condition."""

from fractions import Fraction
from typing import Any, ClassVar

from rules.core.engine.play import Play
from rules.core.model.combatant import AnyCombatant
from rules.core.model.effect import Difficulty
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Die, total_of


class ResistingRoll:
    """A d6 and the roller's effects. A game subclasses it to use its own dice.

    `skill` is a name that someone typed, which the roller may not have; none is the game's usual.
    """

    needs: ClassVar = {Difficulty.EASY: 3, Difficulty.ORDINARY: 4, Difficulty.HARD: 5}

    def roll(
        self, play: Play[Any], who: AnyCombatant, label: str, skill: str | None, how: Difficulty
    ) -> bool:
        """Throw the dice, show them under `label`, and say whether `who` resists."""
        (face,), modifiers = play.roll(1), who.effect_modifiers()
        total = face + total_of(modifiers)
        play.show(who, label, [Die(face=face)], modifiers, total, f"needs {self.needs[how]}")
        return bool(total >= self.needs[how])

    def chance(
        self, view: AnyEncounter, who: AnyCombatant, skill: str | None, how: Difficulty
    ) -> Fraction:
        """Exactly how often `roll` succeeds."""
        least = self.needs[how] - total_of(who.effect_modifiers())
        return Fraction(sum(face >= least for face in range(1, 7)), 6)
