"""Resisting a power, or shaking off a condition. The book has neither, so this is a ruling."""

from fractions import Fraction
from itertools import product

from rules.aprpg.sheet import key_for
from rules.aprpg.state import Fight, Fighter
from rules.core import Die, Difficulty, Modifier, Play, ResistingRoll, total_of


class SkillRoll(ResistingRoll):
    """2d6 and the skill that is named, or else Strong. Nothing is invoked or carried."""

    needs = {Difficulty.EASY: 6, Difficulty.ORDINARY: 8, Difficulty.HARD: 10}

    def roll(
        self, play: Play[Fight], who: Fighter, label: str, skill: str | None, how: Difficulty
    ) -> bool:
        faces, added, needs = play.roll(2), _modifiers(who, skill), self.needs[how]
        total = sum(faces) + total_of(added)
        play.show(who, label, [Die(face=face) for face in faces], added, total, f"needs {needs}")
        return bool(total >= needs)

    def chance(self, view: Fight, who: Fighter, skill: str | None, how: Difficulty) -> Fraction:
        least = self.needs[how] - total_of(_modifiers(who, skill))
        return Fraction(sum(sum(faces) >= least for faces in product(range(1, 7), repeat=2)), 36)


def _modifiers(who: Fighter, skill: str | None) -> list[Modifier]:
    known = who.sheet.every_skill.get(key_for(skill or "Strong"))
    return ([known] if known else []) + who.effect_modifiers()
