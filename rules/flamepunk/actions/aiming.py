"""FP-16: taking aim, and losing it."""

from functools import partial
from typing import Final

from rules.core import (
    Form,
    Option,
    Play,
    option_for,
    why_all_barred,
)
from rules.flamepunk.mechanics.pools import paying, spend, why_too_dear
from rules.flamepunk.mechanics.ranges import range_between
from rules.flamepunk.sheet import Band, Cover
from rules.flamepunk.state import Fight, Fighter, UnrolledAction

AIM_COST: Final = 3


def why_unseen(fight: Fight, who: Fighter, target: Fighter) -> str:
    if who.status.blinded:
        return f"{who} is blinded, and cannot aim."
    gone = range_between(fight, who, target) is Band.GONE or not target.fighting
    if gone or target.hidden or target.status.cover is Cover.TOTAL:
        return f"{target} is out of sight."
    return ""


def why_not_aim(view: Fight, who: Fighter) -> str:
    unseen = (why_unseen(view, who, other) for other in view.others(who))
    return why_too_dear(who, "Aiming", AIM_COST) or why_all_barred(unseen, "Nobody is in sight.")


def aim_form(ask: Form, view: Fight, who: Fighter) -> UnrolledAction:
    ask.note("Any other action ends the aim, even a dodge. Setting dice aside does not.")
    target = ask.choice("target", "Aim at", _marks(view, who))
    ask.review(f"{who} takes aim at {target}. {paying(who, AIM_COST, keeps_aim=True)}")
    return partial(aim, target=target.id)


def aim(play: Play[Fight], who: Fighter, target: int) -> None:
    spend(who, AIM_COST)
    who.status.aim = target
    play.outcome(who, f"{who} takes aim at {play.fight[target]}.")


def end_lost_aims(play: Play[Fight]) -> None:
    fight = play.fight
    for who in fight.fighters:
        if who.status.aim is not None and why_unseen(fight, who, fight[who.status.aim]):
            who.status.aim = None
            play.say(f"{who} loses their aim.", who)


def _marks(view: Fight, who: Fighter) -> list[Option[Fighter]]:
    return [option_for(other, barred=why_unseen(view, who, other)) for other in view.others(who)]
