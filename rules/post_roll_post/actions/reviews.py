"""What a turn will do, for whoever is about to declare it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from rules.core import counted, listed
from rules.post_roll_post.actions import actions_left
from rules.post_roll_post.actions.base import Action, after
from rules.post_roll_post.state import Fight, Fighter

_TIMES: Final = ("", " twice", " three times", " four times", " five times")


def in_order(intents: Iterable[str]) -> str:
    return ", then ".join(words + _TIMES[len(list(run)) - 1] for words, run in groupby(intents))


def turn_review(view: Fight, who: Fighter, actions: Sequence[Action]) -> str:
    if not actions:
        return f"{who} does nothing this turn."
    plan = in_order(action.in_review(view) for action in actions)
    stays = who.square and after(view, actions)[who.id].square == who.square
    ending = f", staying at {who.square}" if stays else ""
    costs = list(dict.fromkeys(filter(None, (action.cost(view, actions) for action in actions))))
    if spare := actions_left(who, actions):
        costs.append(f"leaves {counted(spare, 'action')} unused")
    return f"{who} will {plan}{ending}." + (f" That {listed(costs)}." if costs else "")
