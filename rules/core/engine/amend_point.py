"""What a command keeps so that the GM can amend any of its results.

Storing the fight costs more than landing a result, so it is stored once, before the first. A later
result is reached by giving the same answers and dice again.
"""

from typing import Any, Literal

from pydantic import model_validator

from rules.core.forms.form import Draft
from rules.core.model.base import Model
from rules.dice import Throw


class GivenAnswer(Model):
    wait: str
    draft: Draft
    serial: int
    """The fight's afterwards. Prose takes ids too, and is not kept here."""


class LandedResult(Model):
    step: int | None
    """Its id, by which to tell that the way back has led to it."""
    told: str = ""
    """The sentence that says what it came to, as the GM reads it."""
    secret: bool = False
    """Players were shown nothing of it."""
    provisional: bool = False
    """It only showed dice, which the next result goes on with."""
    facts_before: int = 0
    """How many facts its command had recorded by then. Amending it replaces the rest."""
    dice_before: int = 0
    """How many dice its command had thrown by then."""
    throws: list[Throw] = []
    """Those of its landing. Only in points stored before dice had purposes."""
    later: list[Throw] = []
    """Likewise: thrown before the next result or question, such as a new round's initiative."""


class AmendPoint(Model):
    format: Literal[2] = 2
    snapshot: str
    """The fight just before the first result landed."""
    results: list[LandedResult] = []
    answers: list[GivenAnswer] = []
    """All the automatic ones since."""
    throws: list[Throw] = []
    """All the dice since."""

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        if stored.get("format") != 1:
            return stored
        only = {"step": None, "throws": stored["throws"], "later": stored["later"]}
        return {"snapshot": stored["snapshot"], "results": [only]}
