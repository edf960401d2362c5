"""What differs between two copies of a character, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from rules.core.campaign.character import Character
from rules.core.campaign.merging import by_name, same_thing
from rules.core.files.coercion import shown
from rules.core.forms.sheet_text import described
from rules.core.model.base import Item
from rules.core.model.fields import FieldSpec, visible_fields
from rules.core.powers.changes import power_changes, without_powers
from rules.core.ruleset import AnyRuleset


def change_sentences(before: Character, after: Character) -> list[str]:
    """One for the status and one for the sheet, where they differ. Nothing is told twice."""
    sheet = "; ".join(sheet_changes(after.ruleset, before.sheet, after.sheet))
    status = _status_sentence(before.with_sheet(after.sheet).injuries, after.injuries)
    return list(filter(None, [status, sheet and f"Sheet: {sheet}."]))


def sheet_changes(ruleset: AnyRuleset, before: BaseModel, after: BaseModel) -> list[str]:
    """Fit for the channel: powers are told in words, and a secret one only by name."""
    powers = [change.phrase for change in power_changes(ruleset, before, after)]
    return differences(without_powers(before), without_powers(after), ruleset.gear) + powers


def _status_sentence(was: list[str], now: list[str]) -> str:
    if set(was) == set(now):
        return ""
    new = ", ".join([fact for fact in now if fact not in was] or now) or "back to normal"
    old = ", ".join(fact for fact in was if fact not in now)
    return f"Now {new} (was {old})." if old else f"Now {new}."


def differences(before: BaseModel, after: BaseModel, gear: Sequence[Item] = ()) -> list[str]:
    """Such as "focus 6 → 7" and "gains Crossbow". Standard `gear` is only named."""
    return list(_of_model(before, after, "", gear))


def _of_model(
    before: BaseModel, after: BaseModel, prefix: str, gear: Sequence[Item]
) -> Iterator[str]:
    for field in visible_fields(type(after)):
        was, now = getattr(before, field.name), getattr(after, field.name)
        label = f"{prefix}{field.label}"
        if was == now:
            continue
        if same_thing(was, now):
            yield from _of_model(was, now, f"{label} ", gear)
        elif isinstance(now, list) and field.entry.is_model:
            yield from _of_items(was, now, label, gear)
        elif isinstance(now, dict):
            yield from _of_entries(field, was, now, label)
        else:
            yield f"{label} {shown(was)} → {shown(now)}"


def _of_items(
    before: list[Any], after: list[Any], label: str, gear: Sequence[Item]
) -> Iterator[str]:
    was, now = by_name(before), by_name(after)
    yield from (f"loses {shown(item)}" for key, item in was.items() if key not in now)
    for key, item in now.items():
        if key in was:
            yield from _of_model(was[key], item, f"{shown(item)} ", gear)
        else:
            yield f"gains {item.name if item in gear else described(item)}"
    if was == now:
        yield f"{label} in a new order"


def _of_entries(
    field: FieldSpec, before: dict[Any, Any], after: dict[Any, Any], label: str
) -> Iterator[str]:
    missing = 0 if field.entry.bounds else None
    for key in before | after:
        was, now = before.get(key, missing), after.get(key, missing)
        if was != now:
            yield f"{shown(key)} ({label}) {shown(was)} → {shown(now)}"
        elif (key in before) != (key in after):
            yield f"{'gains' if key in after else 'loses'} {shown(key)} ({label}) at 0"
