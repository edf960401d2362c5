"""What the editor does to a sheet. Each edit returns a new sheet, or refuses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from pydantic import BaseModel

from rules.core.campaign.merging import by_name
from rules.core.files.coercion import validated
from rules.core.forms.boxes import Box, BoxAnswer, answered, box_for, checksum
from rules.core.forms.names import fold, loose
from rules.core.forms.sheet_pages import Page, item_lists, pages_of
from rules.core.model.base import Item
from rules.core.model.fields import FieldSpec
from rules.core.model.text import one_line
from rules.refusal import Refusal

_GONE: Final = "That is no longer on the sheet, so nothing was changed."

Answers = Mapping[str, BoxAnswer]


@dataclass(frozen=True)
class Edited:
    sheet: Any
    refused: Mapping[str, str] = field(default_factory=dict)
    """By field, why its answer was left out."""
    item: str = ""
    """The key of the item that was added or changed."""


def page_of(model: BaseModel, key: str) -> Page:
    for page in pages_of(type(model)):
        if page.key == key:
            return page
    raise Refusal(_GONE)


def boxes_on(page: Page, model: BaseModel) -> list[Box]:
    return [box_for(spec, getattr(page.holder(model), spec.name)) for spec in page.fields]


def with_page(model: BaseModel, key: str, answers: Answers) -> Edited:
    page = page_of(model, key)
    changed, refused = answered(page.holder(model), answers)
    if page.within:
        changed = validated(type(model), dict(model) | {page.within: changed})
    return Edited(changed, refused)


def item_key(name: str, occurrence: int = 1) -> str:
    """By name, so that a menu still means the same item once others have come or gone."""
    return checksum(f"{fold(name)} {occurrence}")


@dataclass(frozen=True)
class ItemList:
    """One of a sheet's lists, such as its weapons."""

    sheet: BaseModel
    spec: FieldSpec
    standard: Mapping[str, Item]
    """The game's own, by key."""

    @classmethod
    def of(cls, sheet: BaseModel, name: str, gear: Sequence[Item]) -> "ItemList":
        for spec in item_lists(type(sheet)):
            if spec.name == name:
                fitting = (item for item in gear if isinstance(item, spec.entry.kind))
                return cls(sheet, spec, {item_key(item.name): item for item in fitting})
        raise Refusal(_GONE)

    @property
    def items(self) -> dict[str, Item]:
        named: dict[Any, Item] = by_name(getattr(self.sheet, self.spec.name) or ())
        return {item_key(*key): item for key, item in named.items()}

    @property
    def pages(self) -> list[Page]:
        return pages_of(self.spec.entry.kind)

    @property
    def standard_are_only_names(self) -> bool:
        """Then picking one, such as a skill, goes on to ask for its numbers."""
        blank = self.blank
        return len(self.pages[0].fields) > 1 and all(
            item == blank.model_copy(update={"name": item.name}) for item in self.standard.values()
        )

    @property
    def blank(self) -> Item:
        kind: type[Item] = self.spec.entry.kind
        return kind.model_construct(name="")

    def item(self, key: str) -> Item:
        if key not in self.items:
            raise Refusal(_GONE)
        return self.items[key]

    def standard_item(self, key: str) -> Item:
        if key not in self.standard:
            raise Refusal("The game no longer lists that, so nothing was changed.")
        return self.standard[key]

    def with_standard(self, key: str) -> Edited:
        return self.with_item(self.standard_item(key))

    def with_new(self, answers: Answers) -> Edited:
        """Under a standard item's name, it has that item's numbers wherever none were given."""
        name = one_line(answers["name"].text)
        namesake = (item for item in self.standard.values() if loose(item.name) == loose(name))
        base = next(namesake, None) or validated(self.spec.entry.kind, {"name": name})
        item, refused = answered(base, {n: a for n, a in answers.items() if n != "name"})
        return self.with_item(item, refused=refused)

    def with_changed(self, key: str, page: str, answers: Answers) -> Edited:
        edited = with_page(self.item(key), page, answers)
        return self.with_item(edited.sheet, key, edited.refused)

    def without(self, key: str) -> Edited:
        gone = self.item(key)
        return Edited(self._holding([item for item in self.items.values() if item is not gone]))

    def with_item(
        self, item: Item, replacing: str = "", refused: Mapping[str, str] | None = None
    ) -> Edited:
        items = self.items
        renamed = not replacing or fold(items[replacing].name) != fold(item.name)
        key = item_key(item.name) if renamed else replacing
        if renamed and key in items:
            raise Refusal(f"There is already one called {item.name}. Give this another name.")
        items[replacing or key] = item.model_copy(deep=True)
        return Edited(self._holding(list(items.values())), refused or {}, key)

    def _holding(self, items: list[Item]) -> BaseModel:
        return validated(type(self.sheet), dict(self.sheet) | {self.spec.name: items})
