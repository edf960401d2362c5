"""Any sheet in a few lines of text."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from rules.core.files.coercion import shown
from rules.core.forms.settings import settings_of
from rules.core.forms.sheet_pages import item_lists, pages_of
from rules.core.model.base import Item
from rules.core.model.fields import FieldSpec, visible_fields
from rules.core.model.text import listed


def sheet_lines(sheet: BaseModel) -> list[str]:
    """The single values on one line, then a line for each list or group."""
    return _lines(sheet, visible_fields(type(sheet)))


def _lines(sheet: BaseModel, fields: Iterable[FieldSpec]) -> list[str]:
    single, groups = [], []
    for field in fields:
        value, label = getattr(sheet, field.name), field.heading
        if value in (None, "", [], {}) or (field.seldom_used and value == field.default):
            continue
        if not isinstance(value, list | dict | BaseModel):
            single.append(f"{label} {shown(value)}")
        elif words := described(value):
            groups.append(f"{label}: {words}")
    return [" · ".join(single), *groups] if single else groups


def status_lines(status: BaseModel, fresh: BaseModel, words: Mapping[str, str]) -> list[str]:
    """How a status differs from an unhurt one. `words` are the game's own, by setting."""
    now, usual = ({s.name: s.current for s in settings_of(m) if s.current} for m in (status, fresh))
    changed = [
        words.get(name) or _against(name, value, usual.get(name, ""))
        for name, value in now.items()
        if value != usual.get(name)
    ]
    return changed + [f"no {name}" for name in usual if name not in now]


def _against(name: str, now: str, usual: str) -> str:
    if now in ("yes", "no"):
        return name if now == "yes" else f"not {name}"
    spent = now.isdigit() and usual.isdigit() and int(now) < int(usual)
    return f"{name} {now} of {usual}" if spent else f"{name} {now}"


def value_lines(sheet: BaseModel) -> list[str]:
    """All but the lists of items: a line for each page, and for each list of words or group."""
    lines, paged = [], {spec.name for spec in item_lists(type(sheet))}
    for page in (page for page in pages_of(type(sheet)) if not page.within):
        lines += _lines(sheet, page.fields)
        paged |= {field.name for field in page.fields}
    return lines + _lines(sheet, [f for f in visible_fields(type(sheet)) if f.name not in paged])


def item_values(item: Item) -> str:
    """Its values, the defaults included, without those that are nothing."""
    return ", ".join(
        field.label if value is True else f"{field.label} {words}"
        for field in visible_fields(type(item))
        if field.name != "name"
        and (value := getattr(item, field.name))
        and (words := described(value, nested=True))
    )


def described(value: Any, *, nested: bool = False) -> str:
    if isinstance(value, list):
        # Among an item's fields, a bare comma would read as the start of the next field.
        return listed(map(described, value)) if nested else ", ".join(map(described, value))
    if isinstance(value, dict):
        return ", ".join(f"{shown(key)} {described(entry)}" for key, entry in value.items())
    if not isinstance(value, BaseModel):
        return shown(value)
    unusual = ", ".join(
        f"{field.label} {described(getattr(value, field.name), nested=True)}"
        for field in visible_fields(type(value))
        if field.name != "name" and getattr(value, field.name) != field.default
    )
    if not isinstance(value, Item):
        return unusual
    return f"{value.name} ({unusual})" if unusual else value.name
