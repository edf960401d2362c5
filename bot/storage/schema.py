"""Which release's tables a database has, and bringing them up to this one's.

Alembic takes 9 MB, so only an upgrade imports it.
"""

import pkgutil
from typing import TYPE_CHECKING, Final

from sqlalchemy import Connection, func, inspect, select, text

from bot.storage.errors import UnusableDatabase
from migrations import versions

if TYPE_CHECKING:
    from alembic.config import Config

_MIGRATION_LOCK: Final = int.from_bytes(b"riposte")


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    return config


def revisions() -> list[str]:
    """All that this release knows, the newest first. Each file's name begins with its own."""
    names = (module.name for module in pkgutil.iter_modules(versions.__path__))
    return sorted((name.partition("_")[0] for name in names), reverse=True)


def revision_of(connection: Connection) -> str | None:
    """None for a new database. Refuses one that this release must not touch."""
    tables, revision = inspect(connection).get_table_names(), None
    if "alembic_version" in tables:
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is None and tables:
        raise UnusableDatabase("That database holds another program's tables. Use an empty one.")
    if revision is not None and revision not in revisions():
        raise UnusableDatabase(
            f"That database is from a newer release (revision {revision}), so it was left alone. "
            "Upgrade Riposte, or restore a backup from before the upgrade."
        )
    return revision


def upgrade(connection: Connection) -> None:
    """In the caller's transaction, so that it happens whole or not at all."""
    from alembic import command

    on_sqlite = connection.dialect.name == "sqlite"
    if not on_sqlite:
        # A second process waits here, and then finds nothing left to do.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    command.upgrade(alembic_config(connection), "head")
    if on_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnusableDatabase("The upgrade would break a foreign key, so it was rolled back.")
