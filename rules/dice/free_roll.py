"""A typed roll such as 4d6kh3+2: parsed, evaluated, then written out with every die."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.dice.evaluation import Evaluation, RolledDie, evaluate
from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.dice.tree import Bracket, Labelled, Node, Number, Operation, Pool, Signed

_PRINTED = str.maketrans("-*", "−×")


@dataclass(frozen=True)
class Piece:
    text: str
    dropped: bool = False
    strong: bool = False


@dataclass(frozen=True)
class FreeRoll:
    total: int
    comment: str
    pieces: list[Piece]
    """The working as plain text, to be joined with nothing between. It leaves out the total."""


def roll(expression: str, dice: Dice) -> FreeRoll:
    parsed = parse(expression)
    evaluation = evaluate(parsed.tree, dice)
    return FreeRoll(evaluation.total, parsed.comment, list(_working(parsed.tree, evaluation)))


def _working(node: Node, evaluation: Evaluation) -> Iterator[Piece]:
    match node:
        case Number():
            yield Piece(node.text)
        case Pool():
            faces = [face for die in evaluation.pools[node] for face in _faces(die, node.sides)]
            yield Piece(f"{node.text} (")
            yield from [piece for face in faces for piece in (Piece(", "), face)][1:]
            yield Piece(")")
        case Signed():
            yield Piece(node.sign.translate(_PRINTED))
            yield from _working(node.inner, evaluation)
        case Operation():
            yield from _working(node.left, evaluation)
            yield Piece(f" {node.symbol.translate(_PRINTED)} ")
            yield from _working(node.right, evaluation)
        case Bracket():
            yield Piece("(")
            yield from _working(node.inner, evaluation)
            yield Piece(")")
        case Labelled():
            yield from _working(node.inner, evaluation)
            yield Piece(f" {node.label}")


def _faces(die: RolledDie, sides: int) -> Iterator[Piece]:
    for face in die.rerolled:
        yield Piece(str(face), dropped=True)
    text = str(die.face) if die.value == die.face else f"{die.face}→{die.value}"
    extreme = die.face == die.value and die.face in (1, sides)
    yield Piece(text + "!" * die.exploded, die.dropped, strong=extreme and not die.dropped)
