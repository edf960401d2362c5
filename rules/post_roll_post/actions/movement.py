"""Move, Defend, Dodge and Writhe."""

from collections.abc import Sequence
from typing import Final, Literal

from rules.core import (
    DIRECTIONS,
    FEET_PER_SQUARE,
    Bar,
    Form,
    Model,
    Option,
    Play,
    Route,
    follow_route,
    relative_key,
    route_form,
    signed,
)
from rules.post_roll_post.actions.base import Action, CheckedAction, Offer
from rules.post_roll_post.mechanics.checks import (
    SNEAKING,
    SURVIVAL,
    Check,
    Scores,
    challenge_scores,
)
from rules.post_roll_post.mechanics.guard import BARE_DEFEND
from rules.post_roll_post.mechanics.inventory import holds, things_of
from rules.post_roll_post.mechanics.menus import named_option
from rules.post_roll_post.sheet import Environment
from rules.post_roll_post.state import Fight, Fighter, speed_of

WHERE: Final = {
    Environment.LAND: "on land",
    Environment.WATER: "in the water",
    Environment.AIR: "in the air",
}
_GAITS: Final = {Environment.LAND: "walks", Environment.WATER: "swims", Environment.AIR: "flies"}
_COMPASS: Final = (*DIRECTIONS, "up", "down")


def why_held(who: Fighter) -> str:
    """PR-18: the bound cannot move or dodge."""
    bound = who.status.bound is not None
    return f"{who} is bound, and cannot move or dodge without writhing free." if bound else ""


def _why_stuck(who: Fighter) -> str:
    return why_held(who) or who.why_barred(Bar.MOVING)


class Heading(Model):
    """Where a Move goes when there is no map."""

    words: str
    landmark: int | None
    feet: int

    def told(self, fight: Fight) -> str:
        landmark = "" if self.landmark is None else f" {fight[self.landmark]}"
        return f"{self.feet} ft {self.words}{landmark}"


class Move(Action):
    """PR-14: each one goes as far as the mover can walk, swim or fly where they are."""

    kind: Literal["move"] = "move"
    route: Route = ()
    heading: Heading | None = None
    ends_in: Environment

    def intent(self, fight: Fight) -> str:
        if self.heading:
            return f"move {self.heading.told(fight)}"
        return f"move to {self.route[-1]}" if self.route else "shift their footing"

    def in_review(self, fight: Fight) -> str:
        feet = len(self.route) * FEET_PER_SQUARE
        words = f"move {feet} ft to {self.route[-1]}" if self.route else self.intent(fight)
        same = self.ends_in is fight[self.actor].status.environment
        return words if same else f"{words} and be {WHERE[self.ends_in]}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        board = fight.board
        off_the_map = board and not all(map(board.holds, self.route))
        if off_the_map or bool(board) == bool(self.heading):
            return "The map has changed."
        feet = self.heading.feet if self.heading else len(self.route) * FEET_PER_SQUARE
        too_far = f"That is too far to go {WHERE[who.status.environment]}."
        return _why_stuck(who) or (too_far if feet > speed_of(who) else "")

    def foresee(self, fight: Fight, who: Fighter) -> None:
        who.square = self.route[-1] if self.route else who.square
        who.status.environment = self.ends_in

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        gait, origin = _GAITS[who.status.environment], who.square
        moved = follow_route(play.fight, who, self.route)
        if self.heading:
            text = f"{who} {gait} {self.heading.told(play.fight)}"
        elif moved:
            text = f"{who} {gait} {moved * FEET_PER_SQUARE} ft, from {origin} to {who.square}"
        else:
            text = f"{who} stays at {who.square}"
        if moved < len(self.route):
            text += ": the way is blocked"
        elif self.ends_in is not who.status.environment:
            who.status.environment = self.ends_in
            text += f", and is now {WHERE[self.ends_in]}"
        said = play.outcome(who, f"{text}.")
        if moved < len(self.route):
            play.discovery(said)


