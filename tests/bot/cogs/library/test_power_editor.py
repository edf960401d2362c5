from tests.bot.cogs.library.test_sheet_editor import create, sheet
from tests.support.bot_harness import buttons, captions, text
from tests.support.neighbours import ids_on, press


async def test_a_power_is_made_in_one_modal_then_changed_and_removed(harness):
    alice = harness.alice
    modal = await harness.walk(alice, await create(harness, "post-roll-post"), "Powers", "Blast")
    await harness.restart()
    power = await harness.fill(alice, modal, {"Name": "*Zap*", "Harm": "3d6", "Radius": "wide"})
    assert "### \\*Zap\\*\nAnyone within 5 ft of a square within 50 ft takes 3d6" in text(power)
    assert "**Not saved:** Radius: “wide” will not do. Give a whole number, 0 to 10." in text(power)

    modal = await harness.tap(alice, "Check", power)
    changes = {"Check": "an attack", "Reactions forbidden": "block\ndodge"}
    power = await harness.fill(alice, modal, changes)
    assert "is attacked, with no dodge or block allowed, and on a hit takes 3d6" in text(power)
    assert "On a miss: results" in buttons(power)
    power = await harness.edit(alice, power, "Name, targets", whom="yourself", name="Zap")
    assert "**Not saved:** A power for yourself cannot be an attack." in text(power)
    assert [(p.name, p.whom) for p in (await sheet(harness)).powers] == [("Zap", "an area")]

    elsewhere = await harness.walk(alice, await harness.slash(alice, "character edit"), "Powers")
    elsewhere = await harness.choose(alice, elsewhere, "Zap")
    assert "**Removed** Zap: anyone" in text(await harness.tap(alice, "Remove", power))
    assert "no longer on the sheet" in text(await harness.tap(alice, "Cost", elsewhere))
    assert (await sheet(harness)).powers == []


async def test_only_the_gm_makes_or_hears_of_an_npcs_powers(harness):
    gm = harness.gm
    await harness.slash(gm, "encounter start", ruleset="aprpg")
    added = await harness.slash(gm, "npc add", name="Adder", count=2)
    powers = await harness.walk(gm, added, "Edit sheet", "Powers")
    assert captions(powers)[:2] == ["Make a power…", "Give a weapon's hits a power…"]
    ids = ids_on(powers)
    power = await harness.edit(
        gm, await harness.choose(gm, powers, "Sword"), "Poison", name="Venom"
    )
    assert "When Sword hits, the target gains Poisoned (1 Harm a round, 3 rounds)" in text(power)
    for name in ("Adder 1", "Adder 2"):
        assert (await harness.combatant(name)).sheet.attacks[0].on_hit.name == "Venom"
    assert "The GM adjusts **Adder 1**." in text(harness.posts)
    assert "Venom" not in text(harness.posts)
    for control in (*ids, *ids_on(power)):
        assert "Only this fight's GM" in text(await press(harness, harness.alice, control))


async def test_the_table_hears_of_a_power_that_the_gm_gives_a_hero_unless_it_is_secret(harness):
    gm = harness.gm
    await harness.start("aprpg", players=1)
    values = await harness.slash(gm, "gm set", who="Heroes")
    powers = await harness.walk(gm, values, "Edit sheet", "Powers")
    power = await harness.edit(gm, powers, "Heal")
    assert "power · Heal: one target within 5 squares heals 2 Harm." in text(harness.posts)
    powers = await harness.tap(gm, "Back to powers", power)
    await harness.edit(gm, powers, "Regenerate", secret="yes")
    assert "Regenerat" not in text(harness.posts)
