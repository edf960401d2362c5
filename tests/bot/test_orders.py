"""/orders and "Always do this". The reactions are Runic Flux's, since Brawl has none."""

from tests.support.venue import buttons, text


async def order(venue, person, *labels, **options):
    return await venue.walk(person, await venue.slash(person, "orders", **options), *labels)


async def ambush(venue):
    """Alice's Ann faces the GM's three Ogres, who go first."""
    await venue.slash(venue.gm, "encounter start", ruleset="runic-flux")
    await venue.slash(venue.gm, "npc add", name="Ogre", count=3)
    await venue.slash(venue.alice, "character create", name="Ann", ruleset="runic-flux")
    await venue.slash(venue.alice, "encounter join", character="Ann")
    venue.dice.faces = [5, 4, 3, 2] + [2] * 60
    for number, perception in enumerate("765", 1):
        await venue.slash(
            venue.gm, "gm set", who=f"Ogre {number}", value="perception", to=perception
        )
    await venue.slash(venue.gm, "encounter begin")


async def strike(venue):
    await venue.slash(venue.gm, "declare", action="attack", target="Ann", roll=True)


async def test_orders_are_private_answer_an_open_wait_and_last_to_the_next_fight(venue):
    await venue.brawl()
    await venue.slash(venue.alice, "declare", action="punch", target="Regular 1")
    assert "private" in text(await venue.slash(venue.gm, "orders", character="Barkeep"))
    assert "private" in text(await venue.slash(venue.bob, "orders", character="Barkeep"))
    panel = await order(venue, venue.alice, "Roll for me", "yes")
    assert panel.response.ephemeral
    assert "Roll for me: **yes**" in text(panel)
    assert "**Barkeep**: rolled by standing orders." in text(venue.posts)

    await venue.slash(venue.gm, "encounter end")
    assert "Roll for me: **yes**" in text(await order(venue, venue.alice, "Plain summary", "yes"))
    await venue.brawl()
    assert "Roll for me: **yes**\nPlain summary: **yes**" in text(await order(venue, venue.alice))
    assert "Roll for me: **no**" in text(await order(venue, venue.bob))


async def test_orders_outside_a_fight_name_what_is_missing(venue):
    assert "/character create" in text(await order(venue, venue.alice))
    for name in ("Ann", "Bea"):
        await venue.slash(venue.alice, "character create", name=name, ruleset="brawl")
    assert "Ann (Brawl) or Bea (Brawl)" in text(await order(venue, venue.alice))
    assert "Did you mean Bea?" in text(await order(venue, venue.alice, character="Bee"))
    await order(venue, venue.alice, "Roll for me", "yes", character="bea")
    assert "Roll for me: **yes**" in text(await order(venue, venue.alice, character="Bea"))
    assert "Roll for me: **no**" in text(await order(venue, venue.alice, character="Ann"))
    assert await venue.suggestions(venue.bob, "orders", "character") == []


async def test_the_gm_orders_a_group_of_npcs_at_once(venue):
    await venue.brawl()
    await order(venue, venue.gm, "Roll for me", "yes", character="Regulars")
    assert "Roll for me: **yes**" in text(await order(venue, venue.gm, character="Regular 2"))
    assert await venue.suggestions(venue.alice, "orders", "character") == ["Barkeep"]


async def test_always_do_this_on_the_receipt_adopts_that_answer_and_no_later_one(venue):
    await ambush(venue)
    await strike(venue)
    first = await venue.tap(venue.alice, "No reaction")
    await strike(venue)
    second = await venue.tap(venue.alice, "Evade")
    assert "cannot be made" in text(await venue.tap(venue.alice, "Always do this", first))
    await strike(venue)
    assert await venue.waiting() == [("Ann", "react")]
    assert "react is “always Evade”" in text(await venue.tap(venue.alice, "Always do this", second))
    assert "**Ann**: reacted by standing orders." in text(venue.posts)
    assert await venue.waiting() == [("Ann", "declare")]


async def test_a_reactions_panel_offers_it_to_the_player_and_not_to_the_gm(venue):
    await ambush(venue)
    await strike(venue)
    gms = await venue.walk(venue.gm, await venue.slash(venue.gm, "react", character="Ann"), "Evade")
    assert "Always do this" not in buttons(gms)
    assert "Always do this" not in buttons(await venue.tap(venue.gm, "Confirm", gms))
    await strike(venue)
    await venue.walk(
        venue.alice, await venue.slash(venue.alice, "react"), "Evade", "Always do this"
    )
    await strike(venue)
    assert await venue.waiting() == [("Ann", "declare")]
    await venue.slash(venue.gm, "encounter end")
    assert "React: **always Evade**" in text(await order(venue, venue.alice))
