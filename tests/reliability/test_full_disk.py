import re
import resource
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.support.bot_harness import text
from tests.support.databases import contents, sqlite_only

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
async def test_a_full_disk_loses_nothing(full, harness, caplog):
    await harness.start()
    await harness.slash(harness.gm, "gm skip")
    await harness.slash(harness.gm, "gm skip")
    before, posts = await contents(harness.bot.db), len(harness.posts)

    async with full(harness.bot.db):
        failed = text(await harness.slash(harness.alice, "declare", action="wait", text=WORDS))
        assert "Barkeep" in text(await harness.slash(harness.bob, "encounter status"))

    (reference,) = re.findall(r"reference (\w+)", failed)
    assert f"reference {reference}" in caplog.text
    assert "disk" in caplog.text
    assert "word449" in failed
    assert "word0" not in caplog.text
    assert (await contents(harness.bot.db), len(harness.posts)) == (before, posts)
    caplog.clear()

    await harness.slash(harness.alice, "declare", action="wait", text=WORDS)
    assert text(harness.posts).count("word449") == 1
    assert await harness.waiting() == [("Cook", "declare")]
