"""Using a power in place of the turn's attack, from either track."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Final

from rules.aprpg.actions.casting import Casting
from rules.aprpg.actions.evasion import Strike
from rules.aprpg.actions.invoking import roll_check
from rules.aprpg.actions.marks import Evade, MarksStrike
from rules.aprpg.actions.rolling import MoveAfter
from rules.aprpg.mechanics.check import Band, Check, skill_form
from rules.aprpg.mechanics.reach import Footwork, after_moving
from rules.aprpg.mechanics.tracks import track_of
from rules.aprpg.odds import odds_of
from rules.aprpg.sheet import Attack, Range
from rules.aprpg.state import Fight, Fighter, Track
from rules.core import (
    Bar,
    Defence,
    Draft,
    Form,
    Modifier,
    Odds,
    Option,
    Play,
    Power,
    PowerLanding,
    PowerRange,
    PowerUse,
    Roll,
    Route,
    Step,
    Whom,
    pay_for,
    power_form,
    power_odds,
    power_option,
    power_tactic,
    route_form,
    usable_powers,
    walk,
    with_amounts_rolled,
)

_RANGES: Final = {PowerRange.TOUCH: Range.HAND, PowerRange.NEAR: Range.CLOSE}


@dataclass(frozen=True)
class PowerTurn:
    use: PowerUse
    skill: Modifier | None
    """What its user rolls, if they do."""
    before: Route = ()
    after: Route = ()

    def play_out(self, play: Play[Fight], who: Fighter) -> None:
        walk(play, who, self.before)
        deed: Step = PowerLanding(actor=who.id, use=self.use)
        if self.use.is_attack:
            for involved in (who.id, *self.use.targets):
                play.reveal(play.fight[involved])
            play.intent(who, f"{who} uses {self.use.aim(play.fight, who)}.")
            deed = PowerStrikes(actor=who.id, use=self.use)
        if self.skill:
            deed = CastingRoll(actor=who.id, use=self.use, skill=self.skill)
        moves = [MoveAfter(actor=who.id, route=self.after)] if self.after else []
        play.push(deed, *moves, MarksStrike(actor=who.id))

    def odds(self, view: Fight, who: Fighter) -> Odds | None:
        if not self.use.is_attack:
            return power_odds(view, self.use)
        mover, note = after_moving(who, self.before), "Before any Trait."
        if self.skill is None:
            # Its mean would count a strike that is half evaded as a whole one.
            odds = power_odds(view, self.use, partial(_not_evaded, view, who, self.use.power), note)
            return odds and replace(odds, means={})
        rolled = odds_of(view, mover, Casting(use=self.use), Check(skill=self.skill))
        return power_odds(view, self.use, lambda _: 1 - rolled.chances[str(Band.FAILURE)], note)


def power_options(footwork: Footwork) -> list[Option[str | Power]]:
    view, who, reach = footwork.view, footwork.who, partial(_can_bring_to_bear, footwork)
    every = (power_option(view, who, power, reach=reach) for power in usable_powers(view, who))
    return [Option(o.key, o.label, o.value, o.about, o.barred) for o in every]


def power_turn_form(ask: Form, footwork: Footwork, power: Power) -> PowerTurn:
    """The move is only as far as one target needs, or else comes afterwards."""
    view, who = footwork.view, footwork.who
    use = power_form(ask, view, who, power, partial(_can_bring_to_bear, footwork))
    rolls = use.is_attack and track_of(who) is Track.PLAYERS
    skill = skill_form(ask, who, power.skill) if rolls else None
    ask.rolls(dice=rolls)
    if power.whom is Whom.ONE and (before := _approach(footwork, power, view[use.targets[0]])):
        return PowerTurn(use, skill, before=before)
    if power.price > 1 or not footwork.steps:
        return PowerTurn(use, skill)
    after = route_form(ask, view, who, footwork.steps, name="to", label="Then move", default="stay")
    return PowerTurn(use, skill, after=after)


def tactical_power(footwork: Footwork, targets: list[Fighter]) -> Draft | None:
    reach = partial(_can_bring_to_bear, footwork)
    return power_tactic(footwork.view, footwork.who, targets, reach=reach)


def _approach(footwork: Footwork, power: Power, target: Fighter) -> Route | None:
    view = footwork.view
    if view.ruleset.power_rules.reaches(view, footwork.who, power.range, target):
        return ()
    if power.whom is not Whom.ONE or power.price > 1:
        return None
    return footwork.approach(_as_attack(power), target)


def _can_bring_to_bear(footwork: Footwork, power: Power, target: Fighter) -> bool:
    return _approach(footwork, power, target) is not None


def _as_attack(power: Power) -> Attack:
    return Attack(name=power.name, harm=0, range=_RANGES.get(power.range, Range.FAR))


def _may_evade(power: Power, target: Fighter) -> bool:
    """AP-1: the GM never rolls."""
    return track_of(target) is Track.PLAYERS and Defence.DODGE not in power.forbids


def _not_evaded(view: Fight, who: Fighter, power: Power, target: Fighter) -> Fraction:
    if not _may_evade(power, target) or target.barred_by(Bar.REACTING):
        return Fraction(1)
    strike = Strike(enemy=who.id, attack=_as_attack(power))
    evasion = odds_of(view, target, strike, Check(skill=target.sheet.every_skill["swift"]))
    return 1 - evasion.chances[str(Band.SUCCESS)]


class _Declared(Step):
    actor: int
    use: PowerUse

    def stale(self, fight: Fight) -> bool:
        return super().stale(fight) or bool(self.use.obstacle(fight, fight[self.actor]))

    def cancel(self, play: Play[Fight]) -> None:
        who = play.fight[self.actor]
        if who.fighting:
            play.outcome(who, f"{who} loses the chance to use {self.use.power.name}.", False)


class CastingRoll(_Declared, Roll):
    tag = "casting_roll"

    skill: Modifier

    def answer(self, play: Play[Fight], who: Fighter, answer: None) -> None:
        targets = [target.id for target in self.use.caught(play.fight, who)]
        pay_for(play, who, self.use.power)
        casting = Casting(use=self.use.model_copy(update={"targets": targets}))
        roll_check(play, who, casting, Check(skill=self.skill))


class PowerStrikes(_Declared):
    """An enemy's attack with a power needs no mark. It strikes at once, and is evaded as one is."""

    tag = "power_strikes"

    def proceed(self, play: Play[Fight]) -> None:
        who = play.fight[self.actor]
        targets = self.use.caught(play.fight, who)
        pay_for(play, who, self.use.power)
        power = with_amounts_rolled(play, who, self.use.power)
        strike = Strike(enemy=who.id, attack=_as_attack(power), power=power)
        for target in targets:
            if not _may_evade(power, target):
                strike.land_unopposed(play, target)
        play.push(*(Evade(actor=t.id, strike=strike) for t in targets if _may_evade(power, t)))
