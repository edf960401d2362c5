"""Resisting a power, or shaking off a condition. The book has neither, so this is a ruling."""

from fractions import Fraction

from rules.core import Difficulty, Play, ResistingRoll, fold
from rules.runic_flux.mechanics.penalties import skill_pool
from rules.runic_flux.mechanics.rolls import Pool, show, throw
from rules.runic_flux.mechanics.skills import skill, skills
from rules.runic_flux.odds import chance_to_reach
from rules.runic_flux.sheet import Stat
from rules.runic_flux.state import Fight, Fighter


class SkillRoll(ResistingRoll):
    """The skill or stat that is named, or else Vitality. It is neither action nor reaction."""

    needs = {Difficulty.EASY: 6, Difficulty.ORDINARY: 8, Difficulty.HARD: 10}

    def roll(
        self, play: Play[Fight], who: Fighter, label: str, skill: str | None, how: Difficulty
    ) -> bool:
        pool, needs = _pool(play.fight, who, skill), self.needs[how]
        return bool(show(play, who, label, pool, throw(play, pool), f"needs {needs}") >= needs)

    def chance(self, view: Fight, who: Fighter, skill: str | None, how: Difficulty) -> Fraction:
        return chance_to_reach(view, _pool(view, who, skill), self.needs[how])


def _pool(fight: Fight, who: Fighter, name: str | None) -> Pool:
    name = name or Stat.VITALITY
    known = (means for means in skills(who.sheet) if fold(means.name) == fold(name))
    return skill_pool(fight, who, next(known, skill(who.sheet, name, Stat.VITALITY)), [], [])
