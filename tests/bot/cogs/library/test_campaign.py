"""A character from one fight to the next."""

import pytest

from bot.services.library.entries import LIMITS, Kind
from tests.bot.cogs.library.test_characters import create, kept, open_fight
from tests.support.bot_harness import buttons, text
from tests.support.story import story

CARRY = "Carry it all over (GM)"


async def gm_sets(harness, who, **values):
    for value, to in values.items():
        await harness.slash(harness.gm, "gm set", who=who, value=value.replace("_", " "), to=to)


async def gm_does(harness, *commands):
    return [await harness.slash(harness.gm, f"encounter {command}") for command in commands][-1]


async def rex_joins(harness):
    await create(harness, harness.alice, "Rex")
    await open_fight(harness)
    await harness.slash(harness.alice, "encounter join")


async def ash_joins(harness):
    await harness.slash(harness.alice, "character create", name="Ash", ruleset="flamepunk")
    await open_fight(harness, "flamepunk")
    await harness.slash(harness.alice, "encounter join")


async def train(harness, **levels):
    panel = await harness.slash(harness.alice, "character edit")
    return await harness.edit(harness.alice, panel, "Training", **levels)


async def test_three_linked_fights_with_loot_and_advancement(harness):
    gm, alice = harness.gm, harness.alice
    await harness.start("flamepunk", players=1)
    await gm_sets(harness, "Odile", wounds="7", sheet_weapons_add="Crossbow")
    await gm_sets(harness, "Odile", sheet_ballistics="proficient")
    await gm_does(harness, "end")
    offer = text(harness.posts[-1])
    assert "**Odile Stoker** · Now 7/12 Wounds left." in offer
    assert "ballistics untrained → proficient; gains Crossbow." in offer
    carried = await harness.tap(gm, CARRY)

    panel = await harness.tap(gm, "Reward Odile Stoker", carried)
    panel = await harness.edit(gm, panel, buttons(panel)[0], focus="7")
    await harness.tap(gm, "Offer it", panel)
    assert "a reward: focus 6 → 7." in text(harness.posts[-1])
    assert [user.id for user in harness.posts[-1].mentions] == [alice.id]
    await harness.restart()
    assert "Only its owner" in text(await harness.tap(gm, "Accept reward"))
    await harness.slash(alice, "character rename", name="Odile the Red")
    assert "Focus 7" in text(await harness.tap(alice, "Accept reward"))
    assert "no longer open" in text(await harness.tap(alice, "Accept reward"))

    await harness.start("flamepunk", players=1)
    assert "Was called Odile Stoker. Sheet: focus 6 → 7." in text(harness.posts)
    odile = await harness.combatant("Odile the Red")
    assert (odile.sheet.full_wounds, odile.status.wounds) == (13, 13 - 5)
    await gm_sets(harness, "Odile", wounds="-2", sheet_weapons_remove="Firemaul")
    await gm_does(harness, "end", "carry")
    await harness.slash(alice, "character rest")
    await train(harness, athletics="expert")

    await open_fight(harness, "flamepunk")
    await harness.slash(alice, "encounter join")
    news = "Has healed. Now back to normal (was 6/13 Wounds left). Sheet: athletics untrained"
    assert f"since their last fight with this GM · {news}" in text(harness.posts[-1])
    odile = await harness.combatant("Odile the Red")
    assert (odile.status.held, odile.sheet.ballistics, odile.sheet.focus) == (["Crossbow"], 1, 7)
    await gm_does(harness, "begin", "end")
    assert list(await kept(harness, alice)) == ["Odile the Red"]
    assert "would keep" not in text(harness.posts[-1])


@pytest.mark.slow
async def test_a_sample_takes_my_own_character_and_asks_before_a_second(harness):
    await create(harness, harness.alice, "Rex")
    await harness.start(players=1, begin=False)
    again = await harness.slash(harness.alice, "encounter join")
    assert "Already in: Rex" in text(again)
    assert buttons(again) == ["Barkeep", "Cook", "A new character"]


