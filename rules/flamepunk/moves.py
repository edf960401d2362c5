"""FP-15: moving between range bands, and getting up."""

from enum import StrEnum
from typing import Final, Literal

from rules.core import Form, Option, Play, Result, Step
from rules.flamepunk.counting import Faces
from rules.flamepunk.equipment import mobility_penalty
from rules.flamepunk.feats import PlainRoll
from rules.flamepunk.fight import Deed, Fight, Fighter
from rules.flamepunk.pools import dice, dice_form, spend, why_too_dear
from rules.flamepunk.ranges import range_between, step
from rules.flamepunk.sheet import Band, Cover

STANDING_COST: Final = 1
_BY_ATHLETICS: Final = ("5–6", "4–6", "3–6", "1–6")


class Way(StrEnum):
    TOWARD = "toward"
    AWAY = "away"
    WITHDRAW = "withdraw"
    FREELY = "freely"
    """With ranges off."""


class Move(PlainRoll):
    kind: Literal["move"] = "move"
    penalty: int
    way: Way
    other: int | None = None

    def possible(self, fight: Fight, who: Fighter) -> bool:
        return not who.status.prone and (self.other is None or fight[self.other].fighting)

    def declare(self, play: Play[Fight], who: Fighter) -> None:
        spend(who, self.dice + self.penalty)
        armour = play.fight.private(who, f", and {self.penalty} for armour") if self.penalty else ""
        play.say(f"{who} tries to {self.purpose(play.fight)} ({dice(self.dice)}{armour}).", who)

    def purpose(self, fight: Fight) -> str:
        if self.other is None:
            return "withdraw" if self.way is Way.WITHDRAW else "change position"
        return f"{'close on' if self.way is Way.TOWARD else 'back away from'} {fight[self.other]}"


def why_not_move(view: Fight, who: Fighter) -> str:
    if who.status.prone:
        return f"{who} is prone, and must stand first."
    return why_too_dear(who, "Moving in this armour", mobility_penalty(who) + 1)


def move_form(ask: Form, view: Fight, who: Fighter) -> Move:
    way, other = _way_form(ask, view, who) if view.options.ranges else (Way.FREELY, None)
    penalty, terrain = mobility_penalty(who), view.options.terrain_defence
    if penalty:
        ask.note(f"Armour: {dice(penalty)} more, not rolled.")
    if terrain:
        ask.note(f"Terrain: your best {dice(terrain)} will be removed.")
    return Move(
        dice=dice_form(ask, who, extra=penalty),
        hit_target=who.sheet.hit_targets.move or _BY_ATHLETICS[who.sheet.athletics],
        defence=terrain,
        penalty=penalty,
        way=way,
        other=other,
    )


def _way_form(ask: Form, view: Fight, who: Fighter) -> tuple[Way, int | None]:
    bands = {other.id: range_between(view, who, other) for other in view.others(who)}
    options: list[Option[Fighter | None]] = [
        Option(
            o.key, o.name, o, f"{bands[o.id]} range", f"{o} is Gone." * (bands[o.id] is Band.GONE)
        )
        for o in view.others(who)
    ]
    options.append(Option("withdraw", "Withdraw from every opponent", None, "One band from each"))
    other = ask.choice("target", "Move relative to", options)
    if other is None:
        return Way.WITHDRAW, None
    close = f"{other} is at Melee range already." if bands[other.id] is Band.MELEE else ""
    ways = [Option("toward", "Toward", Way.TOWARD, barred=close), Option("away", "Away", Way.AWAY)]
    return ask.choice("using", "Which way", ways), other.id


class Arrival(Result):
    """Any success shifts one band and leaves cover behind. A failure shifts nothing."""

    tag = "arrival"
    actor: int
    move: Move
    faces: Faces

    def proceed(self, play: Play[Fight]) -> None:
        fight, move = play.fight, self.move
        who = fight[self.actor]
        if not move.count(play, who, self.faces).hits:
            play.outcome(who, f"{who} fails to {move.purpose(fight)}.", success=False)
            return
        news = "gets into position"
        if move.other is not None:
            other = fight[move.other]
            step(fight, who, [other], -1 if move.way is Way.TOWARD else 1)
            news = f"is now at {range_between(fight, who, other)} range from {other}"
        elif move.way is Way.WITHDRAW:
            step(fight, who, fight.opponents(who), 1)
            news = "withdraws one band from every opponent"
        if who.status.cover is not Cover.NONE:
            who.status.cover, news = Cover.NONE, f"leaves cover and {news}"
        play.outcome(who, f"{who} {news}.", success=True)

    def amendment(self, ask: Form, view: Fight) -> Step:
        return self.model_copy(update={"move": self.move.as_ruled(ask)})


def why_not_stand(view: Fight, who: Fighter) -> str:
    return "" if who.status.prone else f"{who} is not prone."


def stand_form(ask: Form, view: Fight, who: Fighter) -> Deed:
    return stand


def stand(play: Play[Fight], who: Fighter) -> None:
    """FP-19: the end of a sweep."""
    spend(who, STANDING_COST)
    who.status.prone = False
    play.outcome(who, f"{who} stands up.")
