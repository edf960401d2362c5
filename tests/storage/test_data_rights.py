"""Deleting a person's data, and exporting or deleting a server's."""

import gzip
import json
import secrets
from collections import Counter

import pytest

from bot.services.server_data import export_server
from bot.storage.tables import metadata
from rules.core.engine.waits import blocking_waits
from tests.releases.database import GAMES, mid_turn, play_until
from tests.storage.databases import contents, sqlite_only
from tests.storage.neighbours import ids_on, neighbour_of, owned_by, press
from tests.support.venue import messages_of, text


async def confirm(venue, person, command, label):
    return await venue.tap(person, label, await venue.slash(person, command))


async def forget(venue, person):
    assert "is deleted" in text(await confirm(venue, person, "forget", "Delete my data"))


async def leave_traces(venue):
    """Alice's id or her words, which all hold "mine", get into every table but the server's."""
    alice = venue.alice
    await venue.start(turn_deadline="1d")
    await venue.slash(venue.gm, "gm co-gm", user=alice)
    await venue.slash(alice, "character create", name="Spare of mine", ruleset="brawl")
    await venue.slash(alice, "character create", name="Gift", ruleset="brawl", player=venue.carol)
    await venue.slash(
        alice, "character portrait", link="https://example.com/mine.png", character="Barkeep"
    )
    await venue.slash(alice, "quiet", hours="23-7", zone="Europe/Paris")
    await venue.slash(venue.gm, "gm skip")
    await venue.slash(venue.gm, "gm skip")
    await venue.slash(alice, "declare", action="punch", target="Regular 1", text="Sent, and mine.")
    await venue.slash(alice, "roll")
    await venue.slash(venue.bob, "declare", action="wait", text="Words by Bob.")
    for who in ("Regular 1", "Barkeep"):
        words = {"text": f"A plan of mine for {who}.", "on_hit": f"{who} hits; mine."}
        await venue.slash(alice, "plan", character=who, action="wait", **words)
    await venue.slash(alice, "plan", character="Regular 2", text="A draft of mine.")
    await venue.slash(venue.bob, "away", until="3d", **{"stand-in": alice})


def tables_holding(stored, *traces):
    return {name for name, rows in stored.items() if any(str(t) in str(rows) for t in traces)}


async def test_a_forgotten_player_leaves_no_trace_and_the_fight_plays_on(venue, caplog):
    await leave_traces(venue)
    elsewhere = await neighbour_of(venue)
    await elsewhere.start()
    venue.env.inject_error("POST", "/webhooks/*/*", status=500, times=1)
    await venue.slash(venue.alice, "resolve", text="Unsent, and mine.")
    before, traces = await contents(venue.bot.db), (venue.alice.id, "mine")
    here = owned_by(before, venue.guild.id)
    assert tables_holding(here, *traces) == set(metadata.tables) - {"facts", "servers"}

    await forget(venue, venue.alice)

    after = await contents(venue.bot.db)
    assert tables_holding(owned_by(after, venue.guild.id), *traces) == set()
    assert owned_by(after, elsewhere.guild.id) == owned_by(before, elsewhere.guild.id)
    assert tables_holding(after, "Words by Bob", "Gift") == {"journal", "library"}
    assert "Unsent" not in text(venue.posts)
    assert "(deleted)" in text(venue.posts)
    assert "The GM now plays **Barkeep**" in text(venue.posts)

    await venue.tap(venue.gm, "Undo 2 steps", await venue.slash(venue.gm, "gm undo", steps=2))
    assert (await venue.combatant("Barkeep")).controller is None
    for _ in range(4):
        await venue.slash(venue.gm, "gm skip")
    assert (await venue.sitting()).fight.round > 1
    assert "The story" in text(await venue.slash(venue.bob, "encounter log"))
    assert tables_holding(owned_by(await contents(venue.bot.db), venue.guild.id), *traces) == set()


@sqlite_only
async def test_a_forgotten_gm_is_replaced(venue):
    await venue.start()
    await venue.slash(venue.gm, "gm co-gm", user=venue.carol)
    await venue.slash(
        venue.gm, "plan", character="Regular 2", action="wait", text="A plan of mine."
    )
    await forget(venue, venue.gm)
    assert venue.carol.id in [user.id for user in venue.posts[-2].mentions]
    assert tables_holding(await contents(venue.bot.db), venue.gm.id, "of mine") == set()

    await forget(venue, venue.carol)
    assert "/gm handover" in text(venue.posts[-1])
    await venue.slash(venue.manager, "gm handover", to=venue.bob)
    await venue.slash(venue.bob, "gm skip")
    assert await venue.waiting() == [("Regular 2", "declare")]


