import asyncio

from bot.services.library import save_orders
from tests.bot.test_characters import create, kept, open_fight
from tests.support.venue import buttons, text


async def players(venue):
    return [who.name for who in (await venue.sitting()).fight.roster if not who.npc]


async def test_a_sample_hands_out_its_heroes_and_then_a_new_character(venue):
    await create(venue, venue.alice, "Rex")
    await venue.start(players=3, begin=False)
    assert await players(venue) == ["Barkeep", "Cook", "carol"]
    assert list(await kept(venue, venue.carol)) == ["carol"]


async def test_my_only_character_joins_and_several_get_a_menu(venue):
    alice, bob = venue.alice, venue.bob
    await venue.slash(alice, "character create", name="Other game", ruleset="aprpg")
    for person, name in [(alice, "Rex"), (bob, "Fido"), (bob, "Spot")]:
        await create(venue, person, name)
    await open_fight(venue)
    await venue.slash(alice, "encounter join")
    panel = await venue.slash(bob, "encounter join", side="Dogs: pack")
    assert buttons(panel) == ["Fido", "Spot", "A new character"]
    await venue.restart()
    await venue.choose(bob, panel, "Spot")
    assert await players(venue) == ["Rex", "Spot"]
    assert (await venue.combatant("Spot")).side == "Dogs: pack"
    assert await venue.suggestions(bob, "encounter join", "character") == ["Fido"]


async def test_a_mistyped_name_makes_nobody(venue):
    await create(venue, venue.alice, "Rexford")
    await open_fight(venue)
    refusal = await venue.slash(venue.alice, "encounter join", character="Rexfrod")
    assert "Did you mean Rexford?" in text(refusal)
    assert (await players(venue), list(await kept(venue, venue.alice))) == ([], ["Rexford"])


async def test_a_second_click_on_join_asks_before_bringing_another(venue):
    await venue.start(players=0, begin=False)
    await venue.tap(venue.alice, "Join", venue.tracker)
    again = await venue.tap(venue.alice, "Join", venue.tracker)
    assert "Already in: Barkeep" in text(again)
    assert await players(venue) == ["Barkeep"]
    await venue.choose(venue.alice, again, "A new character")
    assert await players(venue) == ["Barkeep", "alice"]


async def test_joins_at_the_same_moment_get_one_hero_each(venue, monkeypatch):
    """SimCord takes one action at a time, so each click is held and then all are let go."""
    await venue.start(players=0, begin=False)
    held, join = [], venue.bot.routes["join"]

    async def hold(visit, fight_id):
        held.append(join(visit, fight_id))

    hold.opens_modal = False
    monkeypatch.setitem(venue.bot.routes, "join", hold)
    for person in (venue.alice, venue.alice, venue.bob):
        await venue.tap(person, "Join", venue.tracker)
    await asyncio.gather(*held)
    heroes = [who for who in (await venue.sitting()).fight.roster if not who.npc]
    assert [who.name for who in heroes] == ["Barkeep", "Cook"]
    assert {who.owner for who in heroes} == {venue.alice.id, venue.bob.id}


async def test_saved_orders_come_along_even_for_a_sample_hero(venue):
    brawl, place = venue.bot.rulesets["brawl"], (venue.bot.db, venue.guild.id, venue.alice.id)
    orders = brawl.orders(roll_for_me=True)
    assert await save_orders(*place, brawl, "barkeep", orders)
    assert not await save_orders(*place, brawl, "Nobody", orders)
    for sample in (True, False):
        await venue.slash(venue.gm, "encounter start", ruleset="brawl", sample=sample)
        await venue.slash(venue.alice, "encounter join")
        barkeep = await venue.combatant("Barkeep")
        assert (await venue.sitting()).desk.automations.by_combatant[barkeep.id].orders == orders
        await venue.slash(venue.gm, "encounter end")


async def test_one_who_sat_out_comes_back_by_joining(venue):
    await venue.start()
    await venue.slash(venue.alice, "encounter leave")
    assert "is back" in text(await venue.slash(venue.alice, "encounter join"))
    assert (await venue.combatant("Barkeep")).fighting
