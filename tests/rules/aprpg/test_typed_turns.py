"""The sample fight through the real bot, with turns typed as people type them."""

from rules.aprpg.sheet import Sheet
from rules.core.forms.sheet_text import sheet_lines
from tests.support.bot_harness import text
from tests.support.story import story


async def test_a_direction_with_an_amount_and_several_targets(harness):
    await harness.start("aprpg")
    await harness.slash(harness.alice, "declare", action="move", target="north", amount=3)
    assert (await harness.combatant("Odile")).square == "B1"
    await harness.slash(harness.gm, "declare", action="move", target="toward odile", amount=1)
    assert (await harness.combatant("Brine")).square[0] == "I"
    await harness.slash(harness.bob, "declare", action="attack", target="capstan, bollard")
    assert "**Wick** attacks **Capstan** and **Bollard** with Firebomb" in text(harness.posts)


async def test_a_sheet_is_kept_for_the_story_and_leaves_out_what_only_npcs_use(harness):
    await harness.start("aprpg", begin=False)
    assert "Capacity" not in text(harness.posts)
    told = (await story(harness, harness.gm))["md"]
    assert "(Strong 2 · Swift 0 · Capacity 8 · Unstable at 4)" in told
    assert "tags area and fire, skill Swift" in told
    assert "Traits: Fencing Master" in text(await harness.slash(harness.gm, "gm set", who="Odile"))
    assert sheet_lines(Sheet(speed=4, ally=True))[0].endswith("Speed 4 · Ally yes")
