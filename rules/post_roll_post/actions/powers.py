"""Using a power as one or two of the turn's actions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from rules.core import (
    Defence,
    Form,
    Option,
    Play,
    Power,
    PowerLanding,
    PowerUse,
    land_power_attack,
    pay_for,
    power_form,
    power_option,
    usable_powers,
)
from rules.post_roll_post.actions.attack import Aimed
from rules.post_roll_post.actions.base import Action, Offer
from rules.post_roll_post.mechanics.checks import AIMING, Check, Grade, statistic_form
from rules.post_roll_post.mechanics.guard import Guard, destroy, guard_of
from rules.post_roll_post.sheet import Statistic
from rules.post_roll_post.state import Fight, Fighter


class _WithPower(Action):
    use: PowerUse

    @property
    def price(self) -> int:
        return self.use.power.price

    def intent(self, fight: Fight) -> str:
        return f"use {self.use.aim(fight, fight[self.actor])}"

    def in_review(self, fight: Fight) -> str:
        return f"use {self.use.in_review(fight, fight[self.actor])}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        why = self.use.obstacle(fight, who)
        return why and fight.private(who, why, "It is no longer possible.")


class UsePower(_WithPower):
    kind: Literal["power"] = "power"

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        play.push(PowerLanding(actor=who.id, use=self.use))


class PowerAttack(_WithPower, Aimed):
    kind: Literal["power_attack"] = "power_attack"

    def reached(self, fight: Fight, who: Fighter) -> list[Fighter]:
        return self.use.caught(fight, who)

    def guard(self, fight: Fight, who: Fighter, target: Fighter) -> Guard:
        """Defend and shielding are blocks."""
        guard, forbids = guard_of(fight, target, who), self.use.power.forbids
        guard = replace(guard, dodge=None) if Defence.DODGE in forbids else guard
        return replace(guard, defence=None) if Defence.BLOCK in forbids else guard

    def land(self, play: Play[Fight], who: Fighter, total: int) -> None:
        """A Wild Success costs a guard what it would against a weapon."""
        fight = play.fight
        guards = {target.id: self.guard(fight, who, target) for target in self.reached(fight, who)}
        grades = {
            id: self.scores_against(fight, guard).grade(total) for id, guard in guards.items()
        }
        pay_for(play, who, self.use.power)
        hits = {id: grade is not Grade.FAILURE for id, grade in grades.items()}

        def harm(target: Fighter, amount: int) -> int:
            return guards[target.id].damage(grades[target.id], amount)

        land_power_attack(play, who, self.use.power, hits, harm)
        for id, guard in guards.items():
            if grades[id] is Grade.WILD and guard.defence and guard.defence.item:
                holder, item = guard.defence.holder, guard.defence.item
                destroy(fight, holder, item)
                play.say(f"The Wild Success destroys {holder}'s {item}.", holder)


def power_offers(
    view: Fight, who: Fighter, earlier: Sequence[Action], left: int
) -> dict[str, Callable[[], Offer]]:
    """`left` is how many actions the turn still has."""

    def offer(power: Power) -> Offer:
        option = power_option(view, who, power, why_not_now(power, earlier, left))
        form = partial(_power_form, view=view, who=who, power=power)
        return Option(option.key, option.label, form, option.about, option.barred)

    return {power.key: partial(offer, power) for power in usable_powers(view, who)}


def why_not_now(power: Power, earlier: Sequence[Action], left: int) -> str:
    if any(isinstance(done, _WithPower) and done.use.power.key == power.key for done in earlier):
        return f"{power.name} can be used once a turn."
    return f"{power.name} takes {power.price} actions." if power.price > left else ""


def _power_form(ask: Form, view: Fight, who: Fighter, power: Power) -> UsePower | PowerAttack:
    ask.feature("target")
    use = power_form(ask, view, who, power)
    if not use.is_attack:
        return UsePower(actor=who.id, targets=use.targets, use=use)
    skills = [AIMING, power.skill] if power.skill else [AIMING]
    check = Check(skills=skills, statistic=statistic_form(ask, who, list(Statistic)))
    return PowerAttack(actor=who.id, targets=use.targets, use=use, check=check)
