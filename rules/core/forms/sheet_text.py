"""Any sheet in a few lines of text."""

from typing import Any

from pydantic import BaseModel

from rules.core.files.coercion import shown
from rules.core.forms.settings import settings_of
from rules.core.model.base import Item
from rules.core.model.fields import visible_fields
from rules.core.model.text import listed


def sheet_lines(sheet: BaseModel) -> list[str]:
    """The single values on one line, then a line for each list or group."""
    single, groups = [], []
    for field in visible_fields(type(sheet)):
        value, label = getattr(sheet, field.name), field.label.capitalize()
        if value in (None, "", [], {}) or (field.seldom_used and value == field.default):
            continue
        if not isinstance(value, list | dict | BaseModel):
            single.append(f"{label} {shown(value)}")
        elif words := described(value):
            groups.append(f"{label}: {words}")
    return [" · ".join(single), *groups] if single else groups


def status_lines(status: BaseModel, fresh: BaseModel) -> list[str]:
    """How a status differs from an unhurt one, such as "wounds 4 (usually 12)"."""
    usual = {setting.name: setting.current for setting in settings_of(fresh)}
    return [
        f"{setting.name} {setting.current} (usually {usual.get(setting.name, 'none')})"
        for setting in settings_of(status)
        if setting.current and setting.current != usual.get(setting.name)
    ]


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
