"""A stranger's YAML or JSON as plain lists, dicts and strings, within limits."""

import json
from collections.abc import Iterable
from typing import Any, Final

import yaml

from rules.core.names import loose
from rules.core.text import one_line
from rules.refusal import Refusal

MOST_BYTES: Final = 256 * 1024
MOST_DEPTH: Final = 16
SIZE_LIMIT: Final = f"A file can hold {MOST_BYTES // 1024} KB"

_TOO_DEEP: Final = f"The file nests more than {MOST_DEPTH} levels deep, which no sheet needs."
_NOT_TEXT: Final = "The file is not UTF-8 text. Save it as plain text in UTF-8, then try again."


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"{SIZE_LIMIT}. Split this one into several.")


def read_document(data: bytes, filename: str) -> object:
    """Scalars stay text, so that No is a name and 010 is ten until a field says otherwise."""
    require_size(len(data))
    try:
        if filename.lower().endswith(".json"):
            document = json.loads(data, parse_int=str, parse_float=str, object_pairs_hook=_unique)
        else:
            document = yaml.load(data, _Loader)
    except (UnicodeDecodeError, yaml.reader.ReaderError):
        raise Refusal(_NOT_TEXT) from None
    except json.JSONDecodeError as error:
        raise Refusal(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except yaml.MarkedYAMLError as error:
        raise Refusal(_syntax_fault(error)) from None
    except (ValueError, OverflowError):
        raise Refusal("The file has a \\U escape that stands for no character.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    _spend(MOST_BYTES, document, MOST_DEPTH)
    return document


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        build: Any = self.construct_object
        pairs = [(build(key), build(value)) for key, value in node.value]
        return _unique(pairs, f" from line {node.start_mark.line + 1}")


def _unique(pairs: list[tuple[Any, Any]], place: str = "") -> dict[str, Any]:
    """Both parsers would keep the last of two equal keys, and say nothing."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if not isinstance(key, str):
            raise Refusal(f"In the fields{place}, a list or a group stands where a name should.")
        if key in fields:
            owner = next((v for k, v in fields.items() if loose(k) == "name"), None)
            whose = f" of {_brief(owner)}" if isinstance(owner, str) else ""
            raise Refusal(f"“{_brief(key)}” is given twice in the fields{whose}{place}. Keep one.")
        fields[key] = value
    return fields


def _spend(room: int, value: object, levels: int) -> int:
    """The room left once `value` is written out, so that aliases cannot multiply a small file."""
    room -= max(len(value), 1) if isinstance(value, str) else 1
    if room < 0:
        raise Refusal(f"{SIZE_LIMIT}, and each alias counts as all that it stands for.")
    if isinstance(value, dict | list):
        if levels == 0:
            raise Refusal(_TOO_DEEP)
        parts: Iterable[object] = [*value, *value.values()] if isinstance(value, dict) else value
        for part in parts:
            room = _spend(room, part, levels - 1)
    return room


def _syntax_fault(error: yaml.MarkedYAMLError) -> str:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    cause = " ".join(filter(None, (error.context, error.problem)))[:200]
    advice = "Indent with spaces, not tabs, and put quotes around text that has : * @ or [ in it."
    return f"Line {line} is not valid YAML: {one_line(cause)}. {advice}"


def _brief(text: str) -> str:
    return one_line(text)[:60]
