"""Brawl's order is Regular 1, Regular 2, Barkeep (Alice), Cook (Bob)."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import event, select, update

from bot.services.deadlines.expiry import handle_due
from bot.services.deadlines.outages import Outage, UptimeLog
from bot.services.deadlines.timers import Timers
from bot.services.fights.journal import read_journal
from bot.services.shards import Shards
from bot.storage.tables import fights
from rules.core.commands import Answer
from rules.core.engine.waits import StaleWait, blocking_waits
from rules.core.model.encounter import Phase
from tests.support.bot_harness import buttons, text
from tests.support.neighbours import ids_on, press
from tests.support.timing import due_in, hours_pass, pinged

BARKEEP, COOK = [("Barkeep", "declare")], [("Cook", "declare")]


async def test_one_reminder_at_24_hours_then_the_gm_is_asked_at_48(harness):
    await harness.brawl()
    assert await hours_pass(harness, 23.9) == []
    (reminder,) = await hours_pass(harness, 0.2)
    assert "A reminder" in text(reminder)
    assert "**Barkeep** is up" in text(reminder)
    assert pinged(harness, reminder) == [harness.alice.id]
    assert buttons(reminder) == ["Declare", "Catch me up"]
    assert text(harness.posts).count("**Barkeep** is up. Due") == 2  # with the tracker
    assert await hours_pass(harness, 23.8) == []

    (question,) = await hours_pass(harness, 0.2)
    assert pinged(harness, question) == [harness.gm.id]
    assert "A reminder" not in text(question)
    choices = ["Skip", "Safe default", "More time", "Autopilot", "Bench"]
    assert buttons(question) == ["Declare", *choices, "Catch me up"]
    assert await hours_pass(harness, 500) == []
    for label in choices:
        assert "Only this fight's GM" in text(await harness.tap(harness.alice, label))
    assert await harness.waiting() == BARKEEP

    await harness.tap(harness.gm, "More time")
    assert await due_in(harness) == 48
    assert "Skip" not in buttons(harness.posts)
    assert "no longer overdue" in text(await press(harness, harness.gm, ids_on(question)[1]))
    _, again = await hours_pass(harness, 48.1)
    assert "2 deadlines in a row" in text(again)
    await harness.tap(harness.gm, "Skip")
    assert await harness.waiting() == COOK


@pytest.mark.parametrize(
    ("label", "news"),
    [("Safe default", "skipped by the GM"), ("Autopilot", "on autopilot"), ("Bench", "is benched")],
)
async def test_the_gms_buttons_move_the_fight_on_once(harness, label, news):
    await harness.brawl()
    await hours_pass(harness, 49)
    question = harness.prompt
    await harness.tap(harness.gm, label)
    assert news in text(harness.posts_after(question))
    after = harness.prompt
    await press(harness, harness.gm, ids_on(question)[buttons(question).index(label)])
    assert await harness.waiting() == COOK
    assert text(harness.posts_after(after)) == "Bait"


async def test_the_buttons_spare_a_player_who_has_answered_since(harness):
    await harness.brawl()
    await hours_pass(harness, 49)
    ids = dict(zip(buttons(harness.prompt), ids_on(harness.prompt), strict=True))
    await harness.slash(harness.alice, "declare", action="wait")
    assert "has posted since" in text(await press(harness, harness.gm, ids["Bench"]))
    assert "no longer overdue" in text(await press(harness, harness.gm, ids["Skip"]))
    assert await harness.waiting() == COOK
    assert (await harness.combatant("Barkeep")).fighting


@pytest.mark.parametrize(
    ("choice", "news", "safely"),
    [("pass", "passes", False), ("take the safe", "takes the safe default", True)],
)
async def test_a_deadline_answers_as_the_gm_chose(harness, choice, news, safely):
    await harness.brawl(on_deadline=choice, turn_deadline="90 min")
    expiry = await hours_pass(harness, 1.6)
    assert f"out of time, and {news}" in text(expiry)
    assert pinged(harness, expiry) == [harness.bob.id]
    skip = (await read_journal(harness.bot.db, 1))[-1]
    assert (skip.user, skip.entry.arguments.get("safely", False)) == (None, safely)


async def test_repeated_misses_tell_the_gm(harness):
    await harness.brawl(on_deadline="pass")
    assert harness.gm.id not in pinged(harness, await hours_pass(harness, 48.1))
    for person in (harness.bob, harness.gm, harness.gm):
        await harness.slash(person, "declare", action="wait")
    notice = (await hours_pass(harness, 48.1))[-2]
    assert "missed 2 deadlines in a row" in text(notice)
    assert pinged(harness, notice) == [harness.gm.id]
    await harness.tap(harness.gm, "Bench")
    assert not (await harness.combatant("Barkeep")).fighting


async def test_a_fight_that_nobody_attends_pauses_after_one_round(harness):
    await harness.brawl(on_deadline="pass", turn_deadline="2h")
    posts = await hours_pass(harness, 1000)
    assert text(posts).count("out of time") == 4
    assert "Nobody has posted for a whole round" in text(posts)
    assert (await harness.load_fight()).fight.phase is Phase.PAUSED
    await harness.tap(harness.gm, "Resume (GM)")
    assert await harness.waiting() == BARKEEP
    assert await due_in(harness) == 2
    await hours_pass(harness, 2.1)
    assert await harness.waiting() == COOK


async def test_a_ruling_is_never_made_for_the_gm(harness):
    await harness.brawl(on_deadline="pass")
    await harness.slash(harness.gm, "gm bench", who="Regular")
    assert pinged(harness, await hours_pass(harness, 25)) == [harness.gm.id]
    (expiry,) = await hours_pass(harness, 1000)
    assert pinged(harness, expiry) == [harness.gm.id]
    assert "Time is up" in text(expiry)
    assert "End the fight" in buttons(expiry)
    assert await harness.waiting() == [("The GM", "ruling")]


async def test_reminders_keep_a_hidden_turn_secret(harness):
    await harness.start(begin=False)
    await harness.slash(harness.gm, "npc add", name="Lurker", hidden=True)
    await harness.slash(harness.gm, "encounter begin")
    for person in (harness.gm, harness.gm, harness.alice, harness.bob):
        await harness.slash(person, "declare", action="wait")
    assert await harness.waiting() == [("Lurker", "declare")]
    for hours in (25, 24):
        assert pinged(harness, await hours_pass(harness, hours)) == [harness.gm.id]
        assert "Lurker" not in text(harness.posts) + str(buttons(harness.posts))
    assert "Lurker" in text(await harness.slash(harness.gm, "todo"))


async def test_pausing_stops_the_clock_and_a_new_allowance_restarts_it(harness):
    await harness.brawl()
    await hours_pass(harness, 10)
    await harness.slash(harness.gm, "encounter pause")
    assert await hours_pass(harness, 100) == []
    await harness.slash(harness.gm, "npc add", name="Bouncer")
    await hours_pass(harness, 100)
    await harness.slash(harness.gm, "encounter resume")
    assert await due_in(harness) == 38
    await harness.slash(harness.gm, "encounter options", name="turn deadline", value="1h")
    assert await due_in(harness) == 1
    await harness.slash(harness.gm, "encounter options", name="turn deadline", value="off")
    assert await hours_pass(harness, 1000) == []


async def test_reactions_have_their_own_deadline(harness):
    await harness.start("flamepunk", reaction_deadline="3h", npc_reactions="ask me")
    for _ in range(60):
        wait = blocking_waits((await harness.load_fight()).fight)[0]
        if wait.kind == "react":
            break
        assert await due_in(harness) == 48
        if wait.player and wait.kind == "declare":
            await harness.slash(harness.gm, "gm autopilot", who=wait.who.key)
        else:
            await harness.slash(harness.gm, "gm skip")
    assert await due_in(harness) == 3


async def stop(harness):
    with harness.env.time_context():
        await harness.bot.remove_cog("TimerWorker")


async def test_lost_time_is_given_back_and_each_timer_fires_once(harness):
    await harness.brawl(on_deadline="pass")
    await hours_pass(harness, 20)
    for _ in range(2):
        await stop(harness)
        assert await hours_pass(harness, 100) == []
        posts = len(harness.posts)
        await harness.restart()
        assert len(harness.posts) == posts
        await hours_pass(harness, 1)
    assert await due_in(harness) == 26
    assert len(await hours_pass(harness, 25.9)) == 1
    assert text(await hours_pass(harness, 0.2)).count("out of time") == 1
    assert await harness.waiting() == COOK


async def test_a_start_touches_no_fight_and_a_crash_counts_from_the_latest_command(harness):
    await harness.brawl()
    await hours_pass(harness, 5)
    await harness.slash(harness.gm, "npc add", name="Bouncer")
    await hours_pass(harness, 3)
    version = (await harness.load_fight()).version
    await harness.restart()
    assert (await harness.load_fight()).version == version
    assert await due_in(harness) == 43
    await harness.slash(harness.gm, "npc add", name="Doorman")
    assert await due_in(harness) == 43


async def test_a_deadline_that_passed_before_the_stop_fires_once_at_the_start(harness):
    await harness.brawl(on_deadline="pass")
    await stop(harness)
    await hours_pass(harness, 50)
    await harness.bot.uptime.note_stop(harness.env.now())
    await hours_pass(harness, 200)
    before = harness.prompt
    await harness.restart()
    news = text(harness.posts_after(before))
    assert news.count("out of time") == 1
    assert "reminder" not in news
    assert await due_in(harness) == 48


async def test_time_cut_off_from_discord_is_given_back(harness):
    async def on_guild_channel_create(channel):
        harness.bot.dispatch(channel.name, 0)

    async def gateway_says(name):
        """SimCord never disconnects, and only what the bot itself starts runs on its clock."""
        harness.guild.create_text_channel(name)
        await harness.env.settle()

    harness.bot.add_listener(on_guild_channel_create)
    await harness.brawl()
    await hours_pass(harness, 10)
    await gateway_says("shard_disconnect")
    assert await hours_pass(harness, 100) == []
    await gateway_says("shard_resumed")
    assert await due_in(harness) == 38
    assert await hours_pass(harness, 13.9) == []
    assert "A reminder" in text(await hours_pass(harness, 0.2))


async def test_each_set_of_shards_has_its_own_timers_and_outages(harness):
    await harness.brawl()
    db, began, hour = harness.bot.db, harness.env.now(), timedelta(hours=1)
    shard = (harness.guild.id >> 22) % 2
    own, other = Shards(2, [shard]), Shards(2, [1 - shard])
    assert [len(await Timers(db, shards).earliest()) for shards in (own, other)] == [1, 0]
    assert await UptimeLog(db, other).note_return(began + hour, None) == []
    await UptimeLog(db, other).note_stop(began + 8 * hour)
    (outage,) = await UptimeLog(db, own).note_return(began + 9 * hour, last_seen=began + 2 * hour)
    assert outage.end - outage.start == 7 * hour


@pytest.mark.parametrize("answer_first", [True, False])
async def test_an_answer_that_races_its_deadline_happens_once(harness, answer_first):
    await harness.brawl(on_deadline="pass")
    await stop(harness)
    loaded, referee = await harness.load_fight(), harness.bot.referee
    (wait,) = blocking_waits(loaded.fight)
    referee.listeners.clear()
    referee.clock = lambda: loaded.bookkeeping.clocks[wait.id].due
    answer = Answer(by=loaded.caller(harness.alice.id), wait=wait.id, draft={"action": "wait"})

    async def ring():
        async with referee.changing(loaded.ruleset, loaded.id) as transaction:
            await handle_due(transaction)

    racers = [referee.run(loaded.ruleset, loaded.id, answer), ring()]
    results = await asyncio.gather(*racers[:: 1 if answer_first else -1], return_exceptions=True)
    lines = await read_journal(harness.bot.db, loaded.id)
    since = [line.entry.command for line in lines if line.version > loaded.version]
    assert since == ["Answer" if answer_first else "Skip"]
    assert [type(r) for r in results if isinstance(r, Exception)] == [StaleWait] * (
        not answer_first
    )
    assert await harness.waiting() == COOK


async def test_a_broken_fight_holds_up_no_other(harness, caplog):
    await harness.brawl()
    harness.channel = await harness.thread()
    await harness.brawl()
    async with harness.bot.db.write() as connection:
        await connection.execute(update(fights).filter_by(id=1).values(snapshot="{"))
    assert len(await hours_pass(harness, 24.1)) == 1
    assert caplog.text.count("The timer of fight 1 failed") == 1
    caplog.clear()


async def test_the_timers_outlast_a_database_error_and_report_it(harness, caplog):
    def refuse(*_):
        raise OSError("disk gone")

    def healthy():
        with harness.env.time_context():
            return all(check() for check in harness.bot.health_checks)

    await harness.brawl()
    assert healthy()
    event.listen(harness.bot.db.reader.sync_engine, "before_execute", refuse)
    assert await hours_pass(harness, 24.1) == []
    assert not healthy()
    assert "disk gone" in caplog.text
    event.remove(harness.bot.db.reader.sync_engine, "before_execute", refuse)
    assert len(await hours_pass(harness, 0.1)) == 1
    assert healthy()
    caplog.clear()


async def test_waiting_costs_nothing_and_a_turn_reads_no_player(harness):
    await harness.brawl()
    statements = []
    for engine in (harness.bot.db.reader, harness.bot.db.writer):
        event.listen(
            engine.sync_engine, "before_cursor_execute", lambda *a: statements.append(a[2])
        )
    await hours_pass(harness, 23.9)
    assert statements == []
    await harness.slash(harness.alice, "declare", action="wait")
    assert statements
    assert not [s for s in statements if "players" in s or "facts" in s]
    await harness.slash(harness.gm, "encounter end")
    async with harness.bot.db.read() as connection:
        assert await connection.scalar(select(fights.c.due_at)) is None


async def test_a_deadline_in_an_archived_thread_is_posted(harness):
    harness.channel = await harness.thread()
    await harness.brawl(on_deadline="pass")
    harness.env.backend.edit_channel(harness.channel.id, {}, thread_metadata={"archived": True})
    await harness.env.settle()
    assert harness.bot.get_channel(harness.channel.id) is None
    assert "out of time" in text(await hours_pass(harness, 48.1))


@pytest.mark.parametrize("archived", [True, False])
async def test_deadlines_wait_while_a_thread_is_locked(harness, archived):
    async def set_thread(**state):
        harness.env.backend.edit_channel(harness.channel.id, {}, thread_metadata=state)
        await harness.env.settle()

    harness.channel = await harness.thread()
    await harness.brawl(on_deadline="pass")
    await set_thread(archived=archived, locked=True)
    assert await hours_pass(harness, 100) == []
    await set_thread(archived=False, locked=False)
    # The clock was last started afresh at hour 96, when its reminder was due.
    assert await due_in(harness) == 44
    assert await harness.waiting() == BARKEEP
    assert "out of time" in text(await hours_pass(harness, 44.1))


async def test_only_the_part_of_an_outage_after_the_clock_started_is_given_back(harness):
    await harness.brawl()
    now, hour = harness.env.now(), timedelta(hours=1)
    harness.bot.referee.outages = [Outage(start=now - 5 * hour, end=now + 2 * hour)]
    assert await due_in(harness) == 48 + 2


async def test_quiet_hours_that_outlast_a_deadline_do_not_delay_it(harness):
    await harness.brawl(turn_deadline="4 hours")
    start, end = (harness.env.now() + timedelta(hours=hours) for hours in (1, 9))
    await harness.slash(harness.alice, "quiet", hours=f"{start:%H:%M}-{end:%H:%M}", zone="UTC")
    assert await hours_pass(harness, 3.9) == []
    assert pinged(harness, await hours_pass(harness, 0.2)) == [harness.gm.id]
