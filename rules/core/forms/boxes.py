"""A field as a box to type in or a menu to pick from, and what an answer to that changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeVar
from zlib import crc32

from pydantic import BaseModel

from rules.core.files.coercion import choices_of, read_field, shown, validated
from rules.core.forms.names import fold
from rules.core.model.fields import FieldSpec, Shape, visible_fields
from rules.core.model.text import one_line
from rules.refusal import Refusal

M = TypeVar("M", bound=BaseModel)

NOT_SET: Final = "not set"
_MOST_CHOICES: Final = 24
_NAME_AND_NUMBER = re.compile(r"(.*?\S)(?:\s*[:=]\s*|\s+|(?=\+))([+\-−]?\s?\d+)")


@dataclass(frozen=True)
class Box:
    name: str
    label: str
    help: str
    text: str
    """What it opens with. Several entries or choices take a line each, choices sorted."""
    choices: Sequence[str] = ()
    several: bool = False
    required: bool = False


@dataclass(frozen=True)
class BoxAnswer:
    text: str
    opened_with: str
    """The checksum of the box's text when it was shown."""

    @property
    def touched(self) -> bool:
        return checksum(self.text) != self.opened_with


def checksum(text: str) -> str:
    """Space around a line, which a client may trim, makes no difference to it."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return f"{crc32(repr(lines).encode()):x}"


def box_for(field: FieldSpec, value: Any) -> Box:
    name, label = field.name, field.heading
    if _is_checklist(field):
        ticked = "\n".join(sorted(shown(key) for key, on in value.items() if on))
        return Box(name, label, field.help, ticked, list(choices_of(field.key.kind)), several=True)
    if field.shape is Shape.DICT:
        lines = "\n".join(f"{shown(key)}: {shown(entry)}" for key, entry in (value or {}).items())
        return Box(name, label, f"One “name: value” to a line. {field.help}", lines, several=True)
    if (
        field.shape is Shape.LIST
        and 0 < len(kinds := choices_of(field.entry.kind)) <= _MOST_CHOICES
    ):
        ticked = "\n".join(sorted({shown(entry) for entry in value or ()}))
        return Box(name, label, field.help, ticked, list(kinds), several=True)
    if field.shape is Shape.LIST:
        return Box(name, label, field.help, "\n".join(map(shown, value or ())), several=True)
    choices = list(choices_of(field.kind))
    if 0 < len(choices) <= _MOST_CHOICES:
        text = NOT_SET if value is None else shown(value)
        choices = [NOT_SET, *choices] if field.optional else choices
        return Box(name, label, field.help, text, choices, required=True)
    span = "{} to {}. ".format(*field.bounds) if field.bounds else ""
    text = "" if value is None else shown(value)
    required = not field.optional and field.default != ""
    return Box(name, label, span + field.help, text, several=field.multiline, required=required)


def answered(model: M, answers: Mapping[str, BoxAnswer]) -> tuple[M, dict[str, str]]:
    """A copy with what was touched and is good, and by field, why anything else was refused."""
    touched = {
        field.name: (field, answers[field.name])
        for field in visible_fields(type(model))
        if field.name in answers and answers[field.name].touched
    }
    try:
        return _with(model, list(touched.values())), {}
    except Refusal:
        refused = {}
    for name, change in touched.items():
        try:
            model = _with(model, [change])
        except Refusal as refusal:
            refused[name] = str(refusal)
    return model, refused


def name_and_number(typed: str) -> tuple[str, str] | None:
    """Of "Melee 15", "Melee: 15" or "Melee +2"."""
    found = _NAME_AND_NUMBER.fullmatch(one_line(typed))
    return (found[1], found[2]) if found else None


def field_beside(model: type[BaseModel], entries: FieldSpec, name: str) -> FieldSpec | None:
    """The number in the section of `entries` that goes by this name, as a built-in skill does."""
    beside = (f for f in visible_fields(model) if f.section and f.section == entries.section)
    return next((f for f in beside if f.bounds and fold(f.label) == fold(name)), None)


def _with(model: M, changes: Sequence[tuple[FieldSpec, BoxAnswer]]) -> M:
    values = dict(model)
    for field, answer in changes:
        box = box_for(field, getattr(model, field.name))
        if box.several and checksum(box.text) != answer.opened_with:
            raise Refusal(f"{field.heading} changed while that box was open. Open it again.")
        values |= _read(model, field, answer.text)
    return validated(type(model), values)


def _read(model: BaseModel, field: FieldSpec, typed: str) -> dict[str, Any]:
    where, now = (field.heading,), getattr(model, field.name)
    if _is_checklist(field):
        keys = choices_of(field.key.kind)
        return {field.name: {key: True for word, key in keys.items() if word in typed.split("\n")}}
    if field.shape is Shape.DICT:
        return _read_entries(model, field, typed)
    if field.shape is Shape.LIST:
        return {field.name: read_field(field, _parts(typed, box_for(field, now)), where=where)}
    unset = field.optional and typed == NOT_SET
    return {field.name: None if unset else read_field(field, typed, where=where)}


def _read_entries(model: BaseModel, field: FieldSpec, typed: str) -> dict[str, Any]:
    where, entries, others = (field.heading,), {}, {}
    for part in _parts(typed, box_for(field, getattr(model, field.name))):
        name, value = (field.entry.bounds and name_and_number(part)) or part.rpartition(":")[::2]
        if not name:
            raise Refusal(f"{field.heading}: “{part}” needs a name and then its value.")
        if name in entries:
            raise Refusal(f"{field.heading}: {name} is given twice. Keep one.")
        if beside := field_beside(type(model), field, name):
            others[beside.name] = read_field(beside, value, where=(beside.heading,))
        else:
            entries[name] = value
    return {field.name: read_field(field, entries, where=where), **others}


def _parts(typed: str, box: Box) -> list[str]:
    """Lines and commas both separate, but a line that was there already keeps its commas."""
    known = box.text.split("\n")
    lines = (line.strip() for line in typed.splitlines())
    parts = (part for line in lines for part in ([line] if line in known else line.split(",")))
    return [one_line(part) for part in parts if part.strip()]


def _is_checklist(field: FieldSpec) -> bool:
    keys = choices_of(field.key.kind) if field.shape is Shape.DICT else {}
    return 0 < len(keys) <= _MOST_CHOICES and field.entry.kind is bool and not field.optional
