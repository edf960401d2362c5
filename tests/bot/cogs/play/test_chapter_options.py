from tests.bot.cogs.play.test_powers import act, set_up
from tests.support.bot_harness import buttons, text


async def test_a_holder_protects_an_ally_from_a_weapon_that_cannot_be_blocked(harness):
    gm, alice = harness.gm, harness.alice
    await harness.slash(alice, "character create", name="Ash", ruleset="runic-flux")
    _, orc = await set_up(harness, "runic-flux", ("Bo", {"side": "Heroes"}), ("Orc", {}))
    editor = await harness.walk(gm, orc, "Edit sheet", "Weapons")
    rifle = await harness.edit(gm, editor, "One of your own…", name="Rifle")
    assert "allows no block" in text(await harness.edit(gm, rifle, "Handling", forbids="block"))
    await act(harness, gm, "encounter begin", 5, 1, 3)
    await act(harness, alice, "declare", action="hold", target="Bo")
    await act(harness, gm, "declare", action="attack", target="Bo", using="Rifle")
    await act(harness, gm, "roll")
    await harness.tap(alice, "Protect Bo: take the attack")
    assert await harness.waiting() == [("Ash", "react")]
    refused = await act(harness, alice, "react", choice="Block with Standard Sword")
    assert "Choose from Evade, Evade, half-hearted or No reaction." in text(refused)


async def test_a_trait_is_explained_in_a_post_and_allowed_with_a_tap(harness):
    gm, alice = harness.gm, harness.alice
    editor = await harness.slash(alice, "character create", name="Ash", ruleset="aprpg")
    await harness.edit(alice, editor, "Traits, Flaws", traits="Brave")
    await set_up(harness, "aprpg", ("Goon", {}))
    await harness.slash(gm, "encounter options", name="invoking", value="approved")
    await act(harness, gm, "encounter begin")
    await act(harness, alice, "declare", action="attack", target="Goon")
    await act(harness, alice, "roll", 3, 3)
    panel = await harness.choose(alice, await harness.tap(alice, "Invoke…"), "+1 to the roll")
    box = await harness.tap(alice, "Say how it applies", panel)
    panel = await harness.write(alice, box, "She has never backed down.")
    assert "Always do this" not in buttons(panel)
    await harness.tap(alice, "Confirm", panel)
    assert "never backed down" in text(harness.posts)
    await harness.tap(alice, "Allow it")
    assert await harness.waiting() == [("Ash", "ruling")]
    await harness.tap(gm, "Allow it")
    assert (await harness.combatant("Goon")).status.harm == 2