def offer_move(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    speed, here = speed_of(who), who.status.environment

    def form(ask: Form) -> Move:
        route = route_form(ask, view, who, speed // FEET_PER_SQUARE)
        heading = None if view.board else _heading_form(ask, view, who)
        places = [
            Option(place, WHERE[place].capitalize(), place, f"Speed {who.sheet.speed(place)} ft")
            for place in Environment
            if who.sheet.speed(place)
        ]
        ends_in = ask.choice("using", "End the move", places, default=here)
        return Move(actor=who.id, route=route, heading=heading, ends_in=ends_in)

    stuck = f"{who} is too slow to move {WHERE[here]}." if speed < FEET_PER_SQUARE else ""
    return Option("move", "Move", form, f"Up to {speed} ft {WHERE[here]}", _why_stuck(who) or stuck)


def _heading_form(ask: Form, view: Fight, who: Fighter) -> Heading:
    ways: list[Option[tuple[str, int | None]]] = [
        Option(f"{key}:{other.key}", f"{words.capitalize()} {other.name}", (words, other.id))
        for key, words in (("toward", "toward"), ("away", "away from"))
        for other in view.others(who)
    ]
    ways += [Option(point, point.capitalize(), (point, None)) for point in _COMPASS]
    by_key: dict[str | None, Option[tuple[str, int | None]]] = {way.key: way for way in ways}
    words, landmark = ask.choice(
        "target", "Which way", ways, parse=lambda typed: by_key.get(relative_key(typed, view, who))
    )
    speed = speed_of(who)
    why = f"One Move covers up to your speed {WHERE[who.status.environment]}."
    feet = ask.number("amount", "How many feet", 1, speed, default=speed, why=why)
    return Heading(words=words, landmark=landmark, feet=feet)


class Defend(Action):
    """PR-10. `mechanics/guard.py` has what it does to an attack."""

    kind: Literal["defend"] = "defend"
    item: str | None

    def intent(self, fight: Fight) -> str:
        return f"defend with {self.item}" if self.item else "defend bare-handed"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        gone = self.item and not holds(who, self.item)
        return f"{who} no longer has {self.item}." if gone else ""

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        who.status.defending, who.status.defending_with = True, self.item
        how = f"with {self.item}" if self.item else "bare-handed"
        play.outcome(who, f"{who} defends {how} until their next turn.")


def offer_defend(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    items = sorted(things_of(view, who).values(), key=lambda item: -item.defend)
    options: list[Option[str | None]] = [
        named_option(item.name, item.name, f"{signed(item.defend)}; a Wild Success destroys it")
        for item in items
        if item.defend
    ]
    risk = f"{signed(BARE_DEFEND)}; a Wild Success deals 1.5 × damage"
    options.append(Option("bare", "Bare hands", None, risk))

    def form(ask: Form) -> Defend:
        item = ask.choice("using", "With", options, default=options[0].key)
        return Defend(actor=who.id, item=item)

    again = any(isinstance(action, Defend) for action in earlier)
    detail = "Twice does not stack" if again else f"{options[0].label}: {options[0].detail}"
    return Option("defend", "Defend", form, detail)


class Dodge(Action):
    """PR-11. `mechanics/guard.py` has what it does to an attack."""

    kind: Literal["dodge"] = "dodge"

    def intent(self, fight: Fight) -> str:
        return "dodge"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return why_held(who)

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        who.status.dodging = True
        play.outcome(who, f"{who} dodges until their next turn.")


def offer_dodge(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    bonus = signed(who.sheet.dexterity + speed_of(who))
    detail = f"{bonus} less the attacker's speed; a Wild Success deals 2 × damage"
    if any(isinstance(action, Dodge) for action in earlier):
        detail = "Twice does not stack"
    return Option("dodge", "Dodge", lambda ask: Dodge(actor=who.id), detail, why_held(who))


class Writhe(CheckedAction):
    """PR-18: Sneaking + Survival, against scores raised by the binding's difficulty."""

    kind: Literal["writhe"] = "writhe"
    check: Check = Check(skills=[SNEAKING, SURVIVAL])

    def intent(self, fight: Fight) -> str:
        return "writhe free"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return f"{who} is not bound." if who.status.bound is None else ""

    def scores(self, fight: Fight, who: Fighter) -> Scores:
        return challenge_scores(fight.options, (who.status.bound or 0) + self.harder_by)

    def foresee(self, fight: Fight, who: Fighter) -> None:
        """A Move may be staked on getting free, and is lost otherwise."""
        who.status.bound = None

    def succeed(self, play: Play[Fight], who: Fighter, wild: str) -> None:
        who.status.bound = None
        super().succeed(play, who, wild)


def offer_writhe(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    writhe = Writhe(actor=who.id)
    barred = "" if writhe in earlier else writhe.obstacle(view, who)
    return Option("writhe", "Writhe", lambda ask: writhe, f"{writhe.check} to get free", barred)
