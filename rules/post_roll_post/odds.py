"""Exact chances for a declared turn, from the functions that referee it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Final

import icepool

from rules.core import Odds, PowerCheck, hit_summary, in_ten, power_odds, total_of
from rules.post_roll_post.actions import ORDINALS
from rules.post_roll_post.actions.attack import Attack
from rules.post_roll_post.actions.base import Action, CheckedAction, after
from rules.post_roll_post.actions.movement import Move
from rules.post_roll_post.actions.powers import PowerAttack, UsePower
from rules.post_roll_post.mechanics.checks import Grade, Scores
from rules.post_roll_post.mechanics.dice import pool_of
from rules.post_roll_post.mechanics.guard import guard_of
from rules.post_roll_post.state import Fight, Fighter

LARGEST_POOL: Final = 1000
"""Dice times sides, for the check and for damage."""


def turn_odds(view: Fight, actions: Sequence[Action]) -> Odds | None:
    rolled = {i: action for i, action in enumerate(actions) if _is_uncertain(action)}
    if not rolled:
        return None
    attacks = [action for action in rolled.values() if isinstance(action, Attack)]
    pools = map(pool_of, [view.options.check_dice, *(attack.means.damage for attack in attacks)])
    if any(pool.dice * pool.sides > LARGEST_POOL for pool in pools):
        return Odds(note=f"Odds stop at pools whose dice times sides come to {LARGEST_POOL}.")
    notes = ["Each roll is figured as if no earlier one changed anything."] * (len(rolled) > 1)
    if any(view[target].veil for attack in attacks for target in attack.targets):
        notes.append("A veiled NPC is taken to have the default sheet, and no defensive item.")
    odds = Odds(note=" ".join(notes))
    summaries = []
    for index, action in rolled.items():
        ahead = after(view, [move for move in actions[:index] if isinstance(move, Move)])
        heading = f"{ORDINALS[index]} action: " if len(rolled) > 1 else ""
        summaries.append(_add(odds, ahead, action, heading))
    return replace(odds, summary=_together(summaries))


def _is_uncertain(action: Action) -> bool:
    if isinstance(action, UsePower):
        return action.use.power.check is PowerCheck.RESIST and bool(action.targets)
    return isinstance(action, CheckedAction)


def _power_odds(view: Fight, action: UsePower | PowerAttack) -> Odds | None:
    if isinstance(action, UsePower):
        return power_odds(view, action.use)
    who = view[action.actor]
    total = _die(view.options.check_dice) + total_of(action.check.modifiers(who))

    def hits(target: Fighter) -> Fraction:
        needs = action.scores_against(view, action.guard(view, who, target)).success
        return Fraction(total.probability(">=", needs))

    # Its mean would leave out what a Wild Success does to a guard.
    odds = power_odds(view, action.use, hits)
    return odds and replace(odds, means={})


def _together(summaries: list[str]) -> str:
    first, *later = summaries
    if later and set(later) == {first}:
        return f"Each {first[0].lower()}{first[1:]}"
    return "; then ".join([first, *(summary[0].lower() + summary[1:] for summary in later)])


def _add(odds: Odds, view: Fight, action: Action, heading: str) -> str:
    """Adds the action's figures to `odds`, and returns their summary, for its first target."""
    if isinstance(action, UsePower | PowerAttack) and (own := _power_odds(view, action)):
        odds.chances.update({heading + name: chance for name, chance in own.chances.items()})
        odds.means.update({heading + name: mean for name, mean in own.means.items()})
        return own.summary
    assert isinstance(action, CheckedAction)
    who = view[action.actor]
    bonus = total_of(action.check.modifiers(who))

    def grades(scores: Scores, success: str, against: str = "") -> dict[Grade, Fraction]:
        graded = _die(view.options.check_dice).map(lambda roll: scores.grade(roll + bonus))
        chances = {grade: graded.probability(grade) for grade in Grade}
        odds.chances[f"{heading}{success}{against}"] = 1 - chances[Grade.FAILURE]
        odds.chances[f"{heading}{Grade.WILD}{against}"] = chances[Grade.WILD]
        return chances

    if not isinstance(action, Attack):
        fails = grades(action.scores(view, who), "Success")[Grade.FAILURE]
        return f"Works {in_ten(1 - fails)}"
    summaries = []
    damage = _die(action.means.damage)
    for target in map(view.__getitem__, action.targets):
        guard = guard_of(view, target, who)
        against = f" on {target.name}" if len(action.targets) > 1 else ""
        chances = grades(action.scores_against(view, guard), "Hit", against)
        weighted = sum(
            chance * sum(guard.damage(grade, roll) * ways for roll, ways in damage.items())
            for grade, chance in chances.items()
        )
        mean = odds.means[f"{heading}Damage{against}"] = Fraction(weighted, damage.denominator())
        summaries.append(hit_summary(1 - chances[Grade.FAILURE], mean))
    return summaries[0]


@lru_cache(maxsize=64)
def _die(formula: str) -> "icepool.Die[int]":
    pool = pool_of(formula)
    return pool.dice @ icepool.d(pool.sides) + pool.bonus
