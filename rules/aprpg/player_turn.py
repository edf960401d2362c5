"""AP-4: a move and one attack, or two moves."""

from dataclasses import dataclass
from typing import Final

from rules.aprpg.actions import AttackRoll, AttemptRuling, MoveAfter
from rules.aprpg.attempt import Attempt
from rules.aprpg.check import Check, skill_form
from rules.aprpg.exchange import Exchange, retaliation
from rules.aprpg.marks import MarksStrike
from rules.aprpg.odds import odds_of
from rules.aprpg.reach import Footwork, after_moving, reaches, whereabouts
from rules.aprpg.sheet import Attack, Fight, Fighter, Track, key_for
from rules.aprpg.tracks import TrackTurn
from rules.core import (
    Draft,
    FieldKind,
    Form,
    Odds,
    Option,
    Play,
    Route,
    Step,
    Style,
    counted,
    listed,
    most_targets,
    option_for,
    route_form,
    something_else_form,
    targets_form,
    walk,
    why_all_barred,
    why_too_many,
)

BASE_MOVEMENT: Final = 6


def movement(who: Fighter) -> int:
    return BASE_MOVEMENT + who.sheet.swift


@dataclass(frozen=True)
class Declaration:
    action: str
    deed: AttackRoll | AttemptRuling | None = None
    before: Route = ()
    after: Route = ()
    gives_way_to: int | None = None


class PlayerTurn(TrackTurn):
    tag = "player_turn"
    track = Track.PLAYERS

    def form(self, ask: Form, view: Fight, who: Fighter) -> Declaration:
        footwork, twice = Footwork(view, who, movement(who)), 2 * movement(who)
        in_reach = any(map(footwork.can_attack, view.others(who)))
        far = f"Up to {twice} squares, with no attack" if view.board else "Say where in your post"
        actions = [
            Option("attack", "Attack", "attack", barred="" if in_reach else _NOBODY_IN_REACH),
            Option("move", "Move twice", "move", far),
            Option("other", "Something else", "other", "2d6 + a skill, in place of the attack"),
            self.give_way_option(view, who),
            Option("wait", "Do nothing", "wait"),
        ]
        if who.status.carried:
            ask.note(f"You carry +{who.status.carried} to your next roll.")
        match action := ask.choice("action", "What do you do?", actions):
            case "attack":
                return _attack_form(ask, footwork)
            case "move":
                return Declaration(action, before=route_form(ask, view, who, twice))
            case "other":
                return _attempt_form(ask, view, who)
            case "later":
                return Declaration(action, gives_way_to=self.give_way_form(ask, view, who))
        return Declaration(action)

    def answer(self, play: Play[Fight], who: Fighter, answer: Declaration) -> None:
        if answer.gives_way_to:
            self.give_way(play, who, play.fight[answer.gives_way_to])
            return
        self.use_slot(play, who)
        walk(play, who, answer.before)
        _announce(play, who, answer)
        steps: list[Step] = [answer.deed] if answer.deed else []
        steps += [MoveAfter(actor=who.id, route=answer.after)] if answer.after else []
        play.push(*steps, MarksStrike(actor=who.id))

    def uses_turn(self, answer: Declaration) -> bool:
        return answer.action != "later"

    def tactic(self, view: Fight, who: Fighter, targets: list[Fighter], style: Style) -> Draft:
        """All-out uses the most harmful attack; cautious, the one that draws the least back."""
        footwork = Footwork(view, who, movement(who))
        target = next(filter(footwork.can_attack, targets), None)
        if target is None:
            closing = {"action": "move", "target": f"toward:{targets[0].key}"}
            return closing if view.board else self.default(view, who)
        draft = {"action": "attack", "target": target.key}
        if style is Style.CAUTIOUS:
            risks = {
                key_for(attack.name): _harm_back(view, after_moving(who, route), target)
                for attack in who.sheet.every_attack
                if attack.harm and (route := footwork.approach(attack, target)) is not None
            }
            draft |= {"using": min(risks, key=risks.__getitem__)} if risks else {}
        return draft

    def odds(self, view: Fight, who: Fighter, answer: Declaration) -> Odds | None:
        deed = answer.deed
        if isinstance(deed, AttackRoll):
            mover = after_moving(who, answer.before)
            return odds_of(view, mover, deed.exchange, Check(skill=deed.skill))
        if isinstance(deed, AttemptRuling):
            skill = who.sheet.every_skill[key_for(deed.skill)]
            return odds_of(view, who, Attempt(), Check(skill=skill))
        return None


_NOBODY_IN_REACH: Final = "Nobody is within reach of your attacks this turn. Move closer first."


def _attack_form(ask: Form, footwork: Footwork) -> Declaration:
    view, who = footwork.view, footwork.who
    targets = _targets_form(ask, footwork)
    attack = _weapon_form(ask, footwork, targets)
    skill = skill_form(ask, who, attack.skill)
    before, after = _footwork_form(ask, footwork, attack, targets)
    mover, first = after_moving(who, before), targets[0]
    if len(targets) == 1:
        targets = [first, *_more_targets_form(ask, view, mover, attack, first)]
    if not first.veil:
        ask.note(f"On 9 or less you take {_harm_back(view, mover, first)} Harm from {first}.")
    exchange = Exchange(attack=attack, targets=[target.id for target in targets])
    roll = AttackRoll(actor=who.id, exchange=exchange, skill=skill)
    return Declaration("attack", roll, before, after)


