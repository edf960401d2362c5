"""Everything that is stored for one server: counting, exporting and deleting it."""

import asyncio
import gzip
import json
from collections.abc import AsyncIterator
from typing import Any, Final

from sqlalchemy import Row, Select, delete, func, select

from bot.storage.database import Database
from bot.storage.tables import (
    appearances,
    cards,
    drafts,
    fights,
    journal,
    library,
    outbox,
    players,
    servers,
    voiced,
)

# Every other row of a server belongs to one of its fights, and goes with it.
_OF_SERVER: Final = (servers, players, library, drafts, fights)
_OF_FIGHT: Final = (journal, outbox, voiced, cards, appearances)
_JSON_COLUMNS: Final = {"snapshot", "desk", "entry", "post", "body"}


async def count_data(db: Database, guild_id: int) -> dict[str, int]:
    async with db.read() as connection:
        return {
            table.name: await connection.scalar(
                select(func.count()).select_from(table).filter_by(guild_id=guild_id)
            )
            or 0
            for table in _OF_SERVER
        }


async def delete_server(db: Database, guild_id: int) -> None:
    async with db.write() as connection:
        for table in _OF_SERVER:
            await connection.execute(delete(table).filter_by(guild_id=guild_id))


async def export_server(db: Database, guild_id: int, limit: int) -> AsyncIterator[bytes]:
    """Gzipped JSON Lines, in files of at most `limit` bytes that each open by themselves."""
    file = b""
    async for lines in _batches(db, guild_id, limit // 2):
        # Gzip streams that are joined end to end read as one.
        packed = await asyncio.to_thread(gzip.compress, lines)
        if file and len(file) + len(packed) > limit:
            yield file
            file = b""
        file += packed
    yield file


async def _batches(db: Database, guild_id: int, size: int) -> AsyncIterator[bytes]:
    batch = bytearray()
    async for line in _lines(db, guild_id):
        if batch and len(batch) + len(line) > size:
            yield bytes(batch)
            batch.clear()
        batch += line
    yield bytes(batch)


async def _lines(db: Database, guild_id: int) -> AsyncIterator[bytes]:
    """A fight at a time, so that no connection is held while a file uploads."""
    fight_ids = select(fights.c.id).filter_by(guild_id=guild_id).order_by(fights.c.id)
    wanted = [(table, {"guild_id": guild_id}) for table in _OF_SERVER if table is not fights]
    for (fight_id,) in await _rows(db, fight_ids):
        wanted += [(fights, {"id": fight_id}), *((t, {"fight_id": fight_id}) for t in _OF_FIGHT)]
    for table, where in wanted:
        for row in await _rows(db, select(table).filter_by(**where).order_by(*table.primary_key)):
            fields = {
                name: json.loads(value) if name in _JSON_COLUMNS else value
                for name, value in row._asdict().items()
            }
            line = json.dumps({"table": table.name, **fields}, ensure_ascii=False, default=str)
            yield f"{line}\n".encode()


async def _rows(db: Database, query: Select[Any]) -> list[Row[Any]]:
    async with db.read() as connection:
        return list(await connection.execute(query))
