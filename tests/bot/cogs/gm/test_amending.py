from rules.core.access.rights import Caller
from rules.core.commands import End
from tests.support.bot_harness import menu, text


async def grit(harness, name):
    return (await harness.combatant(name)).status.grit


async def a_run_of_three(harness):
    """Cook misses Regular 1 by 1. On tactics, one Regular hits Barkeep and one misses by 1."""
    await harness.brawl()
    await harness.slash(harness.gm, "npc tactics", attack="nearest")
    await harness.slash(harness.alice, "declare", action="wait")
    harness.dice.faces = [1, 5, 3]
    await harness.slash(harness.bob, "declare", action="punch", target="Regular 1", roll=True)


async def amend(harness, *answers):
    return await harness.walk(harness.gm, await harness.slash(harness.gm, "gm amend"), *answers)


async def test_the_gm_picks_a_result_and_the_later_ones_keep_their_dice(harness):
    await a_run_of_three(harness)
    results = ["Regular 2 misses Barkeep.", "Regular 1 hits Barkeep.", "Cook misses Regular 1."]
    assert menu(await amend(harness)) == results
    review = await amend(harness, results[2], "Difficulty", "3")
    later = "- **Regular 1** hits **Barkeep**.\n- **Regular 2** misses **Barkeep**."
    assert f"also takes back:\n{later}" in text(review)
    harness.dice.faces = [1, 6]
    await harness.tap(harness.gm, "Amend", review)
    assert harness.dice.faces == [1, 6]
    assert (await grit(harness, "Regular 1"), await grit(harness, "Barkeep")) == (1, 3)
    assert await harness.waiting() == [("Barkeep", "declare")]
    assert menu(await amend(harness)) == [*results[:2], "Cook hits Regular 1."]


async def test_results_before_an_amended_one_can_still_be_amended(harness):
    await a_run_of_three(harness)
    await amend(harness, "Regular 2 misses Barkeep.", "Difficulty", "3", "Amend")
    assert await grit(harness, "Barkeep") == 2
    await amend(harness, "Regular 1 hits Barkeep.", "Difficulty", "6", "Amend")
    assert await grit(harness, "Barkeep") == 4
    assert len(menu(await amend(harness))) == 3


async def test_undo_names_a_run_and_an_amendment_truly(harness):
    await a_run_of_three(harness)
    await amend(harness, "Regular 2 misses Barkeep.", "Difficulty", "3", "Amend")
    preview = text(await harness.slash(harness.gm, "gm undo", steps=2))
    assert f"<@{harness.gm.id}>: The GM amends a result" in preview
    assert f"<@{harness.bob.id}>: **Cook** swings" in preview
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    assert "as it was before, with the same dice" in text(harness.posts)
    assert "Discarded" not in text(harness.posts)
    assert await grit(harness, "Barkeep") == 3


async def test_a_roll_that_waits_for_a_reaction_can_be_withdrawn_until_dice_fall(harness):
    await harness.start("runic-flux", players=1, begin=False, npc_reactions="ask")
    harness.dice.faces = [1] * 6
    await harness.slash(harness.gm, "encounter begin")
    ((name, _), *_) = await harness.waiting()
    view = (await harness.load_fight()).fight
    foe = view.opponents(await harness.combatant(name))[0].name
    attack = {"action": "attack", "target": foe, "character": name, "roll": True}
    await harness.slash(harness.gm, "declare", **attack)
    assert await harness.waiting() == [(foe, "react")]
    assert "Withdrawn" in text(await harness.slash(harness.gm, "encounter withdraw"))
    await harness.slash(harness.gm, "declare", **attack)
    await harness.slash(harness.gm, "react", choice="evade", character=foe)
    assert "Dice have been rolled" in text(await harness.slash(harness.gm, "encounter withdraw"))


async def test_the_review_says_what_changes_and_from_what(harness):
    await a_run_of_three(harness)
    review = await amend(harness, "Regular 2 misses Barkeep.", "Difficulty", "4")
    assert "Nothing is changed yet." in text(review)
    review = await harness.change(harness.gm, review, "Difficulty", "3")
    assert "**Regular 2** misses **Barkeep**.\nThis changes Difficulty: 3 (was 4)." in text(review)


async def test_undo_says_when_it_takes_back_the_beginning_or_the_end(harness):
    await harness.start()
    assert "The fight begins." in text(await harness.slash(harness.gm, "gm undo"))
    loaded = await harness.load_fight()
    await harness.bot.referee.run(loaded.ruleset, loaded.id, End(by=Caller(user=harness.gm.id)))
    assert "The fight is over" in text(await harness.slash(harness.gm, "gm undo"))
