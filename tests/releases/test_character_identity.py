"""Release 0.1.0 matched a fight's characters to the library by name. The upgrade links them."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import MetaData, insert

from bot.registry import Registry
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.carrying import carry_over
from bot.services.library.entries import Kind
from bot.services.library.libraries import Libraries
from bot.storage.database import Database
from bot.storage.schema import alembic_config
from rules.core.access.rights import Caller
from rules.core.commands import End
from tests.releases.record import RELEASES
from tests.reliability.rival import referee_on
from tests.support.databases import contents, postgres_url

__all__ = ["postgres_url"]

GUILD, ALICE, BOB = 10**17, 10**17 + 11_000, 10**17 + 12_000
ODILE = 4
"""Her place in the list of the Flamepunk fight, which is the first."""


@pytest.fixture
def old(tmp_path):
    shutil.copy(RELEASES[0] / "database.sqlite", tmp_path / "riposte.db")
    with closing(sqlite3.connect(tmp_path / "riposte.db", isolation_level=None)) as file:
        yield file


def change_fight(old, change):
    fight = json.loads(old.execute("SELECT snapshot FROM fights WHERE id = 1").fetchone()[0])
    change(fight)
    old.execute("UPDATE fights SET snapshot = ? WHERE id = 1", [json.dumps(fight)])


def save_odile(old, **sheet):
    """The fixture's one library character becomes the one in the fight."""
    body = json.loads(old.execute("SELECT body FROM library").fetchone()[0])
    body["recruit"]["name"] = "Odile Stoker"
    body["recruit"]["sheet"] |= sheet
    names = ["Odile Stoker", "odile stoker", json.dumps(body)]
    old.execute("UPDATE library SET name = ?, folded_name = ?, body = ?", names)


async def ended_and_carried(db, fight_id):
    referee = referee_on(db)
    stored = await referee.numbered(GUILD, fight_id)
    loaded = LoadedFight.load(stored, Registry()[stored.ruleset])
    gm = Caller(user=loaded.fight.gm)
    if loaded.fight.phase != "ended":
        await referee.run(loaded.ruleset, fight_id, End(by=gm))
    async with referee.changing(loaded.ruleset, fight_id) as transaction:
        await carry_over(transaction, gm, sheets=True)
    return transaction.loaded.fight


async def characters(db, user):
    own = await Libraries(db, Registry()).of(GUILD, user).entries(Kind.CHARACTER)
    return {saved.id: saved.card.recruit for saved in own}


async def test_the_upgrade_adds_links_and_changes_nothing_else(old, database_url):
    fights = [json.loads(row[0]) for row in old.execute("SELECT snapshot FROM fights ORDER BY id")]
    points = old.execute("SELECT snapshot FROM undo_points ORDER BY fight_id, version").fetchall()
    earlier = [json.loads(zlib.decompress(packed)) for (packed,) in points if packed]
    async with Database(database_url) as db:
        await db.migrate()
        stored = await contents(db)
        assert [recruit.name for recruit in (await characters(db, ALICE)).values()] == [
            "Understudy"
        ]
    rows = stored["fights"] + stored["undo_points"]
    upgraded = [json.loads(row["snapshot"]) for row in rows if row["snapshot"]]
    owners = {row["id"]: (row["user_id"], row["name"]) for row in stored["library"]}
    for who in (who for fight in upgraded for who in fight["combatants"] if who["owner"]):
        assert owners[who.pop("character")] == (who["owner"], who["name"])
    assert upgraded == fights + earlier


@pytest.mark.slow
async def test_each_open_fight_carries_to_its_heroes(old, database_url):
    hurt = 0
    async with Database(database_url) as db:
        await db.migrate()
        for fight_id in (1, 2, 3, 4):
            fight = await ended_and_carried(db, fight_id)
            for who in (who for who in fight.roster if who.owner):
                kept = (await characters(db, who.owner))[who.character]
                status = kept.status or fight.ruleset.fresh_status(kept.sheet)
                assert (kept.sheet, status) == (who.sheet, fight.ruleset.lasting(who))
                hurt += kept.status is not None
    assert hurt > 3


async def test_the_journal_tells_the_gms_changes_from_the_players(old, database_url):
    def gm_edits(fight):
        odile = fight["combatants"][ODILE]
        odile["name"], odile["sheet"]["brawler"], odile["status"]["wounds"] = "The Mask", 2, 4

    save_odile(old, athletics=3)
    change_fight(old, gm_edits)
    async with Database(database_url) as db:
        await db.migrate()
        await ended_and_carried(db, 1)
        ((character, odile),) = (await characters(db, ALICE)).items()
    assert (character, odile.name, odile.status.wounds) == (1, "Odile Stoker", 4)
    assert (odile.sheet.brawler, odile.sheet.athletics) == (2, 3)


@pytest.mark.parametrize("carried", [False, True])
async def test_an_ended_fight_carries_its_injuries_once_and_nothing_more(
    old, database_url, carried
):
    def end(fight):
        odile = fight["combatants"][ODILE]
        fight["phase"], fight["steps"] = "ended", []
        odile["sheet"]["brawler"], odile["status"]["wounds"] = 2, 4

    save_odile(old)
    change_fight(old, end)
    old.execute("UPDATE fights SET open_in = NULL WHERE id = 1")
    if carried:
        entry = {"format": 1, "command": "CarryOver", "arguments": {"combatants": [ODILE + 1]}}
        old.execute("INSERT INTO journal VALUES (1, 0, NULL, 0, NULL, 0, ?)", [json.dumps(entry)])
    async with Database(database_url) as db:
        await db.migrate()
        await ended_and_carried(db, 1)
        odile = (await characters(db, ALICE))[1]
    # Where it was carried before, she has rested since.
    assert (odile.status and odile.status.wounds, odile.sheet.brawler) == (
        None if carried else 4,
        0,
    )


@pytest.mark.slow
async def test_a_character_who_was_deleted_stays_deleted(old, database_url):
    change_fight(old, lambda fight: fight.update(sample=False))
    save_odile(old)
    async with Database(database_url) as db:
        await db.migrate()
        await ended_and_carried(db, 1)
        assert await characters(db, BOB) == {}


async def test_the_upgrade_does_the_same_on_postgres(old, database_url, postgres_url):
    def as_released(connection):
        command.upgrade(alembic_config(connection), "0001")
        released = MetaData()
        released.reflect(connection, only=["fights", "journal", "undo_points", "library"])
        for table in released.sorted_tables:
            rows = old.execute(f"SELECT {', '.join(table.c.keys())} FROM {table.name}")
            connection.execute(
                insert(table), [dict(zip(table.c.keys(), r, strict=True)) for r in rows]
            )
        connection.exec_driver_sql("SELECT setval('library_id_seq', 1)")

    async with Database(postgres_url) as db, db.write() as connection:
        await connection.run_sync(as_released)
    upgraded = []
    for url in (database_url, postgres_url):
        async with Database(url) as db:
            await db.migrate()
            await ended_and_carried(db, 1)
            stored = await contents(db)
        upgraded.append([stored[table] for table in ("library", "appearances", "undo_points")])
    assert upgraded[0] == upgraded[1]
