import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage.schema import upgrade

_DRIVERS = {"sqlite": "aiosqlite", "postgresql": "asyncpg", "postgres": "asyncpg"}


class UnusableDatabase(Exception):
    """A sentence for the admin."""


class Database:
    """On SQLite, one writer at a time and separate readers, so that nobody meets a lock."""

    def __init__(self, url: str) -> None:
        self.url = _async_url(url)
        self.on_sqlite = self.url.get_backend_name() == "sqlite"
        self._turn: AbstractAsyncContextManager[Any]
        if self.on_sqlite:
            self.writer = _sqlite_writer(self.url, foreign_keys=True)
            self.reader = create_async_engine(
                self.url, isolation_level="AUTOCOMMIT", max_overflow=0
            )
            self._turn = asyncio.Lock()
        else:
            self.writer = self.reader = create_async_engine(self.url, pool_pre_ping=True)
            self._turn = nullcontext()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction. Never open a second inside it."""
        async with self._turn, self.writer.begin() as connection:
            yield connection

    def read(self) -> AsyncConnection:
        return self.reader.connect()

    async def migrate(self) -> None:
        if self.on_sqlite:
            Path(str(self.url.database)).parent.mkdir(parents=True, exist_ok=True)
        # With foreign keys on, rebuilding a parent table would delete its children.
        engine = _sqlite_writer(self.url, foreign_keys=False) if self.on_sqlite else self.writer
        try:
            async with engine.begin() as connection:
                await connection.run_sync(upgrade)
        finally:
            await engine.dispose()

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


async def upsert(connection: AsyncConnection, table: Table, **row: Any) -> None:
    """Insert the row, or replace the one with its primary key."""
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    statement = dialect.insert(table).values(row)
    await connection.execute(
        statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=row)
    )


def _async_url(text: str) -> URL:
    url = make_url(text)
    backend = url.get_backend_name()
    if backend not in _DRIVERS:
        raise UnusableDatabase(f"DATABASE_URL names {backend}; use SQLite or PostgreSQL.")
    if backend == "sqlite" and url.database in (None, "", ":memory:"):
        raise UnusableDatabase("DATABASE_URL names no file, so every fight would be lost.")
    name = "sqlite" if backend == "sqlite" else "postgresql"
    return url.set(drivername=f"{name}+{_DRIVERS[backend]}")


def _sqlite_writer(url: URL, *, foreign_keys: bool) -> AsyncEngine:
    engine = create_async_engine(url, pool_size=1, max_overflow=0, connect_args={"timeout": 30})

    @event.listens_for(engine.sync_engine, "connect")
    def configure(driver: Any, _: object) -> None:
        # Left to itself, the driver reads and runs DDL outside the transaction.
        driver.isolation_level = None
        cursor = driver.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={foreign_keys:d}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin_immediate(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
