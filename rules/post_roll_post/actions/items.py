"""Using, throwing and picking up items (PR-13), and reloading (PR-15)."""

from collections.abc import Sequence
from typing import Literal

from rules.core import (
    Form,
    Option,
    Play,
    counted,
    heal,
    in_reach,
    why_all_barred,
)
from rules.post_roll_post.actions.base import Action, CheckedAction, Offer
from rules.post_roll_post.actions.weapons import EITHER
from rules.post_roll_post.mechanics.checks import AIMING, Check, statistic_form
from rules.post_roll_post.mechanics.inventory import (
    ammunition,
    drop,
    give,
    holds,
    refill,
    reload_actions,
    take,
    things_of,
    weapons_of,
)
from rules.post_roll_post.mechanics.menus import named_option, why_unreachable, within
from rules.post_roll_post.sheet import ARMS_LENGTH, THROWING_RANGE, Gear
from rules.post_roll_post.state import Dropped, Fight, Fighter


def why_not_hand(fight: Fight, who: Fighter, item: str, target: int, feet: int) -> str:
    """Why `who` cannot bring this item to bear on someone."""
    if not holds(who, item):
        return f"{who} no longer has {item}."
    return why_unreachable(fight, who, fight[target], feet)


class Use(Action):
    """It reaches its user or an adjacent ally, needs no roll, and spends the item."""

    kind: Literal["use"] = "use"
    item: str

    def intent(self, fight: Fight) -> str:
        return f"use {self.item}{self._on(fight)}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return why_not_hand(fight, who, self.item, self.targets[0], ARMS_LENGTH)

    def foresee(self, fight: Fight, who: Fighter) -> None:
        take(fight, who, self.item)

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        healing = take(play.fight, who, self.item).healing
        heals = f", which heals up to {counted(healing, 'hit point')}" if healing else ""
        told = play.outcome(who, f"{who} uses {self.item}{self._on(play.fight)}{heals}.")
        heal(play, play.fight[self.targets[0]], healing, by=who, using=self.item, told=told)

    def _on(self, fight: Fight) -> str:
        return "" if self.targets == [self.actor] else f" on {fight[self.targets[0]]}"


