"""The host's commands, and the steps that docs/hosting.md gives for them."""

import asyncio
import os
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import delete, update

from bot.admin.backups import do_daily_work, keep_backing_up
from bot.heartbeat import Heartbeat
from bot.services.drafts import Drafts
from bot.settings import Settings
from bot.storage import files
from bot.storage.database import Database, UnusableDatabase
from bot.storage.tables import fights, journal, outbox
from tests.reliability.rival import open_fight, referee_on
from tests.support.databases import contents, contents_at
from tests.support.paths import ROOT

HOSTING = ROOT / "docs" / "hosting.md"
DAY = datetime(2027, 1, 31, tzinfo=UTC)


@pytest.fixture
def settings(tmp_path):
    url = f"sqlite:///{tmp_path}/riposte.db"
    return Settings(_env_file=None, database_url=url, backup_dir=tmp_path / "backups")


@pytest.fixture
async def db(settings, with_brawl):
    """With one fight, and held as a running bot holds it."""
    async with Database(settings.database_url) as db:
        await db.migrate()
        await open_fight(referee_on(db), 1, 2)
        yield db


async def change(db, statement):
    async with db.write() as connection:
        await connection.execute(statement)


def follow_the_docs(heading, folder, **env):
    steps = re.search(rf"# {heading}\n.*?```sh\n(.*?)```", HOSTING.read_text(), re.DOTALL)[1]
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["sh", "-ec", steps], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def damage(file):
    """Zeroes the first page after the schema's, which leaves a file that still opens."""
    with file.open("r+b") as opened:
        opened.seek(4096)
        opened.write(bytes(4096))


async def test_the_documented_restore_brings_back_a_ruined_database(db, settings, tmp_path):
    await change(db, update(fights).values(open_in=None))  # Brawl is not installed in that shell.
    await change(db, delete(outbox))
    await do_daily_work(settings, DAY)
    saved = await contents(db)
    await open_fight(referee_on(db), 1, 3)
    await db.close()
    db.file.write_bytes(b"ruined")
    Heartbeat(settings).beat()

    said = follow_the_docs(
        "Restore", tmp_path, DATABASE_URL=settings.database_url, DISCORD_TOKEN="x"
    )

    await db.migrate()
    assert await contents(db) == saved
    (kept,) = tmp_path.glob("replaced-*.db")
    assert (kept.read_bytes(), kept.name in said) == (b"ruined", True)
    assert Heartbeat(settings).last() is None


async def test_a_backup_holds_what_was_committed_and_a_restore_can_be_taken_back(
    db, riposte, tmp_path
):
    committed = await contents(db)
    async with db.write() as connection:
        await connection.execute(delete(outbox))
        backup = (await riposte("backup")).output.removeprefix("Saved ").strip()
    later = await contents(db)
    assert [file.name for file in (tmp_path / "backups").iterdir()] == [Path(backup).name]

    refused = await riposte("restore", backup)
    assert (refused.exit_code, "Stop it first" in refused.output) == (1, True)
    assert await contents(db) == later

    await db.close()
    await riposte("restore", backup)
    assert await contents_at(str(db.url)) == committed != later
    await riposte("restore", *tmp_path.glob("replaced-*.db"))
    assert await contents_at(str(db.url)) == later


async def test_restore_checks_the_file_first(db, riposte, tmp_path):
    files.copy(db.file, tmp_path / "damaged")
    damage(tmp_path / "damaged")
    files.copy(db.file, tmp_path / "newer")
    async with Database(f"sqlite:///{tmp_path}/newer") as newer, newer.write() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("Not a database at all. " * 50)
    await db.close()
    before = db.file.read_bytes()

    for name, cause in {
        "missing": "There is no database",
        "empty": "is empty",
        "text": "not a database",
        "damaged": "malformed|damaged",
        "newer": "newer release",
    }.items():
        refused = await riposte("restore", name)
        assert refused.exit_code == 1
        assert re.search(cause, refused.output)
    assert db.file.read_bytes() == before


async def test_the_bot_does_not_start_during_a_restore(settings, tmp_path):
    claim = files.claim(tmp_path / "riposte.db", alone=True)
    async with Database(settings.database_url) as db:
        with pytest.raises(UnusableDatabase, match="being restored"):
            await db.migrate()
    claim.close()


