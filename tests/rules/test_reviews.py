"""The move that each game's panel opens on, and what its review says."""

from fractions import Fraction

import pytest

from rules.aprpg import Aprpg
from rules.core import hit_summary, in_ten
from rules.core.automation.suggestions import suggested_turn
from rules.core.model.text import plain
from rules.flamepunk import Flamepunk
from rules.post_roll_post import PostRollPost
from tests.rules.runic_flux import fights as flux
from tests.rules.runic_flux.test_combos import CASTS, fire_on_the_sword
from tests.support.rules_harness import RulesHarness


def review(table, name, draft=None, **fields):
    return plain(table.wait(name).fill(draft or fields).review)


def suggestion(table, name, **last_turn):
    return review(table, name, suggested_turn(table.wait(name), last_turn))


def duel(game, **sheet):
    table = RulesHarness(game)
    on_map = game.uses_board
    if on_map:
        table.map(8, 2, walls="A2 B2 C2 D2 E2 F2 G2 H2")
    table.join("Ann", square="A1" if on_map else None, **sheet)
    table.npc("Orc", square="F1" if on_map else None)
    table.npc("Imp", square="H1" if on_map else None)
    table.begin()
    return table


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "never"),
        (Fraction(1, 36), "almost never"),
        (Fraction(1, 12), "1 time in 10"),
        (Fraction(1, 4), "3 times in 10"),
        (Fraction(35, 36), "almost every time"),
        (1, "every time"),
    ],
)
def test_a_chance_in_words(chance, words):
    assert in_ten(chance) == words


def test_the_damage_given_is_that_of_a_hit():
    assert hit_summary(Fraction(7, 10), Fraction(28, 10)) == "Hits 7 times in 10, for about 4"
    assert hit_summary(Fraction(0), Fraction(0)) == "Cannot hit"


def test_aprpg_says_how_far_an_attack_walks_you():
    said = review(duel(Aprpg(), attacks=["Sword"]), "Ann", action="attack", target="Orc")
    assert said.startswith("Ann walks 4 squares to E1, then attacks Orc with Sword")


def test_post_roll_post_says_where_you_end_and_what_goes_unused():
    draft = {"action": "move", "target": "toward Orc", "2.action": "nothing"}
    table = duel(PostRollPost())
    assert review(table, "Ann", draft) == "Ann will move 20 ft to E1. That leaves 1 action unused."
    assert not table.wait("Ann").fill(draft).rolls


def test_runic_flux_suggests_delivering_a_combo_and_warns_of_giving_it_up():
    table = fire_on_the_sword(CASTS)
    last_turn = {"action": "attack", "target": table["Orc"].key}
    assert "deliver the Combo on Orc" in suggestion(table, "Jarya", **last_turn)
    assert "gives up the Combo, losing the 1 part added (" in review(table, "Jarya", last_turn)
    assert "gives up" not in review(table, "Jarya", action="hold")


def test_runic_flux_tells_a_second_attack_from_the_first():
    table = flux.fight("Ann", "Orc")
    table.answer("Ann", action="attack", target="Orc", amount=2)
    table.roll("Ann")
    assert "(attack 1 of 2)" in table.wait("Orc").prompt()
    table.answer("Orc", action="none", dice=(1, 2))
    assert "(attack 2 of 2)" in table.wait("Orc").prompt()


@pytest.mark.parametrize(
    ("action", "target", "amount", "suggested"),
    [
        ("attack", "Imp", "2", "Ann attacks Imp unarmed. That takes 2 dice, leaving 4."),
        ("attack", "Imp", "9", "Ann attacks Imp unarmed. That takes 6 dice"),
        ("attack", "Gone", "2", "Ann attacks Orc unarmed. That takes 2 dice"),
        ("set-aside", None, "2", "Ann attacks Orc unarmed. That takes 6 dice"),
    ],
)
def test_as_much_of_the_last_attack_is_suggested_as_still_makes_sense(
    action, target, amount, suggested
):
    table = duel(Flamepunk(), focus=6)
    aim = {"Imp": {"target": table["Imp"].key}, "Gone": {"target": "c:99"}, None: {}}[target]
    assert suggestion(table, "Ann", action=action, amount=amount, **aim).startswith(suggested)
