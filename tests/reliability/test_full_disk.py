import re
import resource
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.storage.databases import contents, sqlite_only
from tests.support.venue import text

WORDS = " ".join(f"word{n}" for n in range(450))


@asynccontextmanager
async def no_more_pages(db):
    """SQLite says that the disk is full, in the middle of the transaction."""

    async def allow(pages):
        async with db.write() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count={pages}")

    await allow(1)  # It never goes below the present size.
    yield
    await allow(2**30)


@asynccontextmanager
async def no_longer_files(db):
    """The system refuses the write, at the commit."""
    was = resource.getrlimit(resource.RLIMIT_FSIZE)
    log_size = Path(f"{db.file}-wal").stat().st_size  # noqa: ASYNC240
    resource.setrlimit(resource.RLIMIT_FSIZE, (log_size + 5000, was[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, was)


@sqlite_only
@pytest.mark.parametrize("full", [no_more_pages, no_longer_files])
async def test_a_full_disk_loses_nothing(full, venue, caplog):
    await venue.start()
    await venue.slash(venue.gm, "gm skip")
    await venue.slash(venue.gm, "gm skip")
    before, posts = await contents(venue.bot.db), len(venue.posts)

    async with full(venue.bot.db):
        failed = text(await venue.slash(venue.alice, "declare", action="wait", text=WORDS))
        assert "Barkeep" in text(await venue.slash(venue.bob, "encounter status"))

    (reference,) = re.findall(r"reference (\w+)", failed)
    assert f"reference {reference}" in caplog.text
    assert "disk" in caplog.text
    assert "word449" in failed
    assert "word0" not in caplog.text
    assert (await contents(venue.bot.db), len(venue.posts)) == (before, posts)
    caplog.clear()

    await venue.slash(venue.alice, "declare", action="wait", text=WORDS)
    assert text(venue.posts).count("word449") == 1
    assert await venue.waiting() == [("Cook", "declare")]