@pytest.mark.slow
async def test_a_name_that_the_gm_gives_stays_in_the_fight_and_the_deleted_stay_deleted(harness):
    await ash_joins(harness)
    await harness.slash(harness.bob, "encounter join")
    await gm_sets(harness, "Ash", wounds="1", name="The Mask")
    await gm_sets(harness, "bob", wounds="1")
    await harness.tap(harness.bob, "Delete", await harness.slash(harness.bob, "character delete"))
    reply = text(await gm_does(harness, "end", "carry"))
    assert "**The Mask** (Ash in the library)" in reply
    assert "**bob** is no longer in their player's library" in reply
    assert (list(await kept(harness, harness.alice)), await kept(harness, harness.bob)) == (
        ["Ash"],
        {},
    )


async def test_an_edit_or_an_import_in_setup_changes_only_what_it_touched(harness):
    await ash_joins(harness)
    await gm_sets(harness, "Ash", sheet_focus="4")
    await train(harness, athletics="expert")
    file = b"format: 1\ngame: flamepunk\ncharacters:\n"
    file += b"- {name: Ash, sheet: {athletics: expert, pyros: 8}}"
    alice = harness.alice
    preview = await harness.slash(alice, "character import", file=("ash.yaml", file), replace=True)
    await harness.tap(alice, "Import", preview)
    ash = await harness.combatant("Ash")
    assert (ash.sheet.focus, ash.sheet.athletics, ash.sheet.pyros) == (4, 2, 8)
    assert ash.status.wounds == 4 + 8
    assert "unchanged in" in text(await harness.slash(alice, "character rename", name="everyone"))


@pytest.mark.slow
async def test_a_late_carry_reaches_the_gms_next_fight_without_the_players_edits(harness):
    await ash_joins(harness)
    await gm_sets(harness, "Ash", wounds="9", sheet_brawler="expert")
    await gm_does(harness, "end")
    await open_fight(harness, "flamepunk")
    await harness.slash(harness.alice, "encounter join")
    await gm_does(harness, "begin")
    await gm_sets(harness, "Ash", wounds="-2")
    await train(harness, athletics="master")
    await gm_does(harness, "carry")
    ash = await harness.combatant("Ash")
    assert (ash.status.wounds, ash.sheet.brawler, ash.sheet.athletics) == (12 - 3 - 2, 2, 0)
    await gm_does(harness, "end", "carry")
    saved = (await kept(harness, harness.alice))["Ash"]
    assert (saved.status.wounds, saved.sheet.athletics) == (12 - 3 - 2, 3)


@pytest.mark.slow
async def test_conditions_can_be_carried_alone_and_an_undone_ending_counts_nothing_twice(harness):
    gm = harness.gm
    await ash_joins(harness)
    await gm_sets(harness, "Ash", wounds="9", sheet_brawler="expert")
    await gm_does(harness, "end")
    await harness.tap(gm, "Carry without sheet changes (GM)")
    await harness.tap(gm, "Undo 1 step", await harness.slash(gm, "gm undo"))
    await gm_sets(harness, "Ash", wounds="-1")
    await gm_does(harness, "end")
    assert "Now 8/12 Wounds left (was 9/12 Wounds left)." in text(harness.posts[-1])
    await harness.tap(gm, "Carry without sheet changes (GM)")
    saved = (await kept(harness, harness.alice))["Ash"]
    assert (saved.status.wounds, saved.sheet.brawler) == (8, 0)


@pytest.mark.slow
async def test_a_new_name_is_no_way_back_into_a_fight(harness):
    await harness.start(players=2)
    await harness.slash(harness.alice, "character rename", name="Rex")
    await harness.slash(harness.alice, "encounter leave", how="remove me")
    assert "Only the GM can bring" in text(await harness.slash(harness.alice, "encounter join"))


@pytest.mark.slow
async def test_a_full_library_holds_a_heros_carry_back_until_there_is_room(harness, monkeypatch):
    monkeypatch.setitem(LIMITS, Kind.CHARACTER, 1)
    alice = harness.alice
    await harness.start(players=1)
    await create(harness, alice, "Rex")
    assert "**Barkeep** keeps nothing yet" in text(await gm_does(harness, "end", "carry"))
    await harness.tap(alice, "Delete", await harness.slash(alice, "character delete"))
    await gm_does(harness, "carry")
    assert list(await kept(harness, alice)) == ["Barkeep"]


