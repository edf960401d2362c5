from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class Moment(TypeDecorator[datetime]):
    """Seconds since 1970, since SQLite's own datetimes lose their time zone."""

    impl = Double
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> float | None:
        return None if value is None else value.timestamp()

    def process_result_value(self, value: float | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# Ids that go on buttons use sqlite_autoincrement, or a deleted row's id could be given out again.
fights = Table(
    "fights",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False, index=True),
    # The channel again until the fight ends, so that two starts cannot both succeed.
    Column("open_in", BigInteger, unique=True),
    Column("ruleset", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("version", Integer, nullable=False),
    Column("due_at", Moment, index=True),
    Column("tracker_dirty", Boolean, nullable=False, index=True),
    Column("tracker_id", BigInteger),
    Column("tracker_digest", Text),
    Column("prompts", Text),
    Column("snapshot", Text, nullable=False),
    Column("desk", Text, nullable=False),
    Index(None, "guild_id", "open_in"),
    sqlite_autoincrement=True,
)

journal = Table(
    "journal",
    metadata,
    Column("fight_id", ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("interaction_id", BigInteger, unique=True),
    Column("at", Moment, nullable=False),
    Column("user_id", BigInteger),
    Column("undone", Boolean, nullable=False),
    Column("entry", Text, nullable=False),
)

undo_points = Table(
    "undo_points",
    metadata,
    Column("fight_id", ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("withdrawable", Boolean, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Column("amend_point", LargeBinary),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("fight_id", ForeignKey("fights.id", ondelete="CASCADE"), nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("version", Integer, nullable=False),
    Column("parts_sent", Integer, nullable=False),
    Column("post", Text, nullable=False),
)

# The messages that carry someone's prose, so that its author can correct it.
voiced = Table(
    "voiced",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("fight_id", ForeignKey("fights.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False),
    Column("prose_id", Text, nullable=False),
    Column("actor", Integer, nullable=False),
)

# The message that holds each post's first card, for links to it.
cards = Table(
    "cards",
    metadata,
    Column("fight_id", ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("message_id", BigInteger, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("panel", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("touched_at", Moment, nullable=False),
    Column("body", Text, nullable=False),
    UniqueConstraint("guild_id", "user_id", "panel", "subject"),
    sqlite_autoincrement=True,
)

library = Table(
    "library",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("body", Text, nullable=False),
    UniqueConstraint("guild_id", "user_id", "kind", "ruleset", "folded_name"),
    sqlite_autoincrement=True,
)

# Which library character each combatant is. See services/library/appearances.py.
appearances = Table(
    "appearances",
    metadata,
    Column("fight_id", ForeignKey("fights.id", ondelete="CASCADE"), primary_key=True),
    Column("combatant_id", Integer, primary_key=True),
    Column(
        "character_id", ForeignKey("library.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
    Column("body", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("body", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
