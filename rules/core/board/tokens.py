"""The short labels that stand for combatants on a map, and that can be typed for their names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple, Protocol, TypeVar

from rules.core.forms.names import loose

_ALPHABETS = ("LATIN", "GREEK", "CYRILLIC")


class Labelled(Protocol):
    id: int
    name: str
    side: str
    hidden: bool
    square: str | None


LabelledT = TypeVar("LabelledT", bound=Labelled)


class _Entrant(NamedTuple):
    hidden: bool
    id: int
    name: str
    side: str


def labels_for(roster: Sequence[Labelled]) -> Mapping[int, str]:
    """A label for each id, or none at all if nobody stands on a map.

    No label is a square, a side, or the start of a word in another's name. Those in view are
    labelled as if nobody were hidden, so the GM and the players see the same labels.
    """
    if not any(who.square for who in roster):
        return {}
    return _labels(tuple(sorted(_Entrant(w.hidden, w.id, w.name, w.side) for w in roster)))


def find_labelled(typed: str, roster: Sequence[LabelledT]) -> LabelledT | None:
    """Whose label that is, unless it is somebody's whole name."""
    wanted, labels = loose(typed), labels_for(roster)
    if not labels or any(loose(who.name) == wanted for who in roster):
        return None
    return next((who for who in roster if loose(labels[who.id]) == wanted), None)


def is_map_letter(character: str) -> bool:
    """Whether it is a letter of an alphabet that a map can show."""
    return character.isalpha() and unicodedata.name(character, "").startswith(_ALPHABETS)


@lru_cache(maxsize=32)
def _labels(entrants: tuple[_Entrant, ...]) -> Mapping[int, str]:
    labels: dict[int, str] = {}
    # Goon 1 and Goon 2 share their letters, and no Goblin may have them.
    families: dict[str, str] = {}
    for who in entrants:
        known = [other for other in entrants if who.hidden or not other.hidden]
        taken = {loose(word) for word in (*labels.values(), *(other.side for other in known))}
        names = "".join(f" {loose(other.name)}" for other in known if other.id != who.id)
        family = loose(who.name).rstrip("0123456789 ")
        for letters, number in _candidates(who.name):
            label = loose(letters + number)
            free = label not in taken and f" {label}" not in names
            if free and families.get(letters, family) == family:
                labels[who.id] = letters + number
                if number and letters.isalpha():
                    families[letters] = family
                break
    return labels


def _candidates(name: str) -> Iterator[tuple[str, str]]:
    """Letters and a number, ever less telling: Th2 for Thug 2, JA for Jo Ash or Jade, then #1.

    One letter never stands before a number, since that is how squares are named.
    """
    words = "".join(c if is_map_letter(c) else " " for c in loose(name).upper()).split()
    if words:
        first, *rest = list("".join(words))
        pairs = [first + second for second in [word[0] for word in words[1:]] + rest]
        if number := re.search(r"(?<![0-9])[0-9]{1,2}$", name):
            yield from ((pair.title(), number[0]) for pair in pairs)
        yield from ((letters, "") for letters in [*pairs, first])
    yield from (("#", str(serial)) for serial in count(1))
