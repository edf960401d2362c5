"""Making, changing and removing a sheet's powers. Each edit returns a new sheet, or refuses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, Final

from rules.core.files.coercion import validated
from rules.core.forms.power_boxes import PowerBox, with_values
from rules.core.forms.power_pages import PowerPage, first_page, power_pages, starting_powers
from rules.core.forms.sheet_edits import Answers, Edited, ItemList, item_key
from rules.core.forms.sheet_pages import item_lists
from rules.core.model.base import Item
from rules.core.powers.power import MOST_POWERS, Power
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal

NEW_POWER: Final = "powers."
"""The place of one that is yet to be added to the sheet's own."""


def takes_powers(sheet: Any) -> bool:
    return "powers" in type(sheet).model_fields


@dataclass(frozen=True)
class PowerPlace:
    """Where a power is, or is to go: among a sheet's own, or on one of its weapons."""

    ruleset: AnyRuleset
    items: ItemList
    item_key: str

    @classmethod
    def at(cls, ruleset: AnyRuleset, sheet: Any, key: str) -> "PowerPlace":
        name, _, item = key.partition(".")
        return cls(ruleset, ItemList.of(sheet, name, ()), item)

    @classmethod
    def every(cls, ruleset: AnyRuleset, sheet: Any) -> list["PowerPlace"]:
        """The sheet's own powers, then its weapons, with a power or without."""
        armed = (s.name for s in item_lists(type(sheet)) if "on_hit" in s.entry.kind.model_fields)
        lists = (ItemList.of(sheet, name, ()) for name in ("powers", *armed))
        return [cls(ruleset, items, key) for items in lists for key in items.items]

    @property
    def key(self) -> str:
        return f"{self.items.spec.name}.{self.item_key}"

    @property
    def on_weapon(self) -> bool:
        return self.items.spec.entry.kind is not Power

    @property
    def weapon(self) -> Item | None:
        return self.items.item(self.item_key) if self.on_weapon else None

    @property
    def held(self) -> Power | None:
        item: Any = self.items.item(self.item_key) if self.item_key else None
        power: Power | None = item.on_hit if self.on_weapon else item
        return power

    @property
    def power(self) -> Power:
        if self.held is None:
            raise Refusal("That power is no longer there, so nothing was changed.")
        return self.held

    @property
    def presets(self) -> dict[str, Power]:
        return starting_powers(self.ruleset, on_weapon=self.on_weapon)

    @property
    def pages(self) -> list[list[PowerPage]]:
        return power_pages(self.ruleset, self.power, on_weapon=self.on_weapon)

    def page(self, key: str) -> PowerPage:
        for page in chain(*self.pages):
            if page.key == key:
                return page
        raise Refusal(f"{self.power.name} has changed since. Open it again from Powers.")

    def starting(self, preset: str) -> tuple[Power, list[PowerBox]]:
        """That preset under a name that is free, and what to ask about it."""
        if self.held:
            raise Refusal(f"{self.held.name} is there already. Change or remove that first.")
        if not self.on_weapon and len(self.items.items) >= MOST_POWERS:
            raise Refusal(f"A sheet holds {MOST_POWERS} powers. Remove one first.")
        if (power := self.presets.get(preset)) is None:
            raise Refusal("Pick one of the powers in the menu.")
        names = chain([power.name], (f"{power.name} {number}" for number in count(2)))
        name = next(n for n in names if self.on_weapon or item_key(n) not in self.items.items)
        boxes = first_page(self.ruleset, preset, on_weapon=self.on_weapon)
        return power.model_copy(update={"name": name}), boxes

    def made(self, preset: str, answers: Answers) -> Edited:
        return _answered(*self.starting(preset), answers, self._holding)

    def changed(self, page: str, answers: Answers) -> Edited:
        return _answered(self.power, self.page(page).boxes, answers, self._holding)

    def emptied(self) -> Edited:
        return self._holding(None) if self.on_weapon else self.items.without(self.item_key)

    def _holding(self, power: Power | None) -> Edited:
        """Its `item` is the key of the power's place, which a new name changes."""
        weapon = self.weapon
        item = validated(type(weapon), dict(weapon) | {"on_hit": power}) if weapon else power
        assert item
        edited = self.items.with_item(item, self.item_key)
        return replace(edited, item=replace(self, item_key=edited.item).key)


def _answered(
    power: Power, boxes: Sequence[PowerBox], answers: Answers, place: Callable[[Power], Edited]
) -> Edited:
    """Keeps what was touched and is good, and says why anything else was refused."""
    answered = ((box, answers.get(box.path)) for box in boxes)
    changes = [(box, answer.text) for box, answer in answered if answer and answer.touched]
    try:
        return place(with_values(power, changes))
    except Refusal:
        edited, refused = place(power), {}
    for box, typed in changes:
        try:
            changed = with_values(power, [(box, typed)])
            power, edited = changed, place(changed)
        except Refusal as refusal:
            refused[box.path] = str(refusal)
    return replace(edited, refused=refused)
