"""How the editor divides any sheet or item: pages of related values, and lists of items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil
from typing import Final

from pydantic import BaseModel

from rules.core.model.fields import FieldSpec, Shape, visible_fields
from rules.core.powers.power import Power

PAGE_LENGTH: Final = 5
_MOST_NAMED: Final = 3


@dataclass(frozen=True)
class Page:
    """Values that are set together."""

    title: str
    fields: Sequence[FieldSpec]
    within: str = ""
    """The field whose model holds them, if they are not the sheet's or the item's own."""

    @property
    def key(self) -> str:
        return f"{self.within}.{self.fields[0].name}"

    def holder(self, model: BaseModel) -> BaseModel:
        held: BaseModel = getattr(model, self.within) if self.within else model
        return held


def pages_of(model: type[BaseModel]) -> list[Page]:
    pages = list(_own_pages(model))
    for field in filter(_is_group, visible_fields(model)):
        inner = list(_own_pages(field.kind))
        pages += [
            Page(field.heading if len(inner) == 1 else page.title, page.fields, field.name)
            for page in inner
        ]
    return pages


def item_lists(model: type[BaseModel]) -> list[FieldSpec]:
    return [
        field
        for field in visible_fields(model)
        if field.shape is Shape.LIST and field.entry.shape is Shape.ITEM
    ]


def has_other_values(sheet: type[BaseModel]) -> bool:
    """Whether some value is on no page and in no list, as a list within an item would be."""
    lists = item_lists(sheet)
    own = [field for field in visible_fields(sheet) if field not in lists]
    kinds = [of.entry.kind for of in lists if of.entry.kind is not Power]
    fields = chain(own, *map(visible_fields, kinds))
    # Powers have pages of their own.
    return not all(field.kind is Power or _is_paged(field) for field in fields)


def _is_paged(field: FieldSpec) -> bool:
    return all(map(_fits_a_box, visible_fields(field.kind) if _is_group(field) else [field]))


def _is_group(field: FieldSpec) -> bool:
    return field.shape is Shape.MODEL and not field.optional


def _fits_a_box(field: FieldSpec) -> bool:
    return not field.is_model and all(part.shape is Shape.SCALAR for part in field.arguments)


def _own_pages(model: type[BaseModel]) -> Iterator[Page]:
    sections: dict[str, list[FieldSpec]] = {}
    for field in filter(_fits_a_box, visible_fields(model)):
        sections.setdefault(field.section, []).append(field)
    for section, fields in sections.items():
        each = ceil(len(fields) / ceil(len(fields) / PAGE_LENGTH))
        for start in range(0, len(fields), each):
            some = fields[start : start + each]
            yield Page(section if section and some == fields else _named_after(some), some)


def _named_after(fields: Sequence[FieldSpec]) -> str:
    first, *rest = fields[:_MOST_NAMED]
    names = ", ".join([first.heading, *(field.label for field in rest)])
    return f"{names}…" if len(fields) > _MOST_NAMED else names
