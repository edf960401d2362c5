"""AP-9: an enemy moves and marks one target. It deals no Harm on its own turn."""

from dataclasses import dataclass

from rules.aprpg.actions import EnemyRuling
from rules.aprpg.marks import MarksStrike, mark_news
from rules.aprpg.reach import Footwork, whereabouts
from rules.aprpg.sheet import Fight, Fighter, Mark, Track
from rules.aprpg.tracks import TrackTurn
from rules.core import (
    Draft,
    Form,
    Option,
    Play,
    Route,
    Style,
    option_for,
    route_form,
    something_else_form,
    walk,
)


@dataclass(frozen=True)
class Intent:
    action: str
    target: int | None = None
    route: Route = ()


class EnemyTurn(TrackTurn):
    tag = "enemy_turn"
    track = Track.ENEMIES

    def form(self, ask: Form, view: Fight, who: Fighter) -> Intent:
        nobody = "" if view.others(who) else "There is nobody to mark."
        when = "Always secret while unseen" if who.hidden else "It strikes after their next turn"
        actions = [
            Option("attack", "Mark a target", "attack", when, nobody),
            Option("secret", "Secretly mark a target", "secret", "Players are not told", nobody),
            Option("move", "Move, and mark nobody", "move", "Drops any mark"),
            Option("other", "Something else", "other"),
            self.give_way_option(view, who),
            Option("wait", "Do nothing", "wait", "Keeps any mark"),
        ]
        speed = who.sheet.speed
        match action := ask.choice("action", "What does it do?", actions):
            case "attack" | "secret":
                others = [option_for(o, whereabouts(view, who, o)) for o in view.others(who)]
                target = ask.choice("target", "Mark whom?", others)
                usual = _closing_move(view, who, target)
                route = route_form(ask, view, who, speed, name="to", label="Move", default=usual)
                return Intent(action, target.id, route)
            case "move":
                return Intent(action, route=route_form(ask, view, who, speed))
            case "other":
                subject = something_else_form(ask, view, who)
                route = route_form(ask, view, who, speed, name="to", label="Move", default="stay")
                return Intent(action, subject, route)
            case "later":
                return Intent(action, self.give_way_form(ask, view, who))
        return Intent(action)

    def answer(self, play: Play[Fight], who: Fighter, answer: Intent) -> None:
        action, target = answer.action, answer.target
        if action == "later" and target:
            self.give_way(play, who, play.fight[target])
            return
        self.use_slot(play, who)
        walk(play, who, answer.route)
        # Enemies of different sides can mark each other.
        play.push(MarksStrike(actor=who.id))
        if action == "other":
            play.push(EnemyRuling(actor=who.id, target=target))
            return
        if action != "wait":
            in_secret = action == "secret" or who.hidden
            who.status.mark = Mark(target=target, secret=in_secret) if target else None
        play.outcome(who, mark_news(play.fight, who))

    def uses_turn(self, answer: Intent) -> bool:
        return answer.action != "later"

    def tactic(self, view: Fight, who: Fighter, targets: list[Fighter], style: Style) -> Draft:
        """It marks the most wanted that it can get in reach of. If cautious, in secret."""
        footwork = Footwork(view, who, who.sheet.speed)
        target = next(filter(footwork.can_attack, targets), targets[0])
        return {"action": "secret" if style is Style.CAUTIOUS else "attack", "target": target.key}


def _closing_move(view: Fight, who: Fighter, target: Fighter) -> str:
    """No further than it takes to bring the most harmful attack it can to bear."""
    footwork = Footwork(view, who, who.sheet.speed)
    for attack in who.sheet.every_attack:
        if (route := footwork.approach(attack, target)) is not None:
            return route[-1] if route else "stay"
    return f"toward:{target.key}"
