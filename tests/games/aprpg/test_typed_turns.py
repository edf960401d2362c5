"""The sample fight through the real bot, with turns typed as people type them."""

from rules.aprpg.sheet import Sheet
from rules.core.forms.sheet_text import sheet_lines
from tests.support.venue import text


async def test_a_direction_with_an_amount_and_several_targets(venue):
    await venue.start("aprpg")
    await venue.slash(venue.alice, "declare", action="move", target="north", amount=3)
    assert (await venue.combatant("Odile")).square == "B1"
    await venue.slash(venue.gm, "declare", action="move", target="toward odile", amount=1)
    assert (await venue.combatant("Brine")).square[0] == "I"
    await venue.slash(venue.bob, "declare", action="attack", target="capstan, bollard")
    assert "**Wick** attacks **Capstan** and **Bollard** with Firebomb" in text(venue.posts)


async def test_a_posted_sheet_leaves_out_what_only_npcs_use(venue):
    await venue.start("aprpg", begin=False)
    assert "_Strong 2 · Swift 0 · Capacity 8 · Unstable at 4_" in text(venue.posts)
    assert "tags area and fire, skill Swift" in text(venue.posts)
    assert sheet_lines(Sheet(speed=4, ally=True))[0].endswith("Speed 4 · Ally yes")
