"""What a file holds, whatever its format, and the checks that make it fit to play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Final, Generic

from rules.core.files.orders import read_orders
from rules.core.files.prep import portable, require_startable
from rules.core.files.setups import AnyRecruit, AnySetup, Recruit, Setup
from rules.core.forms.names import fold, loose, nearest
from rules.core.model.base import Item, Model
from rules.core.model.combatant import SheetT, StatusT
from rules.core.model.fields import Shape, fields_of, visible_fields
from rules.core.ruleset import AnyRuleset, specialised
from rules.refusal import Refusal

_MISSPELT: Final = 82
"""How like a standard name, in per cent, a name must be to count as a slip."""
_UNUSED_FIELDS: Final = {
    "characters": (
        *("count", "hidden", "square", "tactic"),
        *("effects", "max_targets", "sitting_out", "relations"),
    ),
    "npcs": (),
    "groups": ("scene", "options", "board", "order", "heroes"),
    "encounters": ("heroes",),
}
"""By heading, the fields that mean nothing there."""


class Contents(Model, Generic[SheetT, StatusT]):
    characters: list[Recruit[SheetT, StatusT]] = []
    npcs: list[Recruit[SheetT, StatusT]] = []
    groups: list[Setup[SheetT, StatusT]] = []
    encounters: list[Setup[SheetT, StatusT]] = []


AnyContents = Contents[Any, Any]


def contents_type(ruleset: AnyRuleset) -> type[AnyContents]:
    return specialised(Contents, ruleset.sheet, ruleset.status)


@dataclass
class FileEntry:
    """One character, template, group or encounter."""

    ruleset: AnyRuleset
    heading: str
    """The field of `Contents` that it belongs under."""
    body: AnyRecruit | AnySetup
    row: str = ""
    """Where it is in a spreadsheet, such as "Row 3"."""
    player: str = ""
    """Whose it is, as typed."""

    @property
    def name(self) -> str:
        return self.body.name if isinstance(self.body, Recruit) else self.body.title

    @property
    def place(self) -> str:
        return f"{self.row or self.heading} › {self.name}"

    @property
    def recruits(self) -> list[AnyRecruit]:
        return [self.body] if isinstance(self.body, Recruit) else self.body.npcs


def entries_of(ruleset: AnyRuleset, contents: AnyContents) -> list[FileEntry]:
    return [FileEntry(ruleset, heading, body) for heading, bodies in contents for body in bodies]


def make_playable(entries: Iterable[FileEntry]) -> None:
    """Fills in what each leaves out, and refuses what could not be played."""
    seen = set()
    for entry in entries:
        key = (entry.ruleset.id, entry.heading, fold(entry.player), fold(entry.name))
        try:
            if key in seen:
                raise Refusal("this name is given twice. Keep one, or rename one.")
            for recruit in entry.recruits:
                _complete(entry.ruleset, recruit)
            _check(entry)
        except Refusal as refusal:
            raise Refusal(f"{entry.place}: {refusal}") from None
        seen.add(key)


def gear_remarks(entries: Iterable[FileEntry]) -> Iterator[str]:
    """About gear that may be a misspelling of standard gear, and so lacks its numbers."""
    for entry in entries:
        for item in (item for recruit in entry.recruits for item in _items(recruit.sheet)):
            if meant := lookalike(entry.ruleset, item):
                yield (
                    f"{entry.place}: “{item.name}” is not standard gear, so it has only the "
                    f"numbers that the file gives it. Did you mean {meant}?"
                )


def lookalike(ruleset: AnyRuleset, item: Item) -> str | None:
    """The standard item that this one is almost named after, unless it was given in full."""
    if all(field.name in item.model_fields_set for field in visible_fields(type(item))):
        return None
    names = [known.name for known in ruleset.gear if type(known) is type(item)]
    meant = nearest(item.name, names, _MISSPELT)
    return meant if meant and loose(meant) != loose(item.name) else None


def _items(sheet: Model) -> Iterator[Item]:
    for field in visible_fields(type(sheet)):
        if field.shape is Shape.LIST and field.entry.shape is Shape.ITEM:
            yield from getattr(sheet, field.name)


def _complete(ruleset: AnyRuleset, recruit: AnyRecruit) -> None:
    given = {name: getattr(recruit.sheet, name) for name in recruit.sheet.model_fields_set}
    recruit.sheet = ruleset.default_sheet(npc=False).model_copy(update=given)
    for name, value in portable(ruleset, recruit):
        # Only where it differs, so that `model_fields_set` still tells what the file gave.
        if value != getattr(recruit, name):
            setattr(recruit, name, value)


def _check(entry: FileEntry) -> None:
    ruleset, body = entry.ruleset, entry.body
    for field in fields_of(type(body)):
        unused = field.name in _UNUSED_FIELDS[entry.heading]
        if unused and getattr(body, field.name) != field.default:
            raise Refusal(f"{entry.heading} take no “{field.label}”. Remove it.")
    if entry.heading == "groups" and not entry.recruits:
        raise Refusal("a group needs some npcs.")
    if isinstance(body, Setup):
        require_startable(ruleset, body)
    elif entry.heading == "npcs":
        require_startable(ruleset, ruleset.setup_type(title=body.name, npcs=[body]))
    else:
        read_orders(ruleset, body.orders)
