"""Which release's tables a database has, and bringing them up to this one's."""

from typing import Final

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from bot.storage.errors import UnusableDatabase

_MIGRATION_LOCK: Final = int.from_bytes(b"riposte")


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    return config


def revisions() -> list[str]:
    """All that this release knows, the newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None for a new database. Refuses one that this release must not touch."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None and inspect(connection).get_table_names():
        raise UnusableDatabase("That database holds another program's tables. Use an empty one.")
    if revision is not None and revision not in revisions():
        raise UnusableDatabase(
            f"That database is from a newer release (revision {revision}), so it was left alone. "
            "Upgrade Riposte, or restore a backup from before the upgrade."
        )
    return revision


def upgrade(connection: Connection) -> None:
    """In the caller's transaction, so that it happens whole or not at all."""
    on_sqlite = connection.dialect.name == "sqlite"
    if not on_sqlite:
        # A second process waits here, and then finds nothing left to do.
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    command.upgrade(alembic_config(connection), "head")
    if on_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise UnusableDatabase("The upgrade would break a foreign key, so it was rolled back.")
