"""The file that people export and import. docs/files.md describes it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, Generic

import yaml
from pydantic import BaseModel

from rules.core.files.coercion import read_model, shown
from rules.core.files.parsing import MOST_BYTES, SIZE_LIMIT, read_document
from rules.core.files.prep import portable, require_startable
from rules.core.files.setups import AnyRecruit, AnySetup, Recruit, Setup
from rules.core.forms.form import whole_number
from rules.core.forms.names import fold, loose, unknown
from rules.core.model.base import Item, Model
from rules.core.model.combatant import SheetT, StatusT
from rules.core.model.fields import fields_of, visible_fields
from rules.core.model.text import one_line
from rules.core.ruleset import AnyRuleset, specialised
from rules.refusal import Refusal

FORMAT: Final = 1

_NOT_FOR_CHARACTERS: Final = ("count", "hidden", "square", "tactic")
_NOT_FOR_GROUPS: Final = ("scene", "options", "board", "heroes")


class Contents(Model, Generic[SheetT, StatusT]):
    characters: list[Recruit[SheetT, StatusT]] = []
    npcs: list[Recruit[SheetT, StatusT]] = []
    groups: list[Setup[SheetT, StatusT]] = []
    encounters: list[Setup[SheetT, StatusT]] = []


AnyContents = Contents[Any, Any]


def contents_type(ruleset: AnyRuleset) -> type[AnyContents]:
    return specialised(Contents, ruleset.sheet, ruleset.status)


def write_file(ruleset: AnyRuleset, contents: AnyContents) -> bytes:
    document = {"format": FORMAT, "game": ruleset.id, **_written(contents, ruleset)}
    data: bytes = yaml.safe_dump(document, sort_keys=False, allow_unicode=True, encoding="utf-8")
    if len(data) > MOST_BYTES:
        raise Refusal(f"{SIZE_LIMIT}, and this would be more. Export them one at a time.")
    return data


def read_file(
    data: bytes, filename: str, find_game: Callable[[str], AnyRuleset]
) -> tuple[AnyRuleset, AnyContents]:
    """Whatever this returns can be played. It is slow on a big file, so keep it off the loop."""
    document = read_document(data, filename)
    if not isinstance(document, dict):
        raise Refusal("This is not a Riposte file. /character export shows what one looks like.")
    if whole_number(version := _take(document, "format", FORMAT)) != FORMAT:
        raise Refusal(f"The file is in format “{version}”, and this bot reads format {FORMAT}.")
    ruleset = find_game(_take(document, "game", "<its id>"))
    contents = read_model(contents_type(ruleset), document, ruleset.gear)
    if not any(entries for _, entries in contents):
        raise Refusal("The file has no characters, npcs, groups or encounters in it.")
    for group in contents.groups:
        if not group.npcs:
            raise Refusal(f"groups › {group.title}: a group needs some npcs.")
    _check(ruleset, contents)
    setups = (*contents.groups, *contents.encounters)
    for recruits in (contents.characters, contents.npcs, *(setup.npcs for setup in setups)):
        recruits[:] = [portable(ruleset, recruit) for recruit in recruits]
    return ruleset, contents


def _take(document: dict[str, Any], field: str, example: object) -> str:
    keys = [key for key in document if loose(key) == field]
    if len(keys) > 1:
        raise Refusal(f"“{field}” is given twice. Keep one.")
    if keys and isinstance(value := document.pop(keys[0]), str) and value.strip():
        return one_line(value)[:100]
    known = ["format", "game", *(heading.name for heading in fields_of(Contents))]
    stray = next((key for key in document if loose(key) not in known), None)
    fault = "" if stray is None else f" {unknown(stray, known, 'field')}"
    raise Refusal(f"The file needs a line like “{field}: {example}” at the top.{fault}")


def _check(ruleset: AnyRuleset, contents: AnyContents) -> None:
    _check_each("characters", contents.characters, _NOT_FOR_CHARACTERS, lambda _: None)
    _check_each(
        "npcs",
        contents.npcs,
        (),
        lambda npc: require_startable(ruleset, ruleset.setup_type(title=npc.name, npcs=[npc])),
    )
    _check_each("groups", contents.groups, _NOT_FOR_GROUPS, lambda s: require_startable(ruleset, s))
    _check_each(
        "encounters", contents.encounters, ["heroes"], lambda s: require_startable(ruleset, s)
    )


def _check_each(
    heading: str,
    entries: Iterable[AnyRecruit | AnySetup],
    barred: Sequence[str],
    trial: Callable[[Any], None],
) -> None:
    seen = set()
    for entry in entries:
        name = entry.name if isinstance(entry, Recruit) else entry.title
        try:
            if fold(name) in seen:
                raise Refusal("this name is given twice. Keep one, or rename one.")
            for field in fields_of(type(entry)):
                if field.name in barred and getattr(entry, field.name) != field.default:
                    raise Refusal(f"{heading} take no “{field.name}”. Remove it.")
            trial(entry)
        except Refusal as refusal:
            raise Refusal(f"{heading} › {name}: {refusal}") from None
        seen.add(fold(name))


def _written(value: Any, ruleset: AnyRuleset) -> Any:
    """As `read_value` reads it back."""
    if isinstance(value, list):
        return [_written(entry, ruleset) for entry in value]
    if isinstance(value, Mapping):
        return {shown(key): _written(entry, ruleset) for key, entry in value.items()}
    if not isinstance(value, BaseModel):
        return value if type(value) in (int, bool) else shown(value)
    if isinstance(value, Item) and value in ruleset.gear:
        return value.name
    # A sheet, its gear and a status are written in full, so that people see what they can change.
    in_full = isinstance(value, Item | ruleset.sheet | ruleset.status)
    return {
        field.name: _written(getattr(value, field.name), ruleset)
        for field in visible_fields(type(value))
        if in_full or getattr(value, field.name) != field.default
    }
