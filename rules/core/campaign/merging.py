"""Making a change that was made to one copy of a model to another copy, and nothing else."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from pydantic import BaseModel

from rules.core.forms.names import fold
from rules.core.model.base import Item
from rules.core.model.fields import FieldSpec, fields_of

T = TypeVar("T")


def merge(before: T, after: T, onto: T, *, adding: bool = False) -> T:
    """`onto`, changed as `before` was to make `after`. Where both changed a value, `after` wins.

    With `adding`, two changes to one number add up. The result is not validated, and shares
    parts with the arguments.
    """
    merged: T = _merge(before, after, onto, adding)
    return merged


def within_bounds(model: BaseModel) -> dict[str, Any]:
    """Its fields, with each number that a sum has taken out of range put back at the limit."""
    return {f.name: _bounded(f, getattr(model, f.name)) for f in fields_of(type(model))}


def by_name(entries: Iterable[Any]) -> dict[Hashable, Any]:
    """A list's entries, under keys that find the same entries in another copy of the list."""
    seen: Counter[str] = Counter()
    keyed: dict[Hashable, Any] = {}
    for entry in entries:
        name = fold(entry.name) if isinstance(entry, Item) else repr(entry)
        seen[name] += 1
        keyed[name, seen[name]] = entry
    return keyed


def same_thing(first: object, *others: object) -> bool:
    """Whether these are models that differ only field by field, as two weapons do not."""
    if not (isinstance(first, BaseModel) and all(type(other) is type(first) for other in others)):
        return False
    return len({fold(item.name) for item in (first, *others) if isinstance(item, Item)}) <= 1


def _merge(before: Any, after: Any, onto: Any, adding: bool) -> Any:
    if after == before:
        return onto
    if onto == before:
        return after
    if same_thing(before, after, onto):
        fields = _merge_entries(dict(before), dict(after), dict(onto), adding)
        return onto.model_copy(update=fields)
    kinds = {type(before), type(after), type(onto)}
    if kinds == {list}:
        return list(_merge_entries(by_name(before), by_name(after), by_name(onto), False).values())
    if kinds == {dict}:
        return _merge_entries(before, after, onto, adding)
    return onto + after - before if adding and kinds == {int} else after


def _merge_entries(
    before: dict[Any, Any], after: dict[Any, Any], onto: dict[Any, Any], adding: bool
) -> dict[Any, Any]:
    merged = {key: value for key, value in onto.items() if key in after or key not in before}
    for key, value in after.items():
        if key in before and key in onto:
            merged[key] = _merge(before[key], value, onto[key], adding)
        elif key not in before:
            counted = adding and type(value) is int
            merged[key] = value + onto.get(key, 0) if counted else value
    return merged


def _bounded(field: FieldSpec, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _bounded(field.entry, entry) for key, entry in value.items()}
    if field.bounds and value is not None:
        return min(max(value, field.bounds[0]), field.bounds[1])
    return value
