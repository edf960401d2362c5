"""/orders and "Always do this". The reactions are Runic Flux's, since Brawl has none."""

from tests.support.bot_harness import buttons, text


async def order(harness, person, *labels, **options):
    return await harness.walk(person, await harness.slash(person, "orders", **options), *labels)


async def ambush(harness):
    """Alice's Ann faces the GM's three Ogres, who go first."""
    await harness.slash(harness.gm, "encounter start", ruleset="runic-flux")
    await harness.slash(harness.gm, "npc add", name="Ogre", count=3)
    await harness.slash(harness.alice, "character create", name="Ann", ruleset="runic-flux")
    await harness.slash(harness.alice, "encounter join", character="Ann")
    harness.dice.faces = [5, 4, 3, 2] + [2] * 60
    for number, perception in enumerate("765", 1):
        await harness.slash(
            harness.gm, "gm set", who=f"Ogre {number}", value="perception", to=perception
        )
    await harness.slash(harness.gm, "encounter begin")


async def strike(harness):
    await harness.slash(harness.gm, "declare", action="attack", target="Ann", roll=True)


async def test_orders_are_private_answer_an_open_wait_and_last_to_the_next_fight(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 1")
    assert "private" in text(await harness.slash(harness.gm, "orders", character="Barkeep"))
    assert "private" in text(await harness.slash(harness.bob, "orders", character="Barkeep"))
    panel = await order(harness, harness.alice, "Roll for me", "yes")
    assert panel.response.ephemeral
    assert "Roll for me: **yes**" in text(panel)
    assert "🎲 Barkeep punches" in text(harness.posts)

    await harness.slash(harness.gm, "encounter end")
    assert "Roll for me: **yes**" in text(
        await order(harness, harness.alice, "Plain summary", "yes")
    )
    await harness.brawl()
    assert "Roll for me: **yes**\nPlain summary: **yes**" in text(
        await order(harness, harness.alice)
    )
    assert "Roll for me: **no**" in text(await order(harness, harness.bob))


async def test_orders_outside_a_fight_name_what_is_missing(harness):
    assert "/character create" in text(await order(harness, harness.alice))
    for name in ("Ann", "Bea"):
        await harness.slash(harness.alice, "character create", name=name, ruleset="brawl")
    assert "Ann (Brawl) or Bea (Brawl)" in text(await order(harness, harness.alice))
    assert "Did you mean Bea?" in text(await order(harness, harness.alice, character="Bee"))
    await order(harness, harness.alice, "Roll for me", "yes", character="bea")
    assert "Roll for me: **yes**" in text(await order(harness, harness.alice, character="Bea"))
    assert "Roll for me: **no**" in text(await order(harness, harness.alice, character="Ann"))
    assert await harness.suggestions(harness.bob, "orders", "character") == []


async def test_the_gm_orders_a_group_of_npcs_at_once(harness):
    await harness.brawl()
    await order(harness, harness.gm, "Roll for me", "yes", character="Regulars")
    assert "Roll for me: **yes**" in text(await order(harness, harness.gm, character="Regular 2"))
    assert await harness.suggestions(harness.alice, "orders", "character") == ["Barkeep"]


async def test_always_do_this_on_the_receipt_adopts_that_answer_and_no_later_one(harness):
    await ambush(harness)
    await strike(harness)
    first = await harness.tap_starting(harness.alice, "No reaction")
    await strike(harness)
    second = await harness.tap_starting(harness.alice, "Evade")
    assert "cannot be made" in text(await harness.tap(harness.alice, "Always do this", first))
    await strike(harness)
    assert await harness.waiting() == [("Ann", "react")]
    assert "react is “always Evade”" in text(
        await harness.tap(harness.alice, "Always do this", second)
    )
    assert text(harness.posts).count("🎲 Ann's Evade") == 2
    assert await harness.waiting() == [("Ann", "declare")]


async def test_a_reactions_panel_offers_it_to_the_player_and_not_to_the_gm(harness):
    await ambush(harness)
    await strike(harness)
    gms = await harness.walk(
        harness.gm, await harness.slash(harness.gm, "react", character="Ann"), "Evade"
    )
    assert "Always do this" not in buttons(gms)
    assert "Always do this" not in buttons(await harness.tap(harness.gm, "Confirm", gms))
    await strike(harness)
    await harness.walk(
        harness.alice, await harness.slash(harness.alice, "react"), "Evade", "Always do this"
    )
    await strike(harness)
    assert await harness.waiting() == [("Ann", "declare")]
    await harness.slash(harness.gm, "encounter end")
    assert "React: **always Evade**" in text(await order(harness, harness.alice))