async def test_only_its_own_gm_rewards_a_character_and_a_changed_offer_is_void(harness):
    gm, alice = harness.gm, harness.alice
    await create(harness, harness.bob, "Stranger")
    await rex_joins(harness)
    assert await harness.suggestions(gm, "gm reward", "character") == ["Rex · Brawl"]
    assert "Only this fight's GM" in text(await harness.slash(alice, "gm reward", character="Rex"))
    assert "no character" in text(await harness.slash(gm, "gm reward", character="Stranger"))
    for muscle in ("2", "3"):
        panel = await harness.slash(gm, "gm reward", character="rex")
        await harness.tap(
            gm, "Offer it", await harness.edit(gm, panel, "Grit, muscle", muscle=muscle)
        )
    assert "no longer open" in text(await harness.tap(alice, "Accept reward", harness.posts[-2]))
    await harness.tap(alice, "Accept reward", await harness.slash(alice, "character show"))
    assert (await harness.combatant("Rex")).sheet.muscle == 3

    panel = await harness.slash(gm, "gm reward", character="rex")
    await harness.tap(gm, "Offer it", await harness.edit(gm, panel, "Grit, muscle", muscle="1"))
    await harness.tap(alice, "Decline")
    assert "Reward" not in text(await harness.slash(alice, "character show"))
    assert (await kept(harness, alice))["Rex"].sheet.muscle == 3


async def test_notes_reach_the_gm_and_an_npcs_reach_nobody_else(harness):
    gm, alice = harness.gm, harness.alice
    await rex_joins(harness)
    shown = await harness.slash(alice, "character show")
    box, stale = [await harness.tap(alice, "Notes", shown) for _ in range(2)]
    saved = await harness.write(alice, box, "Owes *Mab* 5 crowns.\n# Hates eels")
    assert "Owes \\*Mab\\* 5 crowns.\n\\# Hates eels" in text(saved)
    assert "latest notes" in text(await harness.write(alice, stale, "Lost?"))
    assert "Hates eels" in text(await harness.slash(gm, "gm set", who="Rex"))

    await harness.slash(gm, "encounter options", name="npc numbers", value="yes")
    posted = len(harness.posts)
    await gm_sets(harness, "Thug", notes="A spy for the duke")
    assert len(harness.posts) == posted
    assert "A spy" in text(await harness.slash(gm, "gm set", who="Thug"))
    await harness.slash(gm, "prep save-npcs", who="Thug")
    assert "A spy" in text(await harness.slash(gm, "prep show", name="Thug"))
    loaded = await harness.load_fight()
    view = loaded.view_for(loaded.caller(alice.id)).model_dump_json()
    assert "A spy" not in view + str(await story(harness, alice)) + text(harness.posts)


@pytest.mark.slow
async def test_a_fatal_wound_is_not_said_to_heal_by_resting(harness):
    await harness.start("runic-flux", players=1, begin=False)
    await gm_sets(harness, "Kohaku", damage_level="4")
    await gm_does(harness, "end", "carry")
    await open_fight(harness, "runic-flux")
    assert "/character rest fully:True" in text(
        await harness.slash(harness.alice, "encounter join")
    )


@pytest.mark.slow
async def test_what_was_picked_up_outlasts_a_rest(harness):
    await harness.start("post-roll-post", players=1, begin=False)
    await gm_sets(harness, "Brannoch", hit_points="-4", carried_add="Rope")
    await gm_does(harness, "end", "carry")
    rested = await harness.slash(harness.alice, "character rest", fully=True)
    assert "Fully recovered" in text(rested)
    status = (await kept(harness, harness.alice))["Brannoch"].status
    assert (status.hit_points, status.carried["Rope"]) == (30, 1)


async def test_a_reward_is_made_against_the_sheet_as_it_is_today(harness):
    gm, alice = harness.gm, harness.alice
    await rex_joins(harness)
    editor = await harness.slash(gm, "gm reward", character="Rex")
    editor = await harness.edit(gm, editor, "Grit, muscle", muscle="3")
    own = await harness.slash(alice, "character edit")
    await harness.edit(alice, own, "Grit, muscle", grit="7", muscle="2")
    assert "Grit 7 · Muscle 3" in text(await harness.slash(gm, "gm reward", character="Rex"))
    await harness.tap(gm, "Offer it", editor)
    assert "a reward: muscle 2 → 3." in text(harness.posts[-1])
    await harness.edit(alice, own, "Grit, muscle", muscle="1")
    assert "Accepted: muscle 1 → 3." in text(await harness.tap(alice, "Accept reward"))
