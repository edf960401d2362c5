"""What is waiting to go to Discord: posts in order, and trackers that have fallen behind."""

from dataclasses import dataclass

from sqlalchemy import delete, select, union, update

from bot.services.fights.loaded_fight import StoredFight
from bot.services.shards import Shards
from bot.storage.database import Database, upsert
from bot.storage.tables import fights, outbox, voiced
from rules.core.model.events import Prose

_BATCH = 20


@dataclass(frozen=True)
class QueuedPost:
    id: int
    fight_id: int
    guild_id: int
    channel_id: int
    version: int
    parts_sent: int
    post: str
    """A Post as stored. Whoever sends it parses it, so one that is unreadable stops no other."""

    def nonce(self, part: int) -> str:
        """Discord drops a repeat of a nonce, so a resend after a crash shows once."""
        return f"{self.fight_id:x}.{self.version:x}.{part:x}"


@dataclass(frozen=True)
class StaleTracker:
    fight: StoredFight
    message_id: int | None
    digest: str | None
    """Of what the message shows."""


@dataclass(frozen=True)
class PostedProse:
    message_id: int
    fight_id: int
    user_id: int
    prose_id: str
    actor: int


class Outbox:
    def __init__(self, db: Database, shards: Shards) -> None:
        self._db, self._shards = db, shards

    async def channels_behind(self) -> list[int]:
        own = self._shards.own
        query = union(
            select(outbox.c.channel_id).where(own(outbox.c.guild_id)),
            select(fights.c.channel_id).filter_by(tracker_dirty=True).where(own(fights.c.guild_id)),
        )
        async with self._db.read() as connection:
            return list(await connection.scalars(query))

    async def queued_posts(self, channel_id: int) -> list[QueuedPost]:
        query = select(outbox).filter_by(channel_id=channel_id).order_by(outbox.c.id).limit(_BATCH)
        async with self._db.read() as connection:
            rows = await connection.execute(query)
        return [QueuedPost(**row._asdict()) for row in rows]

    async def mark_sent(
        self, queued: QueuedPost, parts: int, *, of: int, prose: tuple[int, Prose] | None = None
    ) -> None:
        """`prose` is the id of the message just sent, and the words it carries, if any."""
        statement = update(outbox).values(parts_sent=parts) if parts < of else delete(outbox)
        async with self._db.write() as connection:
            marked = await connection.execute(statement.where(outbox.c.id == queued.id))
            if prose and prose[1].author and marked.rowcount:
                message_id, words = prose
                await upsert(
                    connection,
                    voiced,
                    message_id=message_id,
                    fight_id=queued.fight_id,
                    user_id=words.author,
                    prose_id=words.id,
                    actor=words.actor,
                )

    async def posted_prose(self, message_id: int) -> PostedProse | None:
        query = select(voiced).filter_by(message_id=message_id)
        async with self._db.read() as connection:
            row = (await connection.execute(query)).first()
        return None if row is None else PostedProse(**row._asdict())

    async def abandon(self, channel_id: int) -> None:
        """The channel is gone. Its fights stay, with their journals."""
        async with self._db.write() as connection:
            await connection.execute(delete(outbox).filter_by(channel_id=channel_id))
            await connection.execute(
                update(fights)
                .filter_by(channel_id=channel_id)
                .values(tracker_dirty=False, due_at=None, open_in=None)
            )

    async def stale_trackers(self, channel_id: int) -> list[StaleTracker]:
        query = select(fights).filter_by(channel_id=channel_id, tracker_dirty=True)
        async with self._db.read() as connection:
            rows = await connection.execute(query.order_by(fights.c.id))
        return [StaleTracker(StoredFight.of(r), r.tracker_id, r.tracker_digest) for r in rows]

    async def mark_tracked(self, fight: StoredFight, message_id: int | None, digest: str) -> None:
        """It stays dirty if the fight has changed since `fight` was read."""
        dirty = fights.c.version != fight.version
        async with self._db.write() as connection:
            await connection.execute(
                update(fights)
                .filter_by(id=fight.id)
                .values(tracker_id=message_id, tracker_digest=digest, tracker_dirty=dirty)
            )
