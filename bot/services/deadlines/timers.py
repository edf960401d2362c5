"""Which of this process's fights are due, by the index on `fights.due_at`."""

from datetime import datetime
from typing import Final, NamedTuple

from sqlalchemy import select, update

from bot.services.shards import Shards
from bot.storage.database import Database
from bot.storage.tables import fights

_BATCH: Final = 50


class Timer(NamedTuple):
    id: int
    """The fight's."""
    ruleset: str
    channel_id: int
    due_at: datetime


class Timers:
    def __init__(self, db: Database, shards: Shards) -> None:
        self._db = db
        self._in_order = (
            select(fights.c.id, fights.c.ruleset, fights.c.channel_id, fights.c.due_at)
            .where(fights.c.due_at.is_not(None), shards.own(fights.c.guild_id))
            .order_by(fights.c.due_at)
        )

    async def earliest(self) -> list[Timer]:
        async with self._db.read() as connection:
            return [Timer(*row) for row in await connection.execute(self._in_order.limit(_BATCH))]

    async def postpone(self, timer: Timer, until: datetime) -> None:
        """Unless a command has set it since it was read."""
        unchanged = update(fights).filter_by(id=timer.id, due_at=timer.due_at)
        async with self._db.write() as connection:
            await connection.execute(unchanged.values(due_at=until))
