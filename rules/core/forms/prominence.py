"""Which of a completed form's answers people most often change."""

from typing import Final

from rules.core.forms.form import Entry, Progress

_USUAL_ORDER: Final = ("target", "using", "amount", "action")


def changeable(progress: Progress) -> list[Entry]:
    return [entry for entry in progress.entries if entry.field.forced is None]


def most_wanted_first(progress: Progress) -> list[Entry]:
    """What the form features, then what /declare names. A sub-form's defaults come last."""

    def rank(entry: Entry) -> tuple[bool, bool, int]:
        scope, _, name = entry.field.name.rpartition(".")
        place = _USUAL_ORDER.index(name) if name in _USUAL_ORDER else len(_USUAL_ORDER)
        minor = bool(scope) and entry.field.default is not None
        return entry.field.name not in progress.featured, minor, place

    return sorted(changeable(progress), key=rank)
