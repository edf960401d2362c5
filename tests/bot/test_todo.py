from tests.support.timing import hours_pass
from tests.support.venue import buttons, text

NOTHING = "No fight on this server is waiting for you."


async def test_todo_lists_every_fight_soonest_first_and_works_from_anywhere(venue):
    arena, thread = venue.channel, await venue.thread()
    await venue.brawl()
    venue.channel = thread
    await venue.brawl(turn_deadline="2h")
    due = int(venue.env.now().timestamp()) + 2 * 3600
    venue.channel = venue.guild.create_text_channel("lobby")
    todo = await venue.slash(venue.alice, "todo")
    assert text(todo).index(f"<#{thread.id}>") < text(todo).index(f"<#{arena.id}>")
    assert f"Due <t:{due}:R>" in text(todo)
    assert buttons(todo) == ["1 · Declare: Barkeep", "2 · Declare: Barkeep"]
    assert text(await venue.slash(venue.bob, "todo")) == NOTHING

    panel = await venue.tap(venue.alice, "2 · Declare: Barkeep", todo)
    await venue.walk(venue.alice, panel, "Wait", "Declare only")
    assert venue.posts == []
    assert f"<#{arena.id}>" in text(await venue.slash(venue.bob, "todo"))

    elsewhere = venue.env.create_guild()
    visitor, hall = elsewhere.add_member(venue.alice.user), elsewhere.create_text_channel("hall")
    await venue.env.settle()
    assert text(await visitor.slash(hall, "todo")) == NOTHING


async def test_the_gms_todo_has_late_players_and_paused_fights(venue):
    await venue.brawl()
    assert text(await venue.slash(venue.gm, "todo")) == NOTHING
    await hours_pass(venue, 49)
    await venue.slash(venue.gm, "encounter pause")
    assert text(await venue.slash(venue.alice, "todo")) == NOTHING
    await venue.tap(venue.gm, "1 · Resume", await venue.slash(venue.gm, "todo"))
    todo = await venue.slash(venue.gm, "todo")
    assert f"<@{venue.alice.id}> ran out of time" in text(todo)
    await venue.tap(venue.gm, "Skip", await venue.tap(venue.gm, "1 · Decide: Barkeep", todo))
    assert await venue.waiting() == [("Cook", "declare")]


async def test_the_turn_ping_recaps_and_says_when_there_was_more(venue):
    async def miss(person, target):
        venue.dice.faces = [1]
        await venue.slash(person, "declare", action="punch", target=target)
        await venue.slash(person, "roll")

    def recap():
        return text(venue.posts[-1]).partition("Since your last turn")[2]

    await venue.start()
    for person, target in [(venue.gm, "Cook")] * 2 + [(venue.alice, "Regular 1")]:
        await miss(person, target)
    assert recap().count("misses") == 3
    await venue.slash(venue.bob, "declare", action="wait")
    await miss(venue.gm, "Barkeep")
    await venue.slash(venue.gm, "declare", action="wait")
    assert recap().count("misses") == 2
    assert "misses **Cook**" not in recap()
    assert "More happened" not in recap()

    await venue.slash(venue.alice, "declare", action="wait")
    await venue.slash(venue.gm, "npc add", name="Rat", count=9)
    await venue.slash(venue.gm, "gm bench", who="Rat")
    for person in (venue.bob, venue.gm, venue.gm):
        await venue.slash(person, "declare", action="wait")
    assert recap().count("is benched") == 8
    assert "More happened before this" in recap()