async def test_seven_dailies_are_kept_and_a_damaged_database_displaces_none(db, settings, riposte):
    await riposte("backup")
    for hours in range(0, 9 * 24, 12):
        await do_daily_work(settings, DAY + timedelta(hours=hours))
    await db.close()
    damage(db.file)
    with pytest.raises(UnusableDatabase):
        await do_daily_work(settings, DAY + timedelta(days=9))

    *dailies, manual = sorted(file.name for file in settings.backup_dir.iterdir())
    assert dailies == [f"daily-2027-02-0{day}.db" for day in range(2, 9)]
    assert manual.startswith("manual-")


async def test_the_daily_work_outlives_a_failure(db, settings, caplog, monkeypatch):
    monkeypatch.setattr("bot.admin.backups._LOOK_EVERY", timedelta(seconds=0.01))
    settings.backup_dir.touch()
    chore = asyncio.create_task(keep_backing_up(settings))
    async with asyncio.timeout(20):
        while "cannot be copied" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        settings.backup_dir.unlink()
        while not list(settings.backup_dir.glob("daily-*.db")):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    chore.cancel()
    await asyncio.wait([chore])
    assert await contents_at(f"sqlite:///{next(settings.backup_dir.glob('*.db'))}") == (
        await contents(db)
    )


async def test_drafts_go_after_ninety_days_untouched(database_url, tmp_path):
    async with Database(database_url) as db:
        await db.migrate()
        for subject, days in (("old", 91), ("recent", 89), ("reopened", 91), ("reopened", 1)):
            await Drafts(db, lambda days=days: DAY - timedelta(days)).begin(1, 2, "plan", subject)
        settings = Settings(_env_file=None, database_url=database_url, backup_dir=tmp_path / "b")
        await do_daily_work(settings, DAY)
        assert [row["subject"] for row in (await contents(db))["drafts"]] == ["recent", "reopened"]


async def test_the_doctor_names_what_is_wrong(db, riposte, tmp_path):
    async def wrong(**settings):
        result = await riposte("doctor", **settings)
        topics = re.findall(r"WRONG (\w+)", result.output)
        assert result.exit_code == bool(topics)
        return topics

    assert await wrong(DISCORD_TOKEN="") == ["settings", "backups"]
    await riposte("backup")
    assert await wrong() == []
    assert await wrong(DATABASE_URL="sqlite:///missing.db") == ["database"]
    assert not (tmp_path / "missing.db").exists()

    long_ago = datetime.now(UTC) - timedelta(days=3)
    os.utime(*tmp_path.glob("backups/*"), (long_ago.timestamp(),) * 2)
    await change(db, update(journal).values(at=long_ago))
    await change(db, update(fights).values(ruleset="uninstalled"))
    assert await wrong() == ["backups", "fights", "posts"]
    await db.close()
    damage(db.file)
    assert await wrong() == ["backups", "database"]


async def test_moving_to_postgres_and_its_documented_backup(db, riposte, postgres_url, tmp_path):
    deleted = await open_fight(referee_on(db), 1, 3)
    await change(db, delete(fights).filter_by(id=deleted.id))
    original, there = await contents(db), {"DATABASE_URL": postgres_url}
    assert "Stop it first" in (await riposte("copy-database", db.file, **there)).output
    await db.close()
    assert "Set DATABASE_URL" in (await riposte("copy-database", db.file)).output

    assert "fights 1," in (await riposte("copy-database", db.file, **there)).output

    assert await contents_at(postgres_url) == original
    assert "not empty" in (await riposte("copy-database", db.file, **there)).output
    assert "use pg_dump" in (await riposte("backup", **there)).output
    assert (await riposte("doctor", **there)).exit_code == 0
    async with Database(postgres_url) as moved:
        assert (await open_fight(referee_on(moved), 1, 3)).id == deleted.id + 1


async def test_the_documented_dump_restores(postgres_url, spare_postgres_url, with_brawl, tmp_path):
    async with Database(postgres_url) as db:
        await db.migrate()
        await open_fight(referee_on(db), 1, 2)
    urls = {"DATABASE_URL": postgres_url, "NEW_DATABASE_URL": spare_postgres_url}
    follow_the_docs("Back up and restore PostgreSQL", tmp_path, **urls)
    assert await contents_at(spare_postgres_url) == await contents_at(postgres_url)
