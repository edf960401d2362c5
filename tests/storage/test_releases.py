"""The database that each release left behind opens and plays on in this one."""

import shutil

import pytest

from bot.admin.moving import copy_database
from bot.services.journal import read_journal
from bot.storage.database import Database
from tests.releases.database import (
    DRAFTED,
    GAMES,
    SAVED,
    UNSENT,
    build,
    mid_turn,
    play_until,
)
from tests.releases.record import RELEASES
from tests.storage.databases import contents
from tests.storage.lasting import LastingVenue
from tests.support.venue import text


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_an_earlier_release_plays_on(release, database_url, tmp_path, caplog):
    shutil.copy(release / "database.sqlite", tmp_path / "riposte.db")
    if not database_url.startswith("sqlite"):
        async with Database(f"sqlite:///{tmp_path}/riposte.db") as old:
            await old.migrate()
        async with Database(database_url) as new:
            await copy_database(old.file, new)
    await plays_on(database_url, tmp_path)
    assert not [record.message for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.slow
async def test_the_script_builds_such_a_database(tmp_path):
    await build(tmp_path / "riposte.db")
    await plays_on(f"sqlite:///{tmp_path}/riposte.db", tmp_path)


async def plays_on(url, folder):
    async with LastingVenue(url, run=10**6, backup_dir=folder) as venue:
        assert text(venue.channels[-1].history()).count(UNSENT) == 1
        assert SAVED in text(await venue.slash(venue.alice, "character show", character=SAVED))
        assert "Europe/Paris" in text(await venue.slash(venue.alice, "quiet"))
        drafts = [
            await venue.bot.drafts.get(row["guild_id"], row["user_id"], row["id"])
            for row in (await contents(venue.bot.db))["drafts"]
        ]
        assert DRAFTED in [draft.work.prose for draft in drafts]
        for game, channel in zip(GAMES, venue.channels, strict=True):
            venue.channel = channel
            await goes_back_then_on(venue, game)


async def goes_back_then_on(venue, game):
    found = await venue.sitting()
    assert (found.ruleset.id, mid_turn(found.fight)) == (game, True)
    await play_until(venue, lambda fight: fight.serial > found.fight.serial)
    # Two steps reach an undo point that the earlier release wrote.
    await venue.tap(venue.gm, "Undo 2 steps", await venue.slash(venue.gm, "gm undo", steps=2))
    undone = [line.version for line in await read_journal(venue.bot.db, found.id) if line.undone]
    assert min(undone) <= found.version < max(undone)
    await play_until(venue, lambda fight: fight.serial > found.fight.serial + 3)
    assert (await venue.sitting()).fight.serial > found.fight.serial + 3
    assert "The story" in text(await venue.slash(venue.alice, "encounter log"))
