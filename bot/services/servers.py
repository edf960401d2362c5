from typing import Literal

from sqlalchemy import select

from bot.storage.database import Database, upsert
from bot.storage.tables import servers
from rules.core.model import Model
from rules.core.table import Table


class ServerSettings(Model):
    format: Literal[1] = 1
    gm_role: int | None = None
    """Only this role, and server managers, may start fights."""
    table: Table = Table()
    """What each new fight starts with."""


async def server_settings(db: Database, guild_id: int) -> ServerSettings:
    async with db.read() as connection:
        body = await connection.scalar(select(servers.c.body).filter_by(guild_id=guild_id))
    return ServerSettings.model_validate_json(body or "{}")


async def save_server_settings(db: Database, guild_id: int, settings: ServerSettings) -> None:
    async with db.write() as connection:
        await upsert(connection, servers, guild_id=guild_id, body=settings.model_dump_json())
