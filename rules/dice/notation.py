"""Reading a typed roll into a tree. Nothing is rolled here."""

import re
import string
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Final

from lark import Lark, Token, Transformer_NonRecursive, UnexpectedInput, v_args

from rules.dice.comments import comment_from
from rules.dice.tree import Bracket, Labelled, Node, Number, Operation, Pick, Pool, Rule, Signed
from rules.refusal import Refusal

LONGEST_ROLL: Final = 300

_GRAMMAR = r"""
    start: sum COMMENT?
    ?sum: product | sum SIGN product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: labelled | SIGN labelled
    ?labelled: atom | atom LABEL+
    ?atom: NUMBER -> number | DICE RULE* -> pool | "(" sum ")" -> bracket

    SIGN: "+" | "-"
    TIMES: "*" | "//" | "/"
    NUMBER: /[0-9]*\.?[0-9]+/
    DICE.2: /[0-9]*d([0-9]+|%)|[0-9]+d/
    // After a space, e4 and p1 are as likely to be squares, and "plead" is no pl.
    RULE: /([kp][hl<>]|(rr|ro|(?<! )e|!)[<>]?|(?<! )p|mi|ma)[0-9]+/
        | /([kp][hl]|(?<! )e)(?![^\W\d]|['’-][^\W\d])/
        | /!(?!!)/
    LABEL: /\[[^\[\]]*\]/
    COMMENT.-1: /.+/
    %ignore " "
"""
_RULE = re.compile(r"(rr|ro|mi|ma|[kpe!])([hl<>]?)([0-9]*)")

# One character for one, so that a position in the plain text is also one in what was typed.
_TYPED = string.ascii_uppercase + "−–—‐‑×·÷"
_PLAIN = str.maketrans(_TYPED, string.ascii_lowercase + "-----**/") | {
    wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)
}


@dataclass(frozen=True)
class Parsed:
    tree: Node
    comment: str


def parse(expression: str) -> Parsed:
    typed = " ".join(expression.split())
    if len(typed) > LONGEST_ROLL:
        raise Refusal(f"That is too long: a roll holds up to {LONGEST_ROLL} characters.")
    plain = typed.translate(_PLAIN)
    try:
        tree = _parser().parse(plain)
    except UnexpectedInput as error:
        raise Refusal(_why_unreadable(typed, error)) from None
    split = len(plain) - sum(len(tail) for tail in tree.children if isinstance(tail, Token))
    comment = comment_from(typed[split:], plain[:split], plain[split:])
    return Parsed(_Builder(typed).transform(tree), comment)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _why_unreadable(typed: str, error: UnexpectedInput) -> str:
    ended = getattr(getattr(error, "token", None), "type", "") == "$END"
    start = len(typed) if ended else error.pos_in_stream or 0
    read, rest = typed[:start].strip(), typed[start:]
    if not read:
        return "Start with the dice, such as 1d20+5. A comment goes after them."
    if rest:
        return (
            f"“{rest}” cannot follow “{read}”. Use numbers, dice and paired brackets, "
            "and put # before a comment."
        )
    missing = "A number or dice" if read.translate(_PLAIN)[-1] in "+-*/(" else "A closing bracket"
    return f"{missing} must follow “{read}”."


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Node]):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self._typed = typed

    def start(self, roll: Node, _comment: Token | None = None) -> Node:
        return roll

    def operation(self, left: Node, symbol: Token, right: Node) -> Node:
        return Operation(left, str(symbol), right)

    def signed(self, sign: Token, inner: Node) -> Node:
        return Signed(str(sign), inner)

    def labelled(self, inner: Node, *labels: Token) -> Node:
        return Labelled(inner, self._typed[labels[0].start_pos : labels[-1].end_pos])

    def bracket(self, inner: Node) -> Node:
        return Bracket(inner)

    def number(self, digits: Token) -> Node:
        return Number(str(digits), Fraction(digits))

    def pool(self, dice: Token, *rules: Token) -> Node:
        count, sides = (dice + "6" if dice.endswith("d") else dice).split("d")
        faces = 100 if sides == "%" else int(sides)
        text = f"{count or 1}d{sides}{''.join(rules)}"
        return Pool(text, int(count or 1), faces, _joined([_rule(rule, faces) for rule in rules]))


def _rule(text: str, sides: int) -> Rule:
    ((action, way, digits),) = _RULE.findall(text)
    unsaid = 1 if way else sides
    return Rule(action.replace("!", "e"), (Pick(way, int(digits or unsaid)),))


def _joined(rules: list[Rule]) -> tuple[Rule, ...]:
    """Neighbours of one kind act together: kh1kl1 keeps two dice, and rr1rr2 leaves neither."""
    joined: list[Rule] = []
    for rule in rules:
        if joined and joined[-1].action == rule.action and rule.action not in ("mi", "ma"):
            rule = Rule(rule.action, joined.pop().picks + rule.picks)
        joined.append(rule)
    return tuple(joined)
