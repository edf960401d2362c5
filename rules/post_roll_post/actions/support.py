"""Skill Checks (PR-16), Utility (PR-17), and whatever the GM must rule on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from rules.core import (
    Consequence,
    Form,
    Option,
    Play,
    apply_consequence,
    counted,
    heal,
    signed,
    something_else_form,
    why_all_barred,
)
from rules.post_roll_post.actions.base import Action, CheckedAction, Offer, roll_amount
from rules.post_roll_post.actions.items import why_not_hand
from rules.post_roll_post.mechanics.checks import Check, check_form
from rules.post_roll_post.mechanics.inventory import things_of
from rules.post_roll_post.mechanics.menus import named_option, why_unreachable, within
from rules.post_roll_post.sheet import ARMS_LENGTH, Shielding, Trait
from rules.post_roll_post.state import Fight, Fighter


class SkillCheck(CheckedAction):
    kind: Literal["skill"] = "skill"

    def intent(self, fight: Fight) -> str:
        return f"pass a check of {self.check}"


def offer_skill_check(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    def form(ask: Form) -> SkillCheck:
        return SkillCheck(actor=who.id, check=check_form(ask, who))

    return Option("skill", "Skill Check", form, "A statistic and up to two skills")


class Heal(CheckedAction):
    """A healing Trait: its check, and on a success its dice."""

    kind: Literal["heal"] = "heal"
    trait: Trait

    def intent(self, fight: Fight) -> str:
        return f"heal {fight[self.targets[0]]} with {self.trait.name}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return why_unreachable(fight, who, fight[self.targets[0]], self.trait.range)

    def succeed(self, play: Play[Fight], who: Fighter, wild: str) -> None:
        patient = play.fight[self.targets[0]]
        healing = roll_amount(play, who, "Healing", self.trait.healing or "0")
        amount = f"up to {counted(healing, 'hit point')}"
        news = f"{who} heals {patient} with {self.trait.name} for {amount}{wild}."
        told = self.report(play, who, news, success=True, using=self.trait.name)
        heal(play, patient, healing, by=who, using=self.trait.name, told=told)


class Shield(Action):
    """Lends the item's Defend value to an adjacent ally. It ends when the lender next declares."""

    kind: Literal["shield"] = "shield"
    item: str

    def intent(self, fight: Fight) -> str:
        return f"shield {fight[self.targets[0]]} with {self.item}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return why_not_hand(fight, who, self.item, self.targets[0], ARMS_LENGTH)

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        ward = play.fight[self.targets[0]]
        who.status.shielding.append(Shielding(ward=ward.id, item=self.item))
        play.outcome(who, f"{who} shields {ward} with {self.item} until {who}'s next turn.")


class Proposal(Action):
    """Something in the player's own words, which waits for the GM's ruling."""

    may_roll = True

    kind: Literal["proposal"] = "proposal"
    check: Check | None
    """What the player suggests rolling, if anything."""

    def intent(self, fight: Fight) -> str:
        return _something_else(fight, self.targets)


class Stunt(CheckedAction):
    """A proposal that the GM has given a difficulty and a result."""

    kind: Literal["stunt"] = "stunt"
    consequence: Consequence

    def intent(self, fight: Fight) -> str:
        return _something_else(fight, self.targets)

    def succeed(self, play: Play[Fight], who: Fighter, wild: str) -> None:
        self.report(play, who, f"{self._attempt(play.fight, who)} works{wild}.", success=True)
        apply_consequence(play, self.consequence, who)

    def fail(self, play: Play[Fight], who: Fighter) -> None:
        self.report(play, who, f"{self._attempt(play.fight, who)} fails.", success=False)

    def _attempt(self, fight: Fight, who: Fighter) -> str:
        return f"{who}'s attempt" + "".join(f" on {fight[target]}" for target in self.targets)


def offer_utility(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    def healing(trait: Trait, ask: Form) -> Heal:
        worst_first = sorted([who, *view.allies(who)], key=view.ruleset.health)
        patient = ask.choice("target", "Whom", within(view, who, worst_first, trait.range))
        check = Check(skills=[trait.skill], statistic=trait.statistic)
        return Heal(actor=who.id, targets=[patient.id], trait=trait, check=check)

    def shield(item: str, wards: list[Option[Fighter]], ask: Form) -> Shield:
        return Shield(actor=who.id, targets=[ask.choice("target", "Whom", wards).id], item=item)

    def form(ask: Form) -> Action:
        wards = within(view, who, view.allies(who), ARMS_LENGTH)
        alone = why_all_barred(wards, "There is no ally to shield.")
        ways: list[Option[Callable[[Form], Action]]] = [
            named_option(
                trait.name, partial(healing, trait), f"Heals {trait.healing}", group="trait"
            )
            for trait in who.sheet.traits
            if trait.healing
        ]
        ways += [
            named_option(
                name, partial(shield, name, wards), f"{signed(item.defend)} to an ally", alone
            )
            for name, item in things_of(view, who).items()
            if item.defend
        ]
        ways.append(Option("other", "Other help", partial(_propose, view, who), "The GM rules"))
        return ask.choice("using", "How", ways)(ask)

    return Option("utility", "Utility", form, "Heal, shield or help someone")


def offer_something_else(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    form = partial(_propose, view, who)
    return Option("other", "Something else", form, "Describe it, and the GM rules")


def _propose(view: Fight, who: Fighter, ask: Form) -> Proposal:
    target = something_else_form(ask, view, who)
    rolls = ask.yes("roll", "Suggest what to roll?", default=False)
    check = check_form(ask.within("roll"), who) if rolls else None
    return Proposal(actor=who.id, targets=[] if target is None else [target], check=check)


def _something_else(fight: Fight, targets: list[int]) -> str:
    return "do something else" + "".join(f", involving {fight[target]}" for target in targets)
