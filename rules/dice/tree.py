"""A roll as it was written."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Pick:
    """Which dice: the `number` highest (h) or lowest (l), or those over, under or showing it."""

    way: str
    number: int


@dataclass(frozen=True)
class Rule:
    """What to do with the picked dice: k, p, rr, ro, e, mi or ma."""

    action: str
    picks: tuple[Pick, ...]


# Compared by identity, since the two pools of 1d6+1d6 roll apart.
@dataclass(frozen=True, eq=False)
class Pool:
    text: str
    count: int
    sides: int
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Number:
    text: str
    value: Fraction


@dataclass(frozen=True)
class Signed:
    sign: str
    inner: "Node"


@dataclass(frozen=True)
class Operation:
    left: "Node"
    symbol: str
    right: "Node"


@dataclass(frozen=True)
class Bracket:
    inner: "Node"


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    label: str


Node = Pool | Number | Signed | Operation | Bracket | Labelled
