"""What the referee keeps beside a fight's rules state. Undo leaves it alone."""

from datetime import datetime
from typing import Any, Generic, Literal

from pydantic import Field

from rules.core.automation.aids import Aids, OrdersT
from rules.core.model import Model


class Clock(Model):
    """The time that one blocking wait has taken."""

    opened: datetime


class Desk(Model, Generic[OrdersT]):
    format: Literal[1] = 1
    aids: Aids[OrdersT] = Field(default={}, validate_default=True)
    announced: list[str] = []
    """The open waits that the channel has been told of, each with who was asked."""
    clocks: dict[str, Clock] = {}
    stand_ins: dict[int, int] = {}
    """Who answers for each player who is away."""
    recent: list[tuple[int, str]] = []
    """The latest public outcomes, with their versions, for recaps."""
    last_turns: dict[int, int] = {}
    """The version at which each user last declared."""


AnyDesk = Desk[Any]
