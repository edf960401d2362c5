"""Combatants and whole fights as data, before they are in play."""

from typing import Any, Final, Generic

from pydantic import Field

from rules.core.automation.aids import Tactic
from rules.core.board import Board
from rules.core.combatant import SheetT, StatusT
from rules.core.model import Model, Name

MOST_COMBATANTS: Final = 60


class Recruit(Model, Generic[SheetT, StatusT]):
    name: Name
    sheet: SheetT
    status: StatusT | None = None
    """Injuries brought from an earlier fight."""
    count: int = Field(1, ge=1, le=MOST_COMBATANTS)
    side: Name | None = None
    hidden: bool = False
    square: str | None = None
    portrait: str = ""
    tactic: Tactic | None = None


class Setup(Model, Generic[SheetT, StatusT]):
    title: Name
    scene: str = ""
    options: dict[str, str] = {}
    """As /encounter options would set them."""
    board: Board | None = None
    npcs: list[Recruit[SheetT, StatusT]] = []
    heroes: list[Recruit[SheetT, StatusT]] = []
    """Ready-made characters, handed out in order to those who join."""


AnyRecruit = Recruit[Any, Any]
AnySetup = Setup[Any, Any]
