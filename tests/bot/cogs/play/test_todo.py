from tests.support.bot_harness import buttons, text
from tests.support.timing import hours_pass

NOTHING = "No fight on this server is waiting for you."


async def test_todo_lists_every_fight_soonest_first_and_works_from_anywhere(harness):
    arena, thread = harness.channel, await harness.thread()
    await harness.brawl()
    harness.channel = thread
    await harness.brawl(turn_deadline="2h")
    due = int(harness.env.now().timestamp()) + 2 * 3600
    harness.channel = harness.guild.create_text_channel("lobby")
    todo = await harness.slash(harness.alice, "todo")
    assert text(todo).index(f"<#{thread.id}>") < text(todo).index(f"<#{arena.id}>")
    assert f"Due <t:{due}:R>" in text(todo)
    assert buttons(todo) == ["1 · Declare: Barkeep", "2 · Declare: Barkeep"]
    assert text(await harness.slash(harness.bob, "todo")) == NOTHING

    panel = await harness.tap(harness.alice, "2 · Declare: Barkeep", todo)
    await harness.walk(harness.alice, panel, "Wait", "Declare only")
    assert harness.posts == []
    assert f"<#{arena.id}>" in text(await harness.slash(harness.bob, "todo"))

    elsewhere = harness.env.create_guild()
    visitor, hall = elsewhere.add_member(harness.alice.user), elsewhere.create_text_channel("hall")
    await harness.env.settle()
    assert text(await visitor.slash(hall, "todo")) == NOTHING


async def test_the_gms_todo_has_late_players_and_paused_fights(harness):
    await harness.brawl()
    assert text(await harness.slash(harness.gm, "todo")) == NOTHING
    await hours_pass(harness, 49)
    await harness.slash(harness.gm, "encounter pause")
    assert text(await harness.slash(harness.alice, "todo")) == NOTHING
    await harness.tap(harness.gm, "1 · Resume", await harness.slash(harness.gm, "todo"))
    todo = await harness.slash(harness.gm, "todo")
    assert f"<@{harness.alice.id}> ran out of time" in text(todo)
    await harness.tap(
        harness.gm, "Skip", await harness.tap(harness.gm, "1 · Decide: Barkeep", todo)
    )
    assert await harness.waiting() == [("Cook", "declare")]
