"""Moves typed as people type them."""

import pytest

from tests.rules.post_roll_post.fights import act, duel


async def test_a_direction_with_an_amount_on_the_sample_map(harness):
    await harness.start("post-roll-post")
    panel = await harness.slash(harness.alice, "declare", action="move", target="north", amount=3)
    await harness.walk(harness.alice, panel, "Nothing more", "Declare")
    assert (await harness.combatant("Brannoch")).square == "C1"


@pytest.mark.parametrize(
    ("typed", "told"),
    [("north east", "north-east"), ("towards or", "toward Orc"), ("away orc", "away from Orc")],
)
def test_pr_14_with_no_map_any_direction_or_part_of_a_name_will_do(typed, told):
    table = duel()
    table.declare("Ana", act("move", typed, amount=15))
    assert f"Ana walks 15 ft {told}." in table.told
