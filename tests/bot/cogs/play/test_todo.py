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


async def test_the_turn_ping_recaps_and_says_when_there_was_more(harness):
    async def miss(person, target):
        harness.dice.faces = [1]
        await harness.slash(person, "declare", action="punch", target=target)
        await harness.slash(person, "roll")

    def recap():
        return text(harness.posts[-1]).partition("Since your last turn")[2]

    await harness.start()
    for person, target in [(harness.gm, "Cook")] * 2 + [(harness.alice, "Regular 1")]:
        await miss(person, target)
    assert recap().count("misses") == 3
    await harness.slash(harness.bob, "declare", action="wait")
    await miss(harness.gm, "Barkeep")
    await harness.slash(harness.gm, "declare", action="wait")
    assert recap().count("misses") == 2
    assert "misses **Cook**" not in recap()
    assert "More happened" not in recap()

    await harness.slash(harness.alice, "declare", action="wait")
    await harness.slash(harness.gm, "npc add", name="Rat", count=9)
    await harness.slash(harness.gm, "gm bench", who="Rat")
    for person in (harness.bob, harness.gm, harness.gm):
        await harness.slash(person, "declare", action="wait")
    assert recap().count("is benched") == 8
    assert "More happened before this" in recap()
