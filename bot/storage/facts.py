"""Small things that the bot remembers about itself between runs."""

from sqlalchemy import select

from bot.storage.database import Database, upsert
from bot.storage.tables import facts


async def recall(db: Database, name: str) -> str | None:
    async with db.read() as connection:
        value: str | None = await connection.scalar(
            select(facts.c.value).where(facts.c.name == name)
        )
        return value


async def remember(db: Database, name: str, value: str) -> None:
    async with db.write() as connection:
        await upsert(connection, facts, name=name, value=value)
