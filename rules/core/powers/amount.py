"""An amount of harm or healing: a plain number, or dice such as 2d6+1."""

import re
from typing import Annotated, Final, NamedTuple

from pydantic import AfterValidator, StringConstraints

from rules.core.forms.names import fold

MOST_DICE: Final = 20
MOST_AMOUNT: Final = 999
_FORMULA = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]?|100)([+-][0-9]{1,3})?|([0-9]{1,3})")


class Formula(NamedTuple):
    dice: int
    sides: int
    bonus: int


def formula_of(amount: str) -> Formula:
    found = _FORMULA.fullmatch(amount)
    if not found or int(found[1] or 1) > MOST_DICE:
        raise ValueError(
            f"write a number up to {MOST_AMOUNT}, or up to {MOST_DICE} dice like 2d6+1"
        )
    if found[4]:
        return Formula(0, 1, int(found[4]))
    return Formula(int(found[1] or 1), int(found[2]), int(found[3] or 0))


def _tidied(typed: str) -> str:
    amount = fold(typed).replace(" ", "")
    formula = formula_of(amount)
    return amount if formula.dice else str(formula.bonus)


Amount = Annotated[str, StringConstraints(max_length=20), AfterValidator(_tidied)]
