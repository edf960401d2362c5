"""The stretches when this process's shards had no bot, which count against nobody's clock."""

from datetime import datetime
from typing import Literal

from sqlalchemy import select

from bot.services.shards import Shards
from bot.storage.database import Database
from bot.storage.facts import recall, remember
from bot.storage.tables import fights, journal
from rules.core.model.base import Model
from rules.core.model.table_options import LONGEST_DEADLINE


class Outage(Model):
    start: datetime
    end: datetime


class Uptime(Model):
    format: Literal[1] = 1
    alive_at: datetime | None = None
    """The latest return or clean stop."""
    outages: list[Outage] = []


class UptimeLog:
    def __init__(self, db: Database, shards: Shards) -> None:
        self._db, self._shards = db, shards
        self._fact = f"uptime of {sorted(shards.ids)} in {shards.count}" if shards.ids else "uptime"

    async def note_return(self, now: datetime, last_seen: datetime | None) -> list[Outage]:
        """Records the outage that has just ended, and returns all that a clock may yet be owed."""
        uptime = await self._read()
        signs_of_life = (uptime.alive_at, last_seen, await self._latest_command())
        start = max(filter(None, signs_of_life), default=now)
        if start < now:
            # Every running clock has come due since the older ones, and been given that time then.
            recent = [outage for outage in uptime.outages if outage.end > start - LONGEST_DEADLINE]
            uptime.outages = [*recent, Outage(start=start, end=now)]
        await self._note_alive(uptime, now)
        return uptime.outages

    async def note_stop(self, now: datetime) -> None:
        await self._note_alive(await self._read(), now)

    async def _read(self) -> Uptime:
        return Uptime.model_validate_json(await recall(self._db, self._fact) or "{}")

    async def _note_alive(self, uptime: Uptime, now: datetime) -> None:
        uptime.alive_at = now
        await remember(self._db, self._fact, uptime.model_dump_json())

    async def _latest_command(self) -> datetime | None:
        # Interaction ids rise with time and have an index, so this reads a row or so.
        guild = select(fights.c.guild_id).where(fights.c.id == journal.c.fight_id).scalar_subquery()
        own = self._shards.own(guild)
        query = select(journal.c.at).where(journal.c.interaction_id.is_not(None), own)
        async with self._db.read() as connection:
            at: datetime | None = await connection.scalar(
                query.order_by(journal.c.interaction_id.desc()).limit(1)
            )
            return at
