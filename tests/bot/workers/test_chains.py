"""A run of automatic turns that is too long for one transaction."""

import pytest

from bot.services.deadlines.expiry import handle_due
from bot.services.fights.journal import read_journal
from tests.support.bot_harness import text
from tests.support.timing import pinged


@pytest.fixture
async def crowd(harness):
    """Sixty in all. Cook is up, and then 56 Rats and two Regulars, all on tactics."""
    await harness.brawl()
    await harness.slash(harness.gm, "npc add", name="Rat", count=56)
    await harness.slash(harness.gm, "npc tactics", attack="nearest")
    await harness.slash(harness.alice, "declare", action="wait")
    harness.dice.faces = [1] * 58
    return harness


async def cook_waits(harness):
    before = harness.posts[-1]
    reply = await harness.slash(harness.bob, "declare", action="wait")
    return reply, harness.posts_after(before)


async def goes_on(harness, transactions=30):
    """Does the timer worker's part, for a test that has removed it."""
    # Outside the bot's own tasks, its clock is not SimCord's.
    harness.bot.referee.clock = harness.env.now
    for _ in range(transactions):
        loaded = await harness.load_fight()
        if loaded.in_a_chain:
            async with harness.bot.referee.changing(loaded.ruleset, loaded.id) as transaction:
                await handle_due(transaction)
    await harness.env.settle()


async def test_it_is_played_to_its_end_and_only_the_next_player_is_pinged(crowd):
    reply, posts = await cook_waits(crowd)
    assert "automatic turns are being played" in text(reply)
    assert await crowd.waiting() == [("Barkeep", "declare")]
    assert pinged(crowd, posts) == [crowd.alice.id]
    assert text(posts).count(" swings at ") == 58
    # About 6,000 characters of cards, and the prompt.
    assert len(posts) <= 4


async def test_a_plans_prose_follows_the_turns_of_earlier_transactions(crowd):
    plan = {"action": "punch", "target": "Barkeep", "text": "Squeak."}
    await crowd.slash(crowd.gm, "plan", character="Rat 3", **plan)
    _, posts = await cook_waits(crowd)
    story = text(posts)
    assert story.index("**Rat 2** misses") < story.index("Squeak.") < story.index("**Rat 3**")


async def test_it_goes_on_after_a_restart_with_no_turn_lost_or_played_twice(crowd):
    await crowd.bot.remove_cog("TimerWorker")
    await cook_waits(crowd)
    assert await crowd.waiting() == [("Rat 3", "declare")]
    # SimCord gives a restart five seconds to settle, which a busy machine needs for a whole chain.
    await goes_on(crowd, transactions=24)
    assert await crowd.waiting() == [("Rat 51", "declare")]
    await crowd.restart()
    await crowd.env.settle()
    assert await crowd.waiting() == [("Barkeep", "declare")]
    assert text(crowd.posts).count(" swings at ") == 58


async def test_one_undo_takes_all_of_it_back_and_the_next_goes_further(crowd):
    await cook_waits(crowd)
    await crowd.tap(crowd.gm, "Undo 1 step", await crowd.slash(crowd.gm, "gm undo"))
    assert await crowd.waiting() == [("Cook", "declare")]
    lines = await read_journal(crowd.bot.db, (await crowd.load_fight()).id)
    assert [line.undone for line in lines if line.entry.throws] == [True] * 29
    await crowd.tap(crowd.gm, "Undo 1 step", await crowd.slash(crowd.gm, "gm undo"))
    assert await crowd.waiting() == [("Barkeep", "declare")]


@pytest.mark.slow
async def test_its_transactions_do_not_use_up_the_depth_of_undo(crowd):
    for _ in range(2):
        await cook_waits(crowd)
        await crowd.slash(crowd.alice, "declare", action="wait")
        crowd.dice.faces = [1] * 58
    await crowd.tap(crowd.gm, "Undo 4 steps", await crowd.slash(crowd.gm, "gm undo", steps=4))
    assert ((await crowd.load_fight()).fight.round, await crowd.waiting()) == (
        1,
        [("Cook", "declare")],
    )


async def test_its_last_result_is_the_first_offered_for_amending(crowd):
    crowd.dice.faces[-1] = 3
    await cook_waits(crowd)
    panel = await crowd.slash(crowd.gm, "gm amend")
    await crowd.walk(crowd.gm, panel, "Regular 2 misses Barkeep.", "Difficulty", "3", "Amend")
    barkeep = await crowd.combatant("Barkeep")
    assert (barkeep.status.grit, barkeep.last_hit_by) == (3, 2)


async def held_in_the_middle(harness):
    """The first transaction has played Cook's turn and two Rats'."""
    await harness.bot.remove_cog("TimerWorker")
    await cook_waits(harness)


async def test_a_command_in_the_middle_does_not_split_it_for_undo(crowd):
    await held_in_the_middle(crowd)
    await crowd.slash(crowd.gm, "encounter options", name="invite only", value="yes")
    await goes_on(crowd)
    assert await crowd.waiting() == [("Barkeep", "declare")]
    await crowd.tap(crowd.gm, "Undo 1 step", await crowd.slash(crowd.gm, "gm undo"))
    assert await crowd.waiting() == [("Cook", "declare")]


async def test_an_amendment_begun_in_the_middle_does_not_land_on_a_later_result(crowd):
    crowd.dice.faces[-1] = 3
    await held_in_the_middle(crowd)
    panel = await crowd.slash(crowd.gm, "gm amend")
    panel = await crowd.walk(crowd.gm, panel, "Rat 2 misses Barkeep.", "Difficulty", "3")
    await goes_on(crowd)
    await crowd.tap(crowd.gm, "Amend", panel)
    assert "The GM amends" not in text(crowd.posts)


async def test_an_undo_in_the_middle_stops_it(crowd):
    await held_in_the_middle(crowd)
    await crowd.tap(crowd.gm, "Undo 1 step", await crowd.slash(crowd.gm, "gm undo"))
    assert not (await crowd.load_fight()).in_a_chain
    await goes_on(crowd)
    assert await crowd.waiting() == [("Cook", "declare")]


async def test_a_pause_in_the_middle_holds_it_and_loses_no_turn(crowd):
    await held_in_the_middle(crowd)
    await crowd.slash(crowd.gm, "encounter pause")
    await goes_on(crowd)
    assert await crowd.waiting() == [("Rat 3", "declare")]
    await crowd.slash(crowd.gm, "encounter resume")
    await goes_on(crowd)
    assert await crowd.waiting() == [("Barkeep", "declare")]
    assert text(crowd.posts).count(" swings at ") == 58
