"""Fixtures that run a test on PostgreSQL too, and ways to look into a database."""

import asyncio
import os
import secrets
import zlib

import pytest
from sqlalchemy import make_url, select
from typer.testing import CliRunner

from bot.admin.commands import admin
from bot.storage.database import Database
from bot.storage.tables import metadata

SERVER = os.environ.get("RIPOSTE_TEST_POSTGRES")


async def _on_the_server(statement):
    async with Database(SERVER) as server, server.read() as connection:
        await connection.exec_driver_sql(statement)


def _fresh_database():
    if not SERVER:
        pytest.skip("RIPOSTE_TEST_POSTGRES names no PostgreSQL server")
    name = f"riposte_test_{secrets.token_hex(6)}"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(_on_the_server(f"CREATE DATABASE {name}"))
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
        runner.run(_on_the_server(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture
def postgres_url():
    yield from _fresh_database()


@pytest.fixture
def spare_postgres_url():
    yield from _fresh_database()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/riposte.db"


sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def riposte(tmp_path, monkeypatch):
    """Runs one of the host's commands in the test's folder, with these settings."""
    monkeypatch.chdir(tmp_path)

    async def run(*arguments, typing=None, **settings):
        env = {"DISCORD_TOKEN": "unused", "DATABASE_URL": f"sqlite:///{tmp_path}/riposte.db"}
        env |= {"BACKUP_DIR": "backups"} | settings
        return await asyncio.to_thread(
            CliRunner().invoke, admin, [*map(str, arguments)], typing, env, catch_exceptions=False
        )

    return run


async def contents(db):
    """Every row of every table, with what is compressed spelled out."""
    async with db.read() as connection:
        return {
            table.name: [
                {k: zlib.decompress(v).decode() if isinstance(v, bytes) else v for k, v in row}
                for found in await connection.execute(select(table).order_by(*table.primary_key))
                for row in [found._asdict().items()]
            ]
            for table in metadata.sorted_tables
            if table.name != "facts"
        }


async def contents_at(url):
    async with Database(url) as db:
        return await contents(db)
