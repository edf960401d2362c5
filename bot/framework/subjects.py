"""What each panel is about. A draft stores it, so a panel's name and fields never change."""

from dataclasses import astuple, fields
from typing import ClassVar, Final, Self

from pydantic.dataclasses import dataclass

from bot.services.fights.loaded_fight import LoadedFight
from rules.core.engine.waits import Wait
from rules.core.model.steps import WaitKind

_SEPARATOR: Final = ":"


@dataclass(frozen=True)
class Subject:
    """Only the last field may hold free text, or combatants' keys: either may have colons."""

    panel: ClassVar[str]

    def stored(self) -> str:
        values = (int(value) if isinstance(value, bool) else value for value in astuple(self))
        return _SEPARATOR.join(map(str, values))

    @classmethod
    def read(cls, stored: str) -> Self:
        count = len(fields(cls))
        return cls(*stored.split(_SEPARATOR, count - 1)[:count])


@dataclass(frozen=True)
class AnswerSubject(Subject):
    """Names the question and not the wait, so that a draft outlasts an undo or a tie."""

    panel = "answer"
    fight: int
    combatant: int
    question: str

    @classmethod
    def of(cls, loaded: LoadedFight, wait: Wait) -> Self:
        return cls(loaded.id, wait.who.id, wait.question.tag)


@dataclass(frozen=True)
class WhoseSubject(Subject):
    panel = "whose"
    fight: int
    kind: WaitKind
    roll: bool = False


@dataclass(frozen=True)
class PlanSubject(Subject):
    panel = "plan"
    fight: int
    combatant: int


@dataclass(frozen=True)
class OddsSubject(Subject):
    panel = "odds"
    fight: int
    combatant: int


@dataclass(frozen=True)
class OrdersSubject(Subject):
    panel = "orders"
    fight: int
    keys: str


@dataclass(frozen=True)
class SavedOrdersSubject(Subject):
    panel = "saved_orders"
    entry: int


@dataclass(frozen=True)
class JoinSubject(Subject):
    panel = "join"
    fight: int
    player: int
    side: str


@dataclass(frozen=True)
class CardSubject(Subject):
    panel = "card"
    entry: int


@dataclass(frozen=True)
class GmValuesSubject(Subject):
    panel = "tracked"
    fight: int
    keys: str


@dataclass(frozen=True)
class AmendSubject(Subject):
    panel = "amend"
    fight: int


@dataclass(frozen=True)
class OptionsSubject(Subject):
    panel = "options"
    fight: int


@dataclass(frozen=True)
class ServerSubject(Subject):
    panel = "server"
