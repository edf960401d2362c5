"""What a model's fields are. Files, settings and sheet text all work from this description."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from rules.core.model.base import COUNT, INTERNAL, MULTILINE, SELDOM_USED, Health, Item, Section

_UNBOUNDED: Final = 9999


class Shape(Enum):
    SCALAR = auto()
    LIST = auto()
    DICT = auto()
    MODEL = auto()
    ITEM = auto()
    """A model that goes by its name, such as a weapon."""


@dataclass(frozen=True)
class FieldSpec:
    """One field, or with no name, the keys or the entries of one."""

    name: str
    label: str
    title: str
    """What screens call it, where its label says too little. Commands still take the label."""
    help: str
    kind: Any
    """The type, without `Annotated` or `| None`."""
    optional: bool
    shape: Shape
    default: Any
    """Shared, so only to read. A required field's equals no value."""
    bounds: tuple[int, int] | None
    """The least and the most, of a whole number."""
    internal: bool
    seldom_used: bool
    multiline: bool
    count: bool
    health: Health | None
    section: str
    arguments: tuple["FieldSpec", ...]
    """Of a list or a dict. Read them as `key` and `entry`."""

    @property
    def heading(self) -> str:
        return self.title or self.label.capitalize()

    @property
    def key(self) -> "FieldSpec":
        return self.arguments[0]

    @property
    def entry(self) -> "FieldSpec":
        return self.arguments[-1]

    @property
    def is_model(self) -> bool:
        return self.shape in (Shape.MODEL, Shape.ITEM)


@cache
def fields_of(model: type[BaseModel]) -> tuple[FieldSpec, ...]:
    return tuple(_spec(name, info) for name, info in model.model_fields.items())


def visible_fields(model: type[BaseModel]) -> list[FieldSpec]:
    """Those that people see and set."""
    return [field for field in fields_of(model) if not field.internal]


def spec_of(annotation: Any) -> FieldSpec:
    """Describes a type that is no model's field."""
    return _spec("", FieldInfo.from_annotation(annotation))


def spoken(field_name: str) -> str:
    return field_name.replace("_", " ")


def _spec(name: str, info: FieldInfo) -> FieldSpec:
    kind, optional = _bare(info.annotation)
    shape = _shape(kind)
    # A default that is worked out from the other fields has no one value.
    fixed_default = not info.default_factory_takes_validated_data
    return FieldSpec(
        name=name,
        label=spoken(name),
        title=info.title or "",
        help=info.description or "",
        kind=kind,
        optional=optional,
        shape=shape,
        default=info.get_default(call_default_factory=True) if fixed_default else info.default,
        bounds=_bounds(info) if kind is int else None,
        internal=INTERNAL in info.metadata,
        seldom_used=SELDOM_USED in info.metadata,
        multiline=MULTILINE in info.metadata,
        count=COUNT in info.metadata,
        health=next((mark for mark in info.metadata if isinstance(mark, Health)), None),
        section=next((mark.title for mark in info.metadata if isinstance(mark, Section)), ""),
        arguments=tuple(map(spec_of, get_args(kind))) if shape in (Shape.LIST, Shape.DICT) else (),
    )


def _bare(annotation: Any) -> tuple[Any, bool]:
    """The type without `Annotated` or `| None`, and whether it allowed None."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) not in (Union, UnionType):
        return annotation, False
    kinds = [member for member in get_args(annotation) if member is not NoneType]
    kind = _bare(kinds[0])[0] if len(kinds) == 1 else annotation
    return kind, NoneType in get_args(annotation)


def _shape(kind: Any) -> Shape:
    if get_origin(kind) is list:
        return Shape.LIST
    if get_origin(kind) is dict:
        return Shape.DICT
    if get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, BaseModel):
        return Shape.ITEM if issubclass(kind, Item) else Shape.MODEL
    return Shape.SCALAR


def _bounds(info: FieldInfo) -> tuple[int, int]:
    low, high = -_UNBOUNDED, _UNBOUNDED
    for constraint in info.metadata:
        low, high = getattr(constraint, "ge", low), getattr(constraint, "le", high)
    return low, high
