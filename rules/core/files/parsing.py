"""A stranger's YAML or JSON as plain lists, dicts and strings, within limits."""

import json
from collections.abc import Iterable
from typing import Any, Final

import yaml

from rules.core.model.text import one_line
from rules.refusal import Refusal

MOST_BYTES: Final = 256 * 1024
MOST_DEPTH: Final = 16
SIZE_LIMIT: Final = f"A file can hold {MOST_BYTES // 1024} KB"

_TOO_DEEP: Final = f"The file nests more than {MOST_DEPTH} levels deep, which no sheet needs."
_NOT_TEXT: Final = "The file is not UTF-8 text. Save it as plain text in UTF-8, then try again."


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"{SIZE_LIMIT}. Split this one into several.")


def require_exportable(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"{SIZE_LIMIT}, and this would be more. Export them one at a time.")


def read_flow(text: str) -> object:
    """YAML's one-line form, as a spreadsheet's cell holds it."""
    try:
        value = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError, Refusal):
        raise Refusal(
            "its brackets, commas or quotes do not pair up. Write it like "
            "{name: Boat Hook, hands: 2}, with quotes around text that has , : * @ or [ in it."
        ) from None
    _room_left(2 * len(text), value, MOST_DEPTH)
    return value


def read_document(data: bytes, filename: str) -> object:
    """Scalars stay text, so that No is a name and 010 is ten until a field says otherwise."""
    require_size(len(data))
    if not data.strip():
        raise Refusal("The file is empty.")
    try:
        if filename.lower().endswith(".json"):
            document = json.loads(
                data, parse_int=str, parse_float=str, object_pairs_hook=_every_field
            )
        else:
            document = yaml.load(data, _Loader)
    except (UnicodeDecodeError, yaml.reader.ReaderError):
        raise Refusal(_NOT_TEXT) from None
    except json.JSONDecodeError as error:
        advice = "JSON allows no comments, no ``` fences and no comma before a closing bracket."
        raise Refusal(f"Line {error.lineno} is not valid JSON: {error.msg}. {advice}") from None
    except yaml.MarkedYAMLError as error:
        raise Refusal(_syntax_fault(error)) from None
    except (ValueError, OverflowError):
        raise Refusal("The file has a \\U escape that stands for no character.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    _room_left(MOST_BYTES, document, MOST_DEPTH)
    return document


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                line = key.start_mark.line + 1
                raise Refusal(f"Line {line} has a list or a group where a field's name should be.")
        build: Any = self.construct_object
        return _every_field([(key.value, build(value)) for key, value in node.value])


def _every_field(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Both parsers would drop a repeated key. Padded, it reaches the reader, which names it."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[f"{key} " if key in fields else key] = value
    return fields


def _room_left(room: int, value: object, levels: int) -> int:
    """The room left once `value` is written out, so that aliases cannot multiply a small file."""
    room -= max(len(value), 1) if isinstance(value, str) else 1
    if room < 0:
        raise Refusal(f"{SIZE_LIMIT}, and each alias counts as all that it stands for.")
    if isinstance(value, dict | list):
        if levels == 0:
            raise Refusal(_TOO_DEEP)
        parts: Iterable[object] = [*value, *value.values()] if isinstance(value, dict) else value
        for part in parts:
            room = _room_left(room, part, levels - 1)
    return room


def _syntax_fault(error: yaml.MarkedYAMLError) -> str:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    cause = one_line(", ".join(filter(None, (error.context, error.problem))))[:200]
    return (
        f"The YAML goes wrong at or just before line {line}: {cause}. Use ordinary spaces, "
        "not tabs or non-breaking ones, and put quotes around text that has : * @ or [ in it."
    )
