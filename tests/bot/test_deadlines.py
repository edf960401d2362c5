"""Brawl's order is Regular 1, Regular 2, Barkeep (Alice), Cook (Bob)."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import event, select, update

from bot.services.deadlines import keep_time
from bot.services.journal import read_journal
from bot.services.outages import note_return, note_stop
from bot.services.shards import Shards
from bot.services.timers import Timers
from bot.storage.tables import fights
from rules.core.commands import Answer
from rules.core.engine.waits import StaleWait, blocking_waits
from rules.core.model.encounter import Phase
from tests.support.timing import due_in, hours_pass, pinged
from tests.support.venue import buttons, text

BARKEEP, COOK = [("Barkeep", "declare")], [("Cook", "declare")]


async def test_one_reminder_at_24_hours_then_the_gm_is_asked_at_48(venue):
    await venue.brawl()
    assert await hours_pass(venue, 23.9) == []
    (reminder,) = await hours_pass(venue, 0.2)
    assert "A reminder" in text(reminder)
    assert "**Barkeep** is up" in text(reminder)
    assert pinged(venue, reminder) == [venue.alice.id]
    assert buttons(reminder) == ["Declare"]
    assert await hours_pass(venue, 23.8) == []

    (question,) = await hours_pass(venue, 0.2)
    assert pinged(venue, question) == [venue.gm.id]
    assert buttons(question) == ["Skip", "Safe default", "More time", "Autopilot", "Bench"]
    assert await hours_pass(venue, 500) == []
    for label in buttons(question):
        assert "Only this fight's GM" in text(await venue.tap(venue.alice, label))
    assert await venue.waiting() == BARKEEP

    await venue.tap(venue.gm, "More time")
    assert await due_in(venue) == 48
    assert "no longer overdue" in text(await venue.tap(venue.gm, "Skip"))
    _, again = await hours_pass(venue, 48.1)
    assert "2 deadlines in a row" in text(again)
    await venue.tap(venue.gm, "Skip")
    assert await venue.waiting() == COOK


@pytest.mark.parametrize(
    ("label", "news"),
    [("Safe default", "skipped by the GM"), ("Autopilot", "on autopilot"), ("Bench", "is benched")],
)
async def test_the_gms_buttons_move_the_fight_on_once(venue, label, news):
    await venue.brawl()
    await hours_pass(venue, 49)
    before = len(venue.posts)
    await venue.tap(venue.gm, label)
    assert news in text(venue.posts[before:])
    after = len(venue.posts)
    await venue.tap(venue.gm, label)
    assert await venue.waiting() == COOK
    assert len(venue.posts) == after


async def test_the_buttons_spare_a_player_who_has_answered_since(venue):
    await venue.brawl()
    await hours_pass(venue, 49)
    await venue.slash(venue.alice, "declare", action="wait")
    assert "has posted since" in text(await venue.tap(venue.gm, "Bench"))
    assert "no longer overdue" in text(await venue.tap(venue.gm, "Skip"))
    assert await venue.waiting() == COOK
    assert (await venue.combatant("Barkeep")).fighting


@pytest.mark.parametrize(
    ("choice", "news", "safely"),
    [("pass", "a pass", False), ("take the safe", "the safe default", True)],
)
async def test_a_deadline_answers_as_the_gm_chose(venue, choice, news, safely):
    await venue.brawl(on_deadline=choice, turn_deadline="90 min")
    _, *expiry = await hours_pass(venue, 1.6)
    assert f"out of time, so {news}" in text(expiry)
    assert pinged(venue, expiry) == [venue.bob.id]
    skip = (await read_journal(venue.bot.db, 1))[-1]
    assert (skip.user, skip.entry.arguments.get("safely", False)) == (None, safely)


async def test_repeated_misses_tell_the_gm(venue):
    await venue.brawl(on_deadline="pass")
    assert venue.gm.id not in pinged(venue, await hours_pass(venue, 48.1))
    for person in (venue.bob, venue.gm, venue.gm):
        await venue.slash(person, "declare", action="wait")
    notice = (await hours_pass(venue, 48.1))[-1]
    assert "missed 2 deadlines in a row" in text(notice)
    assert pinged(venue, notice) == [venue.gm.id]
    await venue.tap(venue.gm, "Bench")
    assert not (await venue.combatant("Barkeep")).fighting


async def test_a_fight_that_nobody_attends_pauses_after_one_round(venue):
    await venue.brawl(on_deadline="pass", turn_deadline="2h")
    posts = await hours_pass(venue, 1000)
    assert text(posts).count("out of time") == 4
    assert "Nobody has posted for a whole round" in text(posts)
    assert (await venue.sitting()).fight.phase is Phase.PAUSED
    await venue.tap(venue.gm, "Resume")
    assert await venue.waiting() == BARKEEP
    assert await due_in(venue) == 2
    await hours_pass(venue, 2.1)
    assert await venue.waiting() == COOK


async def test_a_ruling_is_never_made_for_the_gm(venue):
    await venue.brawl(on_deadline="pass")
    await venue.slash(venue.gm, "gm bench", who="Regular")
    reminder, expiry = await hours_pass(venue, 1000)
    assert pinged(venue, reminder) == pinged(venue, expiry) == [venue.gm.id]
    assert "Time is up" in text(expiry)
    assert "End the fight" in buttons(expiry)
    assert await venue.waiting() == [("The GM", "ruling")]


async def test_reminders_keep_a_hidden_turn_secret(venue):
    await venue.start(begin=False)
    await venue.slash(venue.gm, "npc add", name="Lurker", hidden=True)
    await venue.slash(venue.gm, "encounter begin")
    for person in (venue.gm, venue.gm, venue.alice, venue.bob):
        await venue.slash(person, "declare", action="wait")
    assert await venue.waiting() == [("Lurker", "declare")]
    posts = await hours_pass(venue, 49)
    assert pinged(venue, posts) == [venue.gm.id] * 2
    assert "Lurker" not in text(venue.posts) + str(buttons(venue.posts))
    assert "Lurker" in text(await venue.slash(venue.gm, "todo"))


async def test_pausing_stops_the_clock_and_a_new_allowance_restarts_it(venue):
    await venue.brawl()
    await hours_pass(venue, 10)
    await venue.slash(venue.gm, "encounter pause")
    assert await hours_pass(venue, 100) == []
    await venue.slash(venue.gm, "npc add", name="Bouncer")
    await hours_pass(venue, 100)
    await venue.slash(venue.gm, "encounter resume")
    assert await due_in(venue) == 38
    await venue.slash(venue.gm, "encounter options", name="turn deadline", value="1h")
    assert await due_in(venue) == 1
    await venue.slash(venue.gm, "encounter options", name="turn deadline", value="off")
    assert await hours_pass(venue, 1000) == []


async def test_reactions_have_their_own_deadline(venue):
    await venue.start("flamepunk", reaction_deadline="3h", npc_reactions="ask me")
    for _ in range(60):
        wait = blocking_waits((await venue.sitting()).fight)[0]
        if wait.kind == "react":
            break
        assert await due_in(venue) == 48
        if wait.player and wait.kind == "declare":
            await venue.slash(venue.gm, "gm autopilot", who=wait.who.key)
        else:
            await venue.slash(venue.gm, "gm skip")
    assert await due_in(venue) == 3


async def stop(venue):
    with venue.env.time_context():
        await venue.bot.remove_cog("Timekeeper")


async def test_lost_time_is_given_back_and_each_timer_fires_once(venue):
    await venue.brawl(on_deadline="pass")
    await hours_pass(venue, 20)
    for _ in range(2):
        await stop(venue)
        assert await hours_pass(venue, 100) == []
        posts = len(venue.posts)
        await venue.restart()
        assert len(venue.posts) == posts
        await hours_pass(venue, 1)
    assert await due_in(venue) == 26
    assert len(await hours_pass(venue, 25.9)) == 1
    assert text(await hours_pass(venue, 0.2)).count("out of time") == 1
    assert await venue.waiting() == COOK


async def test_a_start_touches_no_fight_and_a_crash_counts_from_the_latest_command(venue):
    await venue.brawl()
    await hours_pass(venue, 5)
    await venue.slash(venue.gm, "npc add", name="Bouncer")
    await hours_pass(venue, 3)
    version = (await venue.sitting()).version
    await venue.restart()
    assert (await venue.sitting()).version == version
    assert await due_in(venue) == 43
    await venue.slash(venue.gm, "npc add", name="Doorman")
    assert await due_in(venue) == 43


async def test_a_deadline_that_passed_before_the_stop_fires_once_at_the_start(venue):
    await venue.brawl(on_deadline="pass")
    await stop(venue)
    await hours_pass(venue, 50)
    await note_stop(venue.bot.db, Shards(), venue.env.now())
    await hours_pass(venue, 200)
    posts = len(venue.posts)
    await venue.restart()
    news = text(venue.posts[posts:])
    assert news.count("out of time") == 1
    assert "reminder" not in news
    assert await due_in(venue) == 48


async def test_time_cut_off_from_discord_is_given_back(venue):
    async def on_guild_channel_create(channel):
        venue.bot.dispatch(channel.name, 0)

    async def gateway_says(name):
        """SimCord never disconnects, and only what the bot itself starts runs on its clock."""
        venue.guild.create_text_channel(name)
        await venue.env.settle()

    venue.bot.add_listener(on_guild_channel_create)
    await venue.brawl()
    await hours_pass(venue, 10)
    await gateway_says("shard_disconnect")
    assert await hours_pass(venue, 100) == []
    await gateway_says("shard_resumed")
    assert await due_in(venue) == 38
    assert await hours_pass(venue, 13.9) == []
    assert "A reminder" in text(await hours_pass(venue, 0.2))


async def test_each_set_of_shards_has_its_own_timers_and_outages(venue):
    await venue.brawl()
    db, began, hour = venue.bot.db, venue.env.now(), timedelta(hours=1)
    shard = (venue.guild.id >> 22) % 2
    own, other = Shards(2, [shard]), Shards(2, [1 - shard])
    assert [len(await Timers(db, shards).earliest()) for shards in (own, other)] == [1, 0]
    assert await note_return(db, other, began + hour, None) == []
    await note_stop(db, other, began + 8 * hour)
    (outage,) = await note_return(db, own, began + 9 * hour, last_seen=began + 2 * hour)
    assert outage.end - outage.start == 7 * hour


@pytest.mark.parametrize("answer_first", [True, False])
async def test_an_answer_that_races_its_deadline_happens_once(venue, answer_first):
    await venue.brawl(on_deadline="pass")
    await stop(venue)
    sitting, referee = await venue.sitting(), venue.bot.referee
    (wait,) = blocking_waits(sitting.fight)
    referee.listeners.clear()
    referee.clock = lambda: sitting.desk.clocks[wait.id].due
    answer = Answer(by=sitting.caller(venue.alice.id), wait=wait.id, draft={"action": "wait"})

    async def ring():
        async with referee.changing(sitting.ruleset, sitting.id) as transaction:
            await keep_time(transaction)

    racers = [referee.run(sitting.ruleset, sitting.id, answer), ring()]
    results = await asyncio.gather(*racers[:: 1 if answer_first else -1], return_exceptions=True)
    lines = await read_journal(venue.bot.db, sitting.id)
    since = [line.entry.command for line in lines if line.version > sitting.version]
    assert since == ["Answer" if answer_first else "Skip"]
    assert [type(r) for r in results if isinstance(r, Exception)] == [StaleWait] * (
        not answer_first
    )
    assert await venue.waiting() == COOK


async def test_a_broken_fight_holds_up_no_other(venue, caplog):
    await venue.brawl()
    venue.channel = await venue.thread()
    await venue.brawl()
    async with venue.bot.db.write() as connection:
        await connection.execute(update(fights).filter_by(id=1).values(snapshot="{"))
    assert len(await hours_pass(venue, 24.1)) == 1
    assert caplog.text.count("The timer of fight 1 failed") == 1
    caplog.clear()


async def test_the_timers_outlast_a_database_error_and_report_it(venue, caplog):
    def refuse(*_):
        raise OSError("disk gone")

    def healthy():
        with venue.env.time_context():
            return all(check() for check in venue.bot.health_checks)

    await venue.brawl()
    assert healthy()
    event.listen(venue.bot.db.reader.sync_engine, "before_execute", refuse)
    assert await hours_pass(venue, 24.1) == []
    assert not healthy()
    assert "disk gone" in caplog.text
    event.remove(venue.bot.db.reader.sync_engine, "before_execute", refuse)
    assert len(await hours_pass(venue, 0.1)) == 1
    assert healthy()
    caplog.clear()


async def test_waiting_costs_nothing_and_a_turn_reads_no_player(venue):
    await venue.brawl()
    statements = []
    for engine in (venue.bot.db.reader, venue.bot.db.writer):
        event.listen(
            engine.sync_engine, "before_cursor_execute", lambda *a: statements.append(a[2])
        )
    await hours_pass(venue, 23.9)
    assert statements == []
    await venue.slash(venue.alice, "declare", action="wait")
    assert statements
    assert not [s for s in statements if "players" in s or "facts" in s]
    await venue.slash(venue.gm, "encounter end")
    async with venue.bot.db.read() as connection:
        assert await connection.scalar(select(fights.c.due_at)) is None


async def test_a_deadline_in_an_archived_thread_is_posted(venue):
    venue.channel = await venue.thread()
    await venue.brawl(on_deadline="pass")
    venue.env.backend.edit_channel(venue.channel.id, {}, thread_metadata={"archived": True})
    await venue.env.settle()
    assert venue.bot.get_channel(venue.channel.id) is None
    assert "out of time" in text(await hours_pass(venue, 48.1))


async def test_a_deadline_in_a_locked_thread_is_kept_until_it_opens(venue):
    venue.channel = await venue.thread()
    await venue.brawl(turn_deadline="10 min")
    backend, path = venue.env.backend, f"/channels/{venue.channel.id}/messages"
    backend.edit_channel(venue.channel.id, {}, thread_metadata={"archived": True, "locked": True})
    # SimCord lets a bot write in a locked thread; Discord does not.
    venue.env.inject_error("POST", path, status=403, code=160005, times=None)
    assert await hours_pass(venue, 0.2) == []
    posts = len(venue.posts)
    backend.faults.clear()
    backend.edit_channel(venue.channel.id, {}, thread_metadata={"archived": False, "locked": False})
    await venue.env.settle()
    reminder, question = venue.posts[posts:]
    assert "A reminder" in text(reminder)
    assert "out of time" in text(question)
