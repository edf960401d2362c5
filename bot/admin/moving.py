"""Copying a SQLite database into an empty PostgreSQL one."""

from contextlib import closing
from pathlib import Path
from typing import Final

from sqlalchemy import Connection, Table, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import files
from bot.storage.database import Database
from bot.storage.errors import UnusableDatabase, explained
from bot.storage.schema import revisions
from bot.storage.tables import metadata

_BATCH: Final = 500
_LAST_ID: Final = text("SELECT seq FROM sqlite_sequence WHERE name = :table")


async def copy_database(file: Path, target: Database) -> dict[str, int]:
    """All of it in one transaction. Returns the number of rows in each table."""
    if target.on_sqlite:
        raise UnusableDatabase("Set DATABASE_URL to the PostgreSQL database to copy into.")
    if files.verify(file) != revisions()[0]:
        raise UnusableDatabase(f"{file} is from an older release. Start the bot on it once first.")
    with explained(f"{file} cannot be copied"), closing(files.claim(file, alone=True)):
        await target.migrate()
        async with target.write() as connection:
            for table in metadata.sorted_tables:
                await connection.exec_driver_sql(f"LOCK TABLE {table.name}")
                if await connection.scalar(select(select(table).exists())):
                    raise UnusableDatabase(f"{target} is not empty, so nothing was copied.")
            return {t.name: await _copy(file, t, connection) for t in metadata.sorted_tables}


async def _copy(file: Path, table: Table, target: AsyncConnection) -> int:
    count = 0
    with files.reading(file) as source, explained(f"The table {table.name} cannot be copied"):
        for rows in source.execute(select(table)).mappings().partitions(_BATCH):
            await target.execute(insert(table), [dict(row) for row in rows])
            count += len(rows)
        if last := _last_id(source, table):
            await target.execute(
                select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last))
            )
    return count


def _last_id(source: Connection, table: Table) -> int | None:
    """SQLite's counter also covers deleted rows, whose ids may still be on buttons."""
    if "id" not in table.c:
        return None
    counted: int | None = source.scalar(_LAST_ID, {"table": table.name})
    return counted or source.scalar(select(func.max(table.c.id)))