def _why_not(footwork: Footwork, attack: Attack, targets: list[Fighter]) -> str:
    if crowded := why_too_many(footwork.who, attack.name, attack.targets, len(targets)):
        return crowded
    if footwork.approach(attack, *targets) is None:
        return f"{attack.name} cannot reach {listed(targets)} this turn."
    return ""


def _targets_form(ask: Form, footwork: Footwork) -> list[Fighter]:
    view, who = footwork.view, footwork.who
    widest_first = sorted(who.sheet.every_attack, key=lambda attack: -attack.targets)

    def why_not(group: list[Fighter]) -> str:
        return why_all_barred(_why_not(footwork, attack, group) for attack in widest_first)

    options = [
        option_for(
            other,
            whereabouts(view, who, other),
            "" if footwork.can_attack(other) else f"{other} is out of your reach this turn.",
        )
        for other in view.others(who)
    ]
    most = most_targets(who, widest_first[0].targets)
    return targets_form(ask, "Attack whom?", options, most=most, why_not=why_not)


def _weapon_form(ask: Form, footwork: Footwork, targets: list[Fighter]) -> Attack:
    options = [
        Option(key_for(a.name), a.name, a, str(a), _why_not(footwork, a, targets))
        for a in footwork.who.sheet.every_attack
    ]
    best = next(option for option in options if not option.barred)
    return ask.choice("using", "With", options, default=best.key)


def _footwork_form(
    ask: Form, footwork: Footwork, attack: Attack, targets: list[Fighter]
) -> tuple[Route, Route]:
    """The move before the attack and the move after it, of which there is only ever one."""
    view, who = footwork.view, footwork.who
    if view.board is None:
        return (), ()
    needed = footwork.approach(attack, *targets) or ()
    too_far = f"{attack.name} cannot reach {listed(targets)} from here, so move first."
    timings = [
        Option("auto", "Only as far as needed", "auto", f"To {needed[-1]}" if needed else "Stay"),
        Option("before", "Move, then attack", "before"),
        Option("after", "Attack, then move", "after", barred=too_far if needed else ""),
    ]
    match ask.choice("move", "Movement", timings, default="auto"):
        case "before":
            routes = footwork.approaches(attack, *targets)
            squares = [_vantage(view, who, route, targets[0]) for route in routes]
            return ask.choice("from", "Attack from", squares, kind=FieldKind.SQUARE), ()
        case "after":
            return (), route_form(ask, view, who, footwork.steps, name="to")
    return needed, ()


def _vantage(view: Fight, who: Fighter, route: Route, target: Fighter) -> Option[Route]:
    mover = after_moving(who, route)
    risk = "" if target.veil else f", risking {_harm_back(view, mover, target)} Harm"
    square = str(mover.square)
    return Option(square, square, route, counted(len(route), "square") + risk)


def _more_targets_form(
    ask: Form, view: Fight, who: Fighter, attack: Attack, first: Fighter
) -> list[Fighter]:
    """AP-14: further targets share the one roll."""
    more = most_targets(who, attack.targets) - 1
    if not more:
        return []
    options = [
        option_for(
            other, barred="" if reaches(view, who, attack, other) else f"{other} is out of reach."
        )
        for other in view.others(who)
        if other.id != first.id
    ]
    return ask.subset("also", "Also hit", options, most=more, default="")


def _attempt_form(ask: Form, view: Fight, who: Fighter) -> Declaration:
    target = something_else_form(ask, view, who)
    ruling = AttemptRuling(actor=who.id, target=target, skill=skill_form(ask, who).name)
    route = route_form(ask, view, who, movement(who), name="to", label="Move", default="stay")
    if route and ask.yes("afterwards", "Move afterwards", default=False):
        return Declaration("other", ruling, after=route)
    return Declaration("other", ruling, before=route)


def _harm_back(view: Fight, who: Fighter, target: Fighter) -> int:
    answer = retaliation(view, target, who)
    return answer.harm if answer else 0


def _announce(play: Play[Fight], who: Fighter, declared: Declaration) -> None:
    fight, deed = play.fight, declared.deed
    if isinstance(deed, AttackRoll):
        for involved in (who.id, *deed.exchange.targets):
            play.reveal(fight[involved])
        play.say(f"{deed.exchange.label(fight, who)}, using {deed.skill.name}.")
    elif isinstance(deed, AttemptRuling):
        play.reveal(who)
        play.say(f"{Attempt(target=deed.target).label(fight, who)}, using {deed.skill}.")
    elif declared.action == "move":
        play.outcome(who, f"{who} spends the turn moving.")
    else:
        play.outcome(who, f"{who} does nothing.")
