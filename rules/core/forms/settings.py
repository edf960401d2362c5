"""Any model as a flat list of things to set: sheets, statuses, options and orders alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

from pydantic import BaseModel

from rules.core.files.coercion import choices_of, read_field, shown, validated
from rules.core.forms.boxes import field_beside, name_and_number
from rules.core.forms.form import Form, Option, whole_number
from rules.core.forms.names import exactly, find, fold, loose, matching
from rules.core.model.base import Health, Item
from rules.core.model.fields import FieldSpec, Shape, visible_fields
from rules.core.model.text import one_line
from rules.refusal import Refusal

_LONGEST_VALUE = 400
_WORDS_FOR_HEALTH = ("hp", "health", "hit points", "hitpoints")


@dataclass(frozen=True)
class Setting:
    path: tuple[str, ...]
    current: str
    """Empty for an action, such as adding a weapon."""
    write: Callable[[str], None]
    """Changes the model it was listed from, or refuses. List the settings afresh afterwards."""
    help: str = ""
    choices: Sequence[str] = ()
    free: bool = False
    """Takes words beyond its choices."""
    bounds: tuple[int, int] | None = None
    health: Health | None = None
    title: str = ""
    is_list: bool = False
    """Of words. A value that starts with + is added to it."""

    @property
    def name(self) -> str:
        return " ".join(self.path)

    @property
    def label(self) -> str:
        """What screens call it."""
        path = " › ".join(self.path)
        return self.title or path[0].upper() + path[1:]

    def under(self, heading: str) -> "Setting":
        return replace(self, path=(heading, *self.path))

    def set(self, typed: str) -> None:
        if self.choices and not self.free and matching(typed, self.choices, str):
            typed = find(typed, self.choices, str, self.name)
        self.write(typed)

    def adjust(self, typed: str) -> None:
        """Like `set`, but +2 and -2 change a number, stopping at its bounds. =-2 sets it."""
        change, current = whole_number(typed), whole_number(self.current)
        if self.bounds and change is not None and fold(typed)[0] in "+-":
            if current is None:
                raise Refusal(f"{self.name} has no number to change yet. Give a plain number.")
            typed = str(min(max(current + change, self.bounds[0]), self.bounds[1]))
        self.set(typed.strip().removeprefix("=") if self.bounds else typed)


def find_setting(typed: str, settings: Sequence[Setting]) -> Setting:
    """Whatever a game calls its health, "hp" finds it, unless its number runs the other way."""
    health = next((setting for setting in settings if setting.health), None)
    if health and loose(typed) in _WORDS_FOR_HEALTH and not exactly(typed, settings, _name):
        if health.health is Health.LOST:
            raise Refusal(
                f"This game has no “{one_line(typed)}”. It counts “{health.name}” up from 0, "
                "so set that."
            )
        return health
    return find(typed, settings, _name, "value")


def _name(setting: Setting) -> str:
    return setting.name


def settings_of(root: BaseModel, gear: Sequence[Item] = ()) -> list[Setting]:
    return list(_Lister(root, gear).fields(root, (), ()))


def setting_form(ask: Form, settings: Sequence[Setting]) -> tuple[str, str]:
    """Asks for one setting, a heading at a time, and its new value. Returns name and value."""
    depth = 0
    while len(settings) > 1 or depth == 0:
        groups: dict[str, list[Setting]] = {}
        for setting in settings:
            groups.setdefault((*setting.path, "change")[depth], []).append(setting)
        options = [
            Option(word, _heading(word, group), group, _summary(group, depth))
            for word, group in groups.items()
        ]
        settings = ask.choice(f"setting{depth}", "What to change", options)
        depth += 1
    (setting,) = settings
    if setting.help:
        ask.note(setting.help)
    label = setting.label
    if setting.bounds and not setting.choices:
        return setting.name, str(ask.number("value", label, *setting.bounds))
    if not setting.choices:
        return setting.name, _ask_for_words(ask, setting)

    def own_words(typed: str) -> Option[str]:
        return Option(one_line(typed), one_line(typed), one_line(typed))

    listed = [Option(choice, choice, choice) for choice in setting.choices]
    parse = own_words if setting.free else None
    return setting.name, ask.choice("value", label, listed, parse=parse)


def _ask_for_words(ask: Form, setting: Setting) -> str:
    prefix = ""
    if setting.current not in ("", "none"):
        if setting.is_list:
            ways = [Option("add", "Add to it", "+"), Option("replace", "Replace it", "")]
            prefix = ask.choice("how", f"{setting.label}: {setting.current}"[:100], ways)
        if not prefix:
            ask.note(f"What you type replaces: {setting.current}")
    return prefix + ask.text("value", setting.label, most=_LONGEST_VALUE)


def _heading(word: str, group: list[Setting]) -> str:
    return group[0].title if len(group) == 1 and group[0].title else word[:1].upper() + word[1:]


def _summary(group: list[Setting], depth: int) -> str:
    first = group[0]
    if len(group) == 1 or len(first.path) == depth + 1:
        return " · ".join(part for part in (first.current, first.help) if part)
    return ", ".join(dict.fromkeys(setting.path[depth + 1] for setting in group))


_Path = tuple[str, ...]
_Place = tuple[Any, ...]


@dataclass(frozen=True)
class _Lister:
    root: BaseModel
    gear: Sequence[Item]

    def fields(self, model: BaseModel, path: _Path, place: _Place) -> Iterator[Setting]:
        for field in visible_fields(type(model)):
            if isinstance(model, Item) and field.name == "name":
                continue
            here, at = (*path, field.label), (*place, field.name)
            value = getattr(model, field.name)
            if field.shape is Shape.LIST and field.entry.is_model:
                yield from self.items(field.entry.kind, value, here, at)
            elif field.shape is Shape.DICT:
                yield from self.entries(model, field, here, at)
            elif field.is_model:
                if field.shape is Shape.ITEM:
                    yield self.slot(field, value, here, at)
                if value is not None:
                    yield from self.fields(value, here, at)
            else:
                yield self.scalar(field, value, here, at)

    def scalar(self, field: FieldSpec, value: Any, path: _Path, place: _Place) -> Setting:
        is_list = field.shape is Shape.LIST

        def write(typed: str) -> None:
            if is_list and typed.startswith("+"):
                held = {fold(shown(entry)): entry for entry in value or ()}
                new = read_field(field, typed[1:], where=path) or ()
                self.put(place, [*held.values(), *(e for e in new if fold(shown(e)) not in held)])
            else:
                self.put(place, read_field(field, typed, where=path))

        values = list(choices_of(field.kind))
        choices = _offered(field, values)
        return Setting(
            path,
            shown(value),
            write,
            field.help,
            choices,
            not values,
            field.bounds,
            field.health,
            field.title,
            is_list,
        )

    def slot(self, field: FieldSpec, value: Any, path: _Path, place: _Place) -> Setting:
        def write(typed: str) -> None:
            empty = field.optional and fold(typed) == "none"
            self.put(place, None if empty else self.item(field.kind, typed, path))

        choices = _offered(field, self.catalogue(field.kind))
        return Setting(path, shown(value), write, field.help, choices, free=True)

    def items(
        self, kind: type[Item], items: list[Item], path: _Path, place: _Place
    ) -> Iterator[Setting]:
        headings = _headings(item.name for item in items)

        def add(typed: str) -> None:
            new = self.item(kind, typed, path)
            if any(fold(item.name) == fold(new.name) for item in items):
                raise Refusal(f"There is already one called {new.name}. Give this another name.")
            self.put(place, [*items, new])

        def remove(typed: str) -> None:
            gone = headings.index(find(typed, headings, str, "entry"))
            self.put(place, items[:gone] + items[gone + 1 :])

        advice = "Pick a standard one, or type a new name and then set its numbers."
        yield Setting((*path, "add"), "", add, advice, self.catalogue(kind), free=True)
        if items:
            # Free, so that even the only one is asked about.
            yield Setting((*path, "remove"), "", remove, choices=headings, free=True)
        for index, item in enumerate(items):
            yield from self.fields(item, (*path, headings[index]), (*place, index))

    def entries(
        self, model: BaseModel, field: FieldSpec, path: _Path, place: _Place
    ) -> Iterator[Setting]:
        entries: dict[Any, Any] = getattr(model, field.name)

        def add(words: str) -> None:
            # A counted thing's name may end in a number, as Potion 2 does.
            rated = field.entry.bounds and not field.entry.count
            typed, number = (rated and name_and_number(words)) or (words, "")
            if beside := field_beside(type(model), field, typed):
                if not number:
                    raise Refusal(f"{beside.heading} is there already. Set its own value.")
                self.put((*place[:-1], beside.name), read_field(beside, number, where=path))
                return
            standard = (item.name for item in self.gear if loose(item.name) == loose(typed))
            key = read_field(field.key, next(standard, typed), where=path)
            if any(fold(shown(key)) == fold(shown(other)) for other in entries):
                raise Refusal(f"{shown(key)} is there already.")
            given = read_field(field.entry, number, where=path) if number else None
            self.put((*place, key), _starting_value(field.entry) if given is None else given)

        def remove(typed: str) -> None:
            gone = find(typed, entries, shown, "entry")
            self.put(place, {key: value for key, value in entries.items() if key != gone})

        keys = choices_of(field.key.kind)
        unused = [words for words, key in keys.items() if key not in entries]
        if unused or not keys:
            advice = "Add it by name, then set its value."
            yield Setting((*path, "add"), "", add, advice, unused, free=not keys)
        if entries:
            names = [shown(key) for key in entries]
            yield Setting((*path, "remove"), "", remove, choices=names, free=True)
        for key, heading in zip(entries, _headings(map(shown, entries)), strict=True):
            yield self.scalar(field.entry, entries[key], (*path, heading), (*place, key))

    def catalogue(self, kind: type[Item]) -> list[str]:
        return [item.name for item in self.gear if isinstance(item, kind)]

    def item(self, kind: type[Item], typed: str, path: _Path) -> Item:
        for item in self.gear:
            if isinstance(item, kind) and loose(item.name) == loose(typed):
                return item.model_copy(deep=True)
        return validated(kind, {"name": one_line(typed)}, path)

    def put(self, place: _Place, value: Any) -> None:
        """Validates the whole model with the change, so a refused value changes nothing."""
        data = holder = self.root.model_dump()
        for key in place[:-1]:
            holder = holder[key]
        holder[place[-1]] = value
        for name, checked in validated(type(self.root), data):
            setattr(self.root, name, checked)


def _headings(names: Iterable[str]) -> list[str]:
    """The names, numbered where one repeats another, "add" or "remove", so that paths differ."""
    headings, taken = [], {"add", "remove"}
    for name in names:
        spellings = chain([name], (f"{name} ({number})" for number in count(2)))
        headings.append(next(words for words in spellings if fold(words) not in taken))
        taken.add(fold(headings[-1]))
    return headings


def _offered(field: FieldSpec, choices: list[str]) -> list[str]:
    return [*choices, "none"] if field.optional else choices


def _starting_value(field: FieldSpec) -> Any:
    if choices := choices_of(field.kind):
        return next(iter(choices.values()))
    if field.bounds:
        low, high = field.bounds
        return min(max(1 if field.count else 0, low), high)
    return ""
