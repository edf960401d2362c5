"""A SQLite database as a file: looking into it, copying it and claiming it. All of it blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine

from bot.storage.errors import UnusableDatabase, explained
from bot.storage.schema import revision_of


@contextmanager
def reading(file: Path) -> Iterator[Connection]:
    """Leaves every byte of the file as it was."""
    engine = create_engine("sqlite://", creator=lambda: _read_only(file), poolclass=NullPool)
    with explained(f"{file} cannot be read"), engine.connect() as connection:
        yield connection


def verify(file: Path) -> str:
    """The revision of a sound Riposte database. Refuses any other file."""
    if not file.is_file():
        raise UnusableDatabase(f"There is no database at {file}.")
    with reading(file) as connection:
        verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
        if verdict != "ok":
            raise UnusableDatabase(f"{file} is damaged: {verdict.splitlines()[-1]}.")
        if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise UnusableDatabase(f"{file} is damaged: a row of {orphan.table} has no fight.")
        revision = revision_of(connection)
    if revision is None:
        raise UnusableDatabase(f"{file} is empty.")
    return revision


def copy(source: Path, target: Path) -> None:
    """One moment of a database that may be in use. `target` appears whole and sound, or not."""
    partial = target.with_name(f"{target.name}.partial")
    with explained(f"{source} cannot be copied to {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        try:
            partial.touch(mode=0o600)
            with closing(_read_only(source)) as live, closing(sqlite3.connect(partial)) as saved:
                live.backup(saved)
                # Without a write-ahead log, the copy is one file that opens on read-only media.
                saved.execute("PRAGMA journal_mode=DELETE")
            verify(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def claim(file: Path, *, alone: bool) -> sqlite3.Connection:
    """Held until it is closed or its process dies. Bots share a claim; a restore needs it alone.

    It is SQLite's own lock, on an empty file apart, so it also works for a ruined database.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = sqlite3.connect(f"{file.resolve()}-lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise UnusableDatabase(
            f"The bot is running on {file}. Stop it first."
            if alone
            else f"{file} is being restored or copied. Wait for that to finish."
        ) from None
    return lock


def _read_only(file: Path) -> sqlite3.Connection:
    # A crash in the very first write leaves a journal, which only a writer can roll back.
    mode = "rw" if Path(f"{file}-journal").exists() else "ro"
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode={mode}", uri=True, timeout=30)
