"""PR-5: dice + skills + a statistic, against the two Challenge Scores."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.core import Form, Model, Modifier, Option, fold, signed
from rules.post_roll_post.mechanics.menus import named_option
from rules.post_roll_post.sheet import Statistic
from rules.post_roll_post.state import Fighter, Options

AIMING, MELEE, SNEAKING, SURVIVAL = COMMON_SKILLS = ("Aiming", "Melee", "Sneaking", "Survival")


class Grade(StrEnum):
    FAILURE = "Failure"
    SUCCESS = "Success"
    WILD = "Wild Success"


class Scores(NamedTuple):
    success: int
    wild: int

    def grade(self, total: int) -> Grade:
        """Meeting a score reaches it."""
        if total >= self.wild:
            return Grade.WILD
        return Grade.SUCCESS if total >= self.success else Grade.FAILURE

    def __str__(self) -> str:
        return f"{self.success} or more"

    def verdict(self, total: int) -> str:
        """The higher score is named only when it is reached."""
        wild = f", or {self.wild} for a Wild Success" if self.grade(total) is Grade.WILD else ""
        return f"needs {self.success}{wild}"


def challenge_scores(options: Options, raised_by: int = 0) -> Scores:
    return Scores(options.success_score + raised_by, options.wild_score + raised_by)


class Check(Model):
    skills: list[str]
    statistic: Statistic | None = None

    def modifiers(self, who: Fighter) -> list[Modifier]:
        added = [Modifier(name=skill, value=who.sheet.skill(skill)) for skill in self.skills]
        if self.statistic:
            value = who.sheet.statistic(self.statistic)
            added.append(Modifier(name=self.statistic.capitalize(), value=value))
        return added + who.effect_modifiers()

    def __str__(self) -> str:
        statistic = [self.statistic.capitalize()] if self.statistic else []
        return " + ".join([*self.skills, *statistic])


def statistic_form(ask: Form, who: Fighter, allowed: Sequence[Statistic]) -> Statistic:
    """PR-7: where either will do, the better one is suggested."""
    if len(allowed) == 1:
        return allowed[0]
    options = _statistics(who, allowed)
    return ask.choice("statistic", "Statistic", options, default=options[0].key)


def check_form(ask: Form, who: Fighter) -> Check:
    """PR-16: the player picks a skill, perhaps a second, and a statistic."""
    skills = ask.subset("using", "One or two skills", _skills(who), least=1, most=2)
    statistic = ask.choice("statistic", "Statistic", _statistics(who, list(Statistic)))
    return Check(skills=skills, statistic=statistic)


def amended_check(ask: Form, who: Fighter, check: Check) -> Check:
    def swap(name: str, label: str, was: str | None) -> list[str]:
        options: list[Option[str | None]] = [
            Option(skill.key, skill.label, skill.value) for skill in _skills(who, check.skills)
        ]
        options.append(Option("none", "None", None))
        now = ask.choice(
            name, label, options, default=named_option(was, was).key if was else "none"
        )
        return [now] if now else []

    first, second, *_ = *check.skills, None, None
    skills = swap("skill", "Skill", first) + swap("second_skill", "Second skill", second)
    statistics: list[Option[Statistic | None]] = [Option(s, s.capitalize(), s) for s in Statistic]
    statistics.append(Option("none", "None", None))
    statistic = ask.choice("statistic", "Statistic", statistics, default=check.statistic or "none")
    return Check(skills=skills, statistic=statistic)


def _skills(who: Fighter, also: Sequence[str] = ()) -> list[Option[str]]:
    names = {fold(name): name for name in (*COMMON_SKILLS, *also, *who.sheet.skills)}.values()
    best_first = sorted(names, key=who.sheet.skill, reverse=True)
    return [named_option(name, name, signed(who.sheet.skill(name))) for name in best_first]


def _statistics(who: Fighter, allowed: Sequence[Statistic]) -> list[Option[Statistic]]:
    best_first = sorted(allowed, key=who.sheet.statistic, reverse=True)
    return [Option(s, s.capitalize(), s, signed(who.sheet.statistic(s))) for s in best_first]
