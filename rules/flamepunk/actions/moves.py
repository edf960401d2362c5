"""FP-15: moving between range bands, and getting up."""

import re
from enum import StrEnum
from typing import Any, Final, Literal

from rules.core import (
    Bar,
    Form,
    Option,
    Play,
    Result,
    Step,
    Tone,
    fill,
    fold,
    option_for,
    report_attempt,
    secret,
)
from rules.flamepunk.actions.equipment import mobility_penalty
from rules.flamepunk.actions.feats import PlainRoll
from rules.flamepunk.mechanics.counting import Faces
from rules.flamepunk.mechanics.pools import dice, dice_form, paying, spend, why_too_dear
from rules.flamepunk.mechanics.ranges import range_between, step
from rules.flamepunk.sheet import Band, Cover, Sheet
from rules.flamepunk.state import Fight, Fighter, UnrolledAction

STANDING_COST: Final = 1
_VAGUE_PURPOSE: Final = "change position"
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
        play.intent(who, f"{who} tries to {self.purpose(play.fight)} ({dice(self.dice)}).")
        if self.penalty:
            cost = f"Armour costs {who} {dice(self.penalty)} more."
            play.say(cost, who, tone=Tone.ASIDE, secret=play.fight.veils(who))

    def purpose(self, fight: Fight) -> str:
        if self.other is None:
            return "withdraw" if self.way is Way.WITHDRAW else _VAGUE_PURPOSE
        other = fight[self.other]
        words = f"{'close on' if self.way is Way.TOWARD else 'back away from'} {other}"
        return secret(words, _VAGUE_PURPOSE) if other.hidden else words


def why_not_move(view: Fight, who: Fighter) -> str:
    if who.status.prone:
        return f"{who} is prone, and must stand first."
    too_dear = why_too_dear(who, "Moving in this armour", mobility_penalty(who) + 1)
    return who.why_barred(Bar.MOVING) or too_dear


def move_form(ask: Form, view: Fight, who: Fighter) -> Move:
    way, other = _way_form(ask, view, who) if view.options.ranges else (Way.FREELY, None)
    penalty, terrain = mobility_penalty(who), view.options.terrain_defence
    if penalty:
        ask.note(f"Armour: {dice(penalty)} more, not rolled.")
    if terrain:
        ask.note(f"Terrain: your best {dice(terrain)} will be removed.")
    move = Move(
        dice=dice_form(ask, who, extra=penalty),
        hit_target=move_hit_target(who.sheet),
        defence=terrain,
        penalty=penalty,
        way=way,
        other=other,
    )
    cover = "" if who.status.cover is Cover.NONE else ", leaving cover if it works"
    ask.review(f"{who} tries to {move.purpose(view)}{cover}. {paying(who, move.dice + penalty)}")
    return move


def _way_form(ask: Form, view: Fight, who: Fighter) -> tuple[Way, int | None]:
    others = [_landmark(view, who, other) for other in view.others(who)]
    withdraw = Option("withdraw", "Withdraw from every opponent", None, "One band from each")
    options: list[Option[Any]] = [*others, withdraw]

    def phrase(typed: str) -> Option[Any] | None:
        """Reads "away", "toward Thug" and "away from Thug"."""
        words = re.fullmatch(r"(to|towards?|away(?: from)?)(?: (.+))?", fold(typed))
        if not words or any(fold(typed) == fold(other.label) for other in others):
            return None
        away = words[1].startswith("away")
        if not words[2]:
            return withdraw if away else None
        other = fill(
            lambda form: form.choice("target", "Whom", others),
            {"target": words[2]},
            roster=view.roster,
        ).result
        way = _ways(view, who, other)[away]
        label = f"{'Away from' if away else 'Toward'} {other.name}"
        return Option(f"{way.key} {other.key}", label, (way.value, other.id), barred=way.barred)

    chosen = ask.choice("target", "Move relative to", options, parse=phrase)
    if chosen is None:
        return Way.WITHDRAW, None
    if isinstance(chosen, tuple):
        return chosen
    return ask.choice("using", "Which way", _ways(view, who, chosen)), chosen.id


def _landmark(view: Fight, who: Fighter, other: Fighter) -> Option[Fighter]:
    band = range_between(view, who, other)
    return option_for(other, f"{band} range", f"{other} is Gone." if band is Band.GONE else "")


def _ways(view: Fight, who: Fighter, other: Fighter) -> list[Option[Way]]:
    adjacent = range_between(view, who, other) is Band.MELEE
    close = f"{other} is at Melee range already." if adjacent else ""
    return [Option("toward", "Toward", Way.TOWARD, barred=close), Option("away", "Away", Way.AWAY)]


class Arrival(Result):
    """Any success shifts one band and leaves cover behind. A failure shifts nothing."""

    tag = "arrival"
    actor: int
    move: Move
    faces: Faces

    def proceed(self, play: Play[Fight]) -> None:
        fight, move = play.fight, self.move
        who = fight[self.actor]
        # A bar may be secret. With its dice handed back, the move would be tried for ever.
        if not move.count(play, who, self.faces).hits or who.barred_by(Bar.MOVING):
            report_attempt(play, who, f"{who} fails to {move.purpose(fight)}.", success=False)
            return
        news = "gets into position"
        if move.other is not None:
            other = fight[move.other]
            step(fight, who, [other], -1 if move.way is Way.TOWARD else 1)
            words = f"is now at {range_between(fight, who, other)} range from {other}"
            news = secret(words, news) if other.hidden else words
        elif move.way is Way.WITHDRAW:
            step(fight, who, fight.opponents(who), 1)
            news = "withdraws one range band from every opponent"
        if who.status.cover is not Cover.NONE:
            who.status.cover, news = Cover.NONE, f"leaves cover and {news}"
        report_attempt(play, who, f"{who} {news}.", success=True)

    def amendment(self, ask: Form, view: Fight) -> Step:
        return self.model_copy(update={"move": self.move.as_ruled(ask)})


def why_not_stand(view: Fight, who: Fighter) -> str:
    return "" if who.status.prone else f"{who} is not prone."


def stand_form(ask: Form, view: Fight, who: Fighter) -> UnrolledAction:
    ask.review(f"{who} stands up. {paying(who, STANDING_COST)}")
    return stand


def stand(play: Play[Fight], who: Fighter) -> None:
    """FP-19: the end of a sweep."""
    spend(who, STANDING_COST)
    who.status.prone = False
    play.outcome(who, f"{who} stands up.")


def move_hit_target(sheet: Sheet) -> str:
    """FP-15."""
    return sheet.hit_targets.move or _BY_ATHLETICS[sheet.athletics]
