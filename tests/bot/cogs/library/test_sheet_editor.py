import pytest

from bot.services.library.entries import Kind
from bot.ui.message import custom_id
from tests.support.bot_harness import buttons, menu, text
from tests.support.neighbours import ids_on, press


async def create(harness, ruleset, **options):
    return await harness.slash(
        harness.alice, "character create", name="Ash", ruleset=ruleset, **options
    )


async def saved(harness):
    library = harness.bot.libraries.of(harness.guild.id, harness.alice.id)
    return await library.find(None, Kind.CHARACTER)


async def sheet(harness):
    return (await saved(harness)).card.recruit.sheet


async def pick(harness, editor, caption, label, person=None):
    """From the menu whose caption starts so, since several list the same item."""
    message = editor.response.message
    (select,) = [
        control
        for row in message.components
        for control in row.children
        if getattr(control, "placeholder", "").startswith(caption)
    ]
    (value,) = [option.value for option in select.options if option.label == label]
    return await (person or harness.alice).select(message, [value], custom_id=select.custom_id)


async def test_a_longbow_of_ones_own_shows_what_it_rolls_and_every_default(harness):
    alice = harness.alice
    editor = await harness.edit(
        alice,
        await create(harness, "runic-flux"),
        "Perception, Technical, Knowledge",
        perception="7",
    )
    assert "Expendable" not in text(editor)
    editor = await harness.choose(alice, editor, "Weapons")
    bow = await harness.edit(alice, editor, "One of your own…", name="Longbow", kind="projectile")
    assert "Longbow: Wild +7 to hit (Aim + Perception), 2D +4 damage" in text(bow)
    assert "min strength **1**" in text(bow)
    bow = await harness.edit(alice, bow, "Extra dice", **{"hit dice": "1"})
    assert "Longbow: Wild + 1D +7 to hit" in text(bow)


async def test_a_modal_saves_only_what_was_touched_even_after_a_restart(harness):
    alice, editor = harness.alice, await create(harness, "brawl")
    earlier = await harness.tap(alice, "Grit, muscle", editor)
    await harness.edit(alice, editor, "Grit, muscle", grit="8")
    await harness.restart()
    assert "Grit 8 · Muscle 2" in text(await harness.fill(alice, earlier, {"Muscle": "2"}))


async def test_a_bad_value_is_named_and_the_good_ones_beside_it_are_kept(harness):
    editor = await create(harness, "post-roll-post")
    reply = await harness.edit(harness.alice, editor, "Stats", strength="lots", wisdom=" +9 ")
    assert "**Not saved:** Strength: “lots” is not a whole number." in text(reply)
    reply = await harness.edit(harness.alice, reply, "Skills", skills="Aiming: 10\nMelee")
    assert "“Melee” needs a name and then its value" in text(reply)
    assert reply.followups[-1].message.content == "Aiming: 10\nMelee"
    kept = await sheet(harness)
    assert (kept.strength, kept.wisdom, kept.skills) == (5, 9, {"Aiming": 10})


async def test_an_old_menu_removes_what_it_showed_and_even_one_weapon_is_asked_about(harness):
    alice = harness.alice
    editor = await harness.walk(alice, await create(harness, "aprpg"), "Attacks", "Maul")
    other = await harness.walk(alice, await harness.slash(alice, "character edit"), "Attacks")
    other = await pick(harness, other, "Remove", "Sword")
    assert "no longer on the sheet" in text(await pick(harness, editor, "Remove", "Sword"))
    assert [attack.name for attack in (await sheet(harness)).attacks] == ["Maul"]
    await pick(harness, editor, "Remove", "Maul")
    assert (await sheet(harness)).attacks == []


