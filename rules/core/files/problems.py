"""What a model's validation found wrong, in words that someone typing a value can act on."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from pydantic_core import ErrorDetails

from rules.core.model.fields import spoken
from rules.core.model.text import counted, one_line

_BOUNDS: Final = {
    "less_than_equal": "can be at most",
    "greater_than_equal": "must be at least",
    "less_than": "must be below",
    "greater_than": "must be above",
    "multiple_of": "must be a multiple of",
}
_LONGEST_QUOTE: Final = 60


def place_of(problem: ErrorDetails, data: object) -> list[str]:
    """The way to the value by labels and names, without the validator's own markers."""
    place = []
    for part in problem["loc"]:
        if isinstance(data, list) and isinstance(part, int):
            data = data[part]
            name = data.get("name") if isinstance(data, Mapping) else None
            place.append(one_line(str(name or ""))[:_LONGEST_QUOTE] or f"entry {part + 1}")
        elif isinstance(data, Mapping) and (part in data or problem["type"] == "missing"):
            data = data.get(part)
            place.append(spoken(str(part))[:_LONGEST_QUOTE])
    return place


def sentence_for(problem: ErrorDetails, subject: str, shown: Callable[[Any], str]) -> str:
    """`shown` puts a value into words."""
    kind, given, limits = problem["type"], problem["input"], problem.get("ctx", {})
    if kind == "value_error":
        # Our own validators write their own advice.
        return f"for {subject}, {limits['error']}." if subject else f"{limits['error']}."
    subject = subject or "that"
    if kind in _BOUNDS:
        (limit,) = limits.values()
        return f"{subject} {_BOUNDS[kind]} {shown(limit)}, not {shown(given)}."
    if kind == "missing":
        return f"{subject} is missing."
    if kind in ("string_too_short", "too_short") and limits["min_length"] == 1:
        return f"{subject} cannot be empty."
    if kind in ("string_too_short", "too_short"):
        return f"{subject} needs at least {_size(kind, limits['min_length'])}."
    if kind in ("string_too_long", "too_long"):
        return f"{subject} can have at most {_size(kind, limits['max_length'])}, not {len(given)}."
    return f"{subject} cannot be “{one_line(shown(given))[:_LONGEST_QUOTE]}”."


def _size(kind: str, length: int) -> str:
    if kind.startswith("string"):
        return counted(length, "character")
    return f"{length} {'entry' if length == 1 else 'entries'}"
