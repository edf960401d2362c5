from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database, upsert
from bot.storage.tables import servers
from rules.core.model.base import Model
from rules.core.model.table_options import TableOptions


class ServerSettings(Model):
    format: Literal[1] = 1
    gm_role: int | None = None
    """Only this role, and server managers, may start fights."""
    table: TableOptions = TableOptions()
    """What each new fight starts with."""


async def server_settings(db: Database, guild_id: int) -> ServerSettings:
    async with db.read() as connection:
        return await _read(connection, guild_id)


@asynccontextmanager
async def editing_server(db: Database, guild_id: int) -> AsyncIterator[ServerSettings]:
    async with db.write() as connection:
        settings = await _read(connection, guild_id)
        yield settings
        await upsert(connection, servers, guild_id=guild_id, body=settings.model_dump_json())


async def _read(connection: AsyncConnection, guild_id: int) -> ServerSettings:
    body = await connection.scalar(select(servers.c.body).filter_by(guild_id=guild_id))
    return ServerSettings.model_validate_json(body or "{}")
