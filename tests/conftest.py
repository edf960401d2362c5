import gc
import logging
from pathlib import Path

import pytest

from bot.storage import database
from tests.support.bot_harness import BotHarness

# Each bot that a test builds is thousands of objects, and the default collects far too often.
gc.set_threshold(50_000)
# No test can cut the power, so none need wait for the disk.
database.SYNCHRONOUS = "OFF"


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/riposte.db"


@pytest.fixture
def with_brawl(monkeypatch):
    """Installs the example game the way any package would: by its entry point."""
    monkeypatch.syspath_prepend(Path(__file__).parent / "support" / "site")


@pytest.fixture
async def harness(database_url, with_brawl, caplog):
    """Fails the test if the bot logs an error. One that expects some calls `caplog.clear()`."""
    async with BotHarness(database_url) as harness:
        yield harness
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)
