"""Moves typed as people type them."""

import pytest

from tests.games.post_roll_post.table import act, duel


async def test_a_direction_with_an_amount_on_the_sample_map(venue):
    await venue.start("post-roll-post")
    panel = await venue.slash(venue.alice, "declare", action="move", target="north", amount=3)
    await venue.walk(venue.alice, panel, "Nothing more", "Declare only")
    assert (await venue.combatant("Brannoch")).square == "C1"


@pytest.mark.parametrize(
    ("typed", "told"),
    [("north east", "north-east"), ("towards or", "toward Orc"), ("away orc", "away from Orc")],
)
def test_pr_14_with_no_map_any_direction_or_part_of_a_name_will_do(typed, told):
    table = duel()
    table.declare("Ana", act("move", typed, amount=15))
    assert f"Ana walks 15 ft {told}." in table.told