def offer_use(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    items = [option for option in _items(view, who) if not _shield(option.value)]

    def form(ask: Form) -> Use:
        item = ask.choice("using", "Item", items)
        target = ask.choice(
            "target", "On", within(view, who, [who, *view.allies(who)], ARMS_LENGTH)
        )
        return Use(actor=who.id, targets=[target.id], item=item.name)

    barred = why_all_barred(items, f"{who} has no item to use.")
    return Option("use", "Use an item", form, "For you, or an ally up to 5 ft away", barred)


class Throw(CheckedAction):
    """To someone within 25 ft, against the plain scores. A miss lands at their feet."""

    kind: Literal["throw"] = "throw"
    item: str

    def intent(self, fight: Fight) -> str:
        return f"throw {self.item} to {fight[self.targets[0]]}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return why_not_hand(fight, who, self.item, self.targets[0], THROWING_RANGE)

    def foresee(self, fight: Fight, who: Fighter) -> None:
        take(fight, who, self.item)

    def succeed(self, play: Play[Fight], who: Fighter, wild: str) -> None:
        catcher = play.fight[self.targets[0]]
        give(catcher, take(play.fight, who, self.item))
        news = f"{who} throws {self.item}, and {catcher} catches it{wild}."
        self.report(play, who, news, success=True, using=self.item)

    def fail(self, play: Play[Fight], who: Fighter) -> None:
        catcher = play.fight[self.targets[0]]
        drop(play.fight, who, self.item, near=catcher)
        news = f"{who} throws {self.item} to {catcher}, but it hits the ground."
        self.report(play, who, news, success=False, using=self.item)


def offer_throw(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    items = _items(view, who)
    others = view.allies(who) + view.opponents(who) if items else []
    catchers = within(view, who, others, THROWING_RANGE)

    def form(ask: Form) -> Throw:
        item, catcher = ask.choice("using", "Item", items), ask.choice("target", "To", catchers)
        check = Check(skills=[AIMING], statistic=statistic_form(ask, who, EITHER))
        return Throw(actor=who.id, targets=[catcher.id], item=item.name, check=check)

    barred = why_all_barred(items, f"{who} has no item to throw.")
    barred = barred or why_all_barred(catchers, "There is nobody to throw it to.")
    return Option("throw", "Throw an item", form, "For someone within 25 ft to catch", barred)


class PickUp(Action):
    kind: Literal["pick_up"] = "pick_up"
    item: str

    def intent(self, fight: Fight) -> str:
        return f"pick up {self.item}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        return "" if self._near(fight, who) else f"{self.item} does not lie within 5 ft."

    def foresee(self, fight: Fight, who: Fighter) -> None:
        dropped = self._near(fight, who)[0]
        fight.state.ground.remove(dropped)
        give(who, dropped.thing)

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        self.foresee(play.fight, who)
        play.outcome(who, f"{who} picks up {self.item}.")

    def _near(self, fight: Fight, who: Fighter) -> list[Dropped]:
        lying = (dropped for dropped in fight.state.ground if dropped.thing.name == self.item)
        return [dropped for dropped in lying if in_reach(fight, who.square, dropped.square, 1)]


def offer_pick_up(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    names = dict.fromkeys(dropped.thing.name for dropped in view.state.ground)
    actions = (PickUp(actor=who.id, item=name) for name in names)
    options = [named_option(a.item, a, barred=a.obstacle(view, who)) for a in actions]
    barred = why_all_barred(options, "Nothing lies on the ground.")
    return Option(
        "pick-up", "Pick up", lambda ask: ask.choice("using", "Item", options), "", barred
    )


class Reload(Action):
    """One action's work on a reload. A slow one may be spread over several turns."""

    kind: Literal["reload"] = "reload"
    weapon: str

    def intent(self, fight: Fight) -> str:
        return f"reload {self.weapon}"

    def obstacle(self, fight: Fight, who: Fighter) -> str:
        weapon = weapons_of(who).get(self.weapon)
        if weapon is None or not weapon.shots:
            return f"{who} has no {self.weapon} to reload."
        if who.status.loaded.get(self.weapon) == weapon.shots:
            return f"{self.weapon} is fully loaded."
        return (
            "" if who.status.spare.get(self.weapon) else f"{self.weapon} has no spare ammunition."
        )

    def foresee(self, fight: Fight, who: Fighter) -> None:
        weapon, reloading = weapons_of(who)[self.weapon], who.status.reloading
        reloading[self.weapon] = reloading.get(self.weapon, 0) + 1
        if reloading[self.weapon] >= reload_actions(who, weapon):
            refill(who, weapon)

    def perform(self, play: Play[Fight], who: Fighter) -> None:
        self.foresee(play.fight, who)
        verb = "is still reloading" if self.weapon in who.status.reloading else "reloads"
        play.outcome(who, f"{who} {verb} {self.weapon}.")


def offer_reload(view: Fight, who: Fighter, earlier: Sequence[Action]) -> Offer:
    options = []
    for name, weapon in weapons_of(who).items():
        if weapon.shots:
            reload = Reload(actor=who.id, weapon=name)
            to_go = max(reload_actions(who, weapon) - who.status.reloading.get(name, 0), 1)
            detail = f"Loaded {ammunition(who, weapon)}; takes {counted(to_go, 'action')}"
            options.append(named_option(name, reload, detail, reload.obstacle(view, who)))
    barred = why_all_barred(options, f"{who} has no weapon that takes ammunition.")
    return Option(
        "reload", "Reload", lambda ask: ask.choice("using", "Weapon", options), "", barred
    )


def _items(view: Fight, who: Fighter) -> list[Option[Gear]]:
    """What is carried, less what is only a weapon."""
    only_weapons = weapons_of(who).keys() - {item.name for item in who.sheet.items}
    items = (item for name, item in things_of(view, who).items() if name not in only_weapons)
    return [
        named_option(i.name, i, f"{i.count} left" + (f", heals {i.healing}" if i.healing else ""))
        for i in sorted(items, key=lambda item: -item.healing)
    ]


def _shield(item: Gear) -> bool:
    """Using one up would only waste it."""
    return bool(item.defend and not item.healing)
