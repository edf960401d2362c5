"""The record of a fight: who did what, every die, and the events."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.tables import journal
from rules.core.model.base import Model
from rules.core.model.events import Event
from rules.dice import Throw


class Tag(StrEnum):
    """What the journal calls the entries that no Command makes. The values never change."""

    ADOPT = "Adopt"
    AMEND = "Amend"
    CORRECT = "Correct"
    EXPORT = "Export"
    FORGET = "Forget"
    FREE_ROLL = "FreeRoll"
    MORE_TIME = "MoreTime"
    REWARD = "Reward"
    UNDO = "Undo"
    WITHDRAW = "Withdraw"


class Entry(Model):
    format: Literal[1] = 1
    command: str
    """A Command's tag, or a Tag."""
    arguments: dict[str, Any] = {}
    throws: list[Throw] = []
    purposes: list[str] = []
    """What each throw was for. Release 0.1.0 and free rolls have none."""
    events: list[Event] = []
    """As the GM sees them: project before showing."""


@dataclass(frozen=True)
class Line:
    version: int
    at: datetime
    user: int | None
    undone: bool
    entry: Entry

    @classmethod
    def load(cls, row: Row[Any]) -> "Line":
        return cls(
            row.version, row.at, row.user_id, row.undone, Entry.model_validate_json(row.entry)
        )


async def read_journal(db: Database, fight_id: int, version: int | None = None) -> list[Line]:
    """The whole journal in order, or the one line of that version."""
    async with db.read() as connection:
        return await journal_lines(connection, fight_id, version)


async def latest_lines(db: Database, fight_id: int, count: int) -> list[Line]:
    """The newest first, less what was undone."""
    query = select(journal).where(journal.c.fight_id == fight_id, ~journal.c.undone)
    async with db.read() as connection:
        rows = await connection.execute(query.order_by(journal.c.version.desc()).limit(count))
        return [Line.load(row) for row in rows]


async def journal_lines(
    connection: AsyncConnection, fight_id: int, version: int | None = None
) -> list[Line]:
    query = select(journal).where(journal.c.fight_id == fight_id).order_by(journal.c.version)
    rows = await connection.execute(
        query if version is None else query.where(journal.c.version == version)
    )
    return [Line.load(row) for row in rows]