@sqlite_only
@pytest.mark.parametrize("game", GAMES)
async def test_every_game_plays_on_when_a_player_goes_in_mid_turn(game, venue):
    people = {person.id: person for person in (venue.gm, venue.alice, venue.bob)}
    venue.person = people.get
    await venue.start(game)
    await play_until(venue, lambda fight: mid_turn(fight) and asked(fight))
    fight = (await venue.sitting()).fight

    await forget(venue, people[asked(fight)])

    await play_until(venue, lambda now: now.serial > fight.serial + 2)
    assert tables_holding(await contents(venue.bot.db), asked(fight)) == set()


def asked(fight):
    return blocking_waits(fight)[0].player


async def test_a_manager_exports_then_deletes_one_server(venue):
    await leave_traces(venue)
    await venue.slash(venue.manager, "server settings", name="turn_deadline", value="2d")
    elsewhere = await neighbour_of(venue)
    await elsewhere.start()
    for command in ("server export", "server delete"):
        assert "Manage Server" in text(await venue.slash(venue.alice, command))

    warning = await venue.slash(venue.manager, "server export")
    assert "secrets" in text(warning)
    sent = await venue.tap(venue.manager, "Export, secrets and all", warning)
    (file,) = (file for message in messages_of(sent) for file in message.attachments)
    exported = gzip.decompress(venue.env.backend.cdn.get(file.url)).decode()
    before = await contents(venue.bot.db)
    stored = owned_by(before, venue.guild.id)
    assert Counter(json.loads(line)["table"] for line in exported.splitlines()) - Counter(
        outbox=1
    ) == {name: len(rows) for name, rows in stored.items() if rows and name != "undo_points"}
    assert "Words by Bob." in exported
    assert str(elsewhere.channel.id) not in exported
    assert f"<@{venue.manager.id}> exported" in text(venue.posts[-1])

    await confirm(venue, venue.manager, "server delete", "Delete this server's data")

    assert await contents(venue.bot.db) == owned_by(before, elsewhere.guild.id)
    assert "no fight here" in text(await venue.tap(venue.gm, "Declare"))
    await venue.start()
    assert await venue.waiting() == [("Regular 1", "declare")]


@sqlite_only
async def test_a_large_export_comes_in_files_that_fit(venue):
    await venue.start()
    for _ in range(6):
        await venue.slash(venue.gm, "gm skip")
        await venue.slash(venue.gm, "roll", dice=f"1d6 x{secrets.token_hex(30)}")
    (whole,) = [file async for file in export_server(venue.bot.db, venue.guild.id, 10**6)]
    files = [file async for file in export_server(venue.bot.db, venue.guild.id, 2000)]
    assert len(files) > 1
    assert max(map(len, files)) <= 2000
    assert b"".join(map(gzip.decompress, files)) == gzip.decompress(whole)


@sqlite_only
async def test_a_confirmation_needs_the_right_still_and_expires(venue):
    await venue.start()
    before = await contents(venue.bot.db)
    asking = await venue.slash(venue.manager, "server delete")
    assert "1 fight," in text(asking)
    (button,) = ids_on(asking)
    assert "Manage Server" in text(await press(venue, venue.alice, button))
    await venue.env.advance_time(601)
    assert "expired" in text(await press(venue, venue.manager, button))
    assert await contents(venue.bot.db) == before


@sqlite_only
async def test_the_host_deletes_for_those_who_have_left(venue, riposte):
    await venue.start()
    elsewhere = await neighbour_of(venue)
    await elsewhere.start()
    before, alice = await contents(venue.bot.db), venue.alice.id
    assert (await riposte("forget", "--user", alice, typing="n")).exit_code == 1
    assert "no Discord id" in (await riposte("forget", "--user", 3, typing="y")).output
    assert "either" in (await riposte("forget", typing="y")).output
    assert await contents(venue.bot.db) == before

    await riposte("forget", "--user", alice, typing="y")
    await riposte("forget", "--server", venue.guild.id, typing="y")

    after = await contents(venue.bot.db)
    assert tables_holding(after, alice, venue.guild.id) == set()
    assert len(after["fights"]) == 1
