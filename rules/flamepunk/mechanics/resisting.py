"""Resisting a power, or shaking off a condition. The book has neither, so this is a ruling."""

from fractions import Fraction
from typing import Final

from rules.core import Difficulty, Modifier, Play, ResistingRoll, total_of
from rules.flamepunk.mechanics.counting import MOST_DICE, Check, faces_in, together
from rules.flamepunk.state import Fight, Fighter

_HIT_TARGETS: Final = {Difficulty.EASY: "4–6", Difficulty.ORDINARY: "5–6", Difficulty.HARD: "6"}


class FocusRoll(ResistingRoll):
    """Half Focus in dice, rounded up and at no cost. Any hit resists."""

    def roll(
        self, play: Play[Fight], who: Fighter, label: str, skill: str | None, how: Difficulty
    ) -> bool:
        check, faces = Check(faces_in(_HIT_TARGETS[how])), together(play.roll(_dice(who)))
        effects = [Modifier(name=f"{m.name} (dice)", value=m.value) for m in who.effect_modifiers()]
        play.show(who, f"{label}, needing a {_HIT_TARGETS[how]}", check.shown(faces), effects)
        return check.tally(faces).hits > 0

    def chance(self, view: Fight, who: Fighter, skill: str | None, how: Difficulty) -> Fraction:
        return 1 - (1 - Fraction(len(faces_in(_HIT_TARGETS[how])), 6)) ** _dice(who)


def _dice(who: Fighter) -> int:
    return min(max((who.sheet.focus + 1) // 2 + total_of(who.effect_modifiers()), 1), MOST_DICE)
