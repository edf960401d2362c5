"""Resisting a power, or shaking off a condition. The chapter has neither: these are house rules."""

from fractions import Fraction
from typing import Final

import icepool

from rules.core import Difficulty, Modifier, Play, ResistingRoll, fold, total_of
from rules.post_roll_post.mechanics.checks import Check
from rules.post_roll_post.mechanics.dice import pool_of
from rules.post_roll_post.sheet import Statistic
from rules.post_roll_post.state import Fight, Fighter

_HARDER_BY: Final = {Difficulty.EASY: -10, Difficulty.ORDINARY: 10, Difficulty.HARD: 30}


class ResistingCheck(ResistingRoll):
    """A check of the skill or statistic that is named, or else Strength."""

    def roll(
        self, play: Play[Fight], who: Fighter, label: str, skill: str | None, how: Difficulty
    ) -> bool:
        pool, needs = pool_of(play.fight.options.check_dice), _needs(play.fight, how)
        faces, added = play.roll(pool.dice, pool.sides), pool.modifiers + _modifiers(who, skill)
        total = sum(faces) + total_of(added)
        play.show(who, label, pool.showing(faces), added, total, f"needs {needs}")
        return total >= needs

    def chance(self, view: Fight, who: Fighter, skill: str | None, how: Difficulty) -> Fraction:
        pool = pool_of(view.options.check_dice)
        least = _needs(view, how) - pool.bonus - total_of(_modifiers(who, skill))
        return Fraction((pool.dice @ icepool.d(pool.sides)).probability(">=", least))


def _needs(fight: Fight, how: Difficulty) -> int:
    return fight.options.success_score + _HARDER_BY[how]


def _modifiers(who: Fighter, name: str | None) -> list[Modifier]:
    name = name or Statistic.STRENGTH
    statistic = next((statistic for statistic in Statistic if statistic == fold(name)), None)
    return Check(skills=[] if statistic else [name], statistic=statistic).modifiers(who)