@pytest.mark.parametrize(
    ("ruleset", "health", "old", "new", "in_hand"),
    [
        ("flamepunk", "wounds", "Firemaul", "Crossbow", "held"),
        ("post-roll-post", "hit_points", "Cutlass", "Musket", "carried"),
    ],
)
async def test_a_weapon_swapped_while_injured_is_in_hand(
    harness, ruleset, health, old, new, in_hand
):
    gm, alice = harness.gm, harness.alice
    await harness.start(ruleset, players=1)
    await harness.slash(gm, "gm set", who="Heroes", value=health, to="5")
    for command in ("encounter end", "encounter carry"):
        await harness.slash(gm, command)
    editor = await harness.walk(alice, await harness.slash(alice, "character edit"), "Weapons")
    await pick(harness, await pick(harness, editor, "Add", new), "Remove", old)
    await harness.start(ruleset, players=1, begin=False)
    status = (await harness.combatant((await saved(harness)).name)).status
    assert getattr(status, health) == 5
    assert new in getattr(status, in_hand)
    assert old not in getattr(status, in_hand)


async def test_the_gm_rearms_someone_injured_before_the_fight(harness):
    gm = harness.gm
    await harness.start("flamepunk", players=1, begin=False)
    await harness.slash(gm, "gm set", who="Odile", value="wounds", to="5")
    panel = await harness.slash(gm, "gm set", who="Odile")
    editor = await harness.walk(gm, panel, "Edit sheet", "Weapons")
    editor = await pick(harness, editor, "Remove", "Firemaul", gm)
    await pick(harness, editor, "Add", "Crossbow", gm)
    status = (await harness.combatant("Odile")).status
    assert (status.wounds, status.held) == (5, ["Crossbow"])


async def test_npcs_use_the_editor_and_players_learn_no_numbers(harness):
    gm = harness.gm
    await harness.slash(gm, "encounter start", ruleset="brawl")
    await harness.slash(gm, "encounter options", name="npc numbers", value="no")
    added = await harness.slash(gm, "npc add", name="Thug", count=2)
    await harness.slash(gm, "gm set", who="Thug 2", value="sheet muscle", to="3")
    editor = await harness.tap(gm, "Edit sheet", added)
    assert "Their sheets differ" in text(editor)
    editor = await harness.edit(gm, editor, "Grit, muscle", grit="7")
    thugs = [await harness.combatant(name) for name in ("Thug 1", "Thug 2")]
    assert [(t.sheet.grit, t.status.grit, t.sheet.muscle) for t in thugs] == [(7, 7, 0), (7, 7, 3)]
    assert "The GM adjusts **Thug 1**." in text(harness.posts)
    assert "→ 7" not in text(harness.posts)
    for button in ids_on(editor):
        assert "Only this fight's GM" in text(await press(harness, harness.alice, button))
    assert "Edit sheet" in buttons(await harness.tap(gm, "Other values", editor))


async def test_the_editor_of_release_0_1_0_still_saves(harness):
    alice = harness.alice
    editor = await create(harness, "post-roll-post")
    assert "Other values" not in buttons(editor)
    old = await press(harness, alice, custom_id("card-values", (await saved(harness)).id))
    panel = await harness.walk(alice, old, "Skills", "Add")
    box = await harness.tap(alice, buttons(panel)[0], panel)
    panel = await harness.write(alice, box, "Melee 15")
    assert (await sheet(harness)).skills == {"Aiming": 10, "Melee": 15}
    panel = await harness.walk(alice, panel, "Weapons", "Remove")
    assert "Sword" in buttons(panel) + menu(panel)
    assert [weapon.name for weapon in (await sheet(harness)).weapons] == ["Sword"]


async def test_a_list_in_the_gms_panel_is_added_to_or_replaced_as_asked(harness):
    gm = harness.gm
    await harness.slash(gm, "encounter start", ruleset="aprpg")
    await harness.slash(gm, "npc add", name="Thug")
    await harness.slash(gm, "gm set", who="Thug", value="sheet traits", to="Brave")
    panel = await harness.slash(gm, "gm set", who="Thug", value="sheet traits")
    assert buttons(panel)[:4] == ["Add to it", "Replace it", "Back", "All values"]
    panel = await harness.tap(gm, "Add to it", panel)
    await harness.write(gm, await harness.tap(gm, buttons(panel)[0], panel), "Lucky, brave")
    assert (await harness.combatant("Thug")).sheet.traits == ["Brave", "Lucky"]
