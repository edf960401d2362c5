import pytest

from rules.core import Effect, Refusal
from rules.core.access.summary import summarise
from rules.core.commands import AddEffect, Remove
from rules.core.engine.waits import open_waits
from tests.rules.aprpg.fights import APRPG, attack, harms, turns, up
from tests.support.rules_harness import GM, RulesHarness


def lined_up(players, enemies, *, begin=True):
    table = RulesHarness(APRPG)
    for number in range(1, enemies + 1):
        table.npc(f"E{number}")
    for number in range(1, players + 1):
        table.join(f"P{number}")
    if begin:
        table.begin()
    return table


def test_ap_03_three_players_and_two_enemies():
    assert turns(lined_up(3, 2), 8) == "P1 E1 P2 E2 P3 E1 P1 E2"


def test_ap_03_one_player_and_three_enemies():
    assert turns(lined_up(1, 3), 7) == "P1 E1 P1 E2 P1 E3 P1"


def test_ap_03_a_round_is_one_pass_of_the_players_track():
    table = lined_up(2, 3)
    table.do(AddEffect(by=GM, who="P1", effect=Effect(name="Dazed", rounds=1)))
    turns(table, 3)
    assert (table.fight.round, len(table["P1"].effects)) == (1, 1)
    turns(table, 1)
    assert (table.fight.round, table["P1"].effects) == (2, [])


def test_ap_03_those_who_are_out_are_skipped():
    table = lined_up(3, 2)
    table.set("P2", "harm", 8)
    table.set("E1", "harm", 4)
    assert turns(table, 5) == "P1 E2 P3 E2 P1"


@pytest.mark.parametrize(
    ("leaver", "then"), [("P1", "P2 E2 P3 E1 P2"), ("P2", "P3 E2 P1 E1"), ("E1", "P2 E2 P3 E2")]
)
def test_ap_03_leaving_costs_nobody_else_a_turn(leaver, then):
    table = lined_up(3, 2)
    turns(table, 2)
    table.do(Remove(by=GM, who=leaver))
    assert turns(table, len(then.split())) == then


def test_ap_03_newcomers_join_the_end_of_their_track():
    table = lined_up(2, 1)
    turns(table, 1)
    table.join("P3")
    table.npc("E2")
    assert turns(table, 6) == "E1 P2 E2 P3 E1 P1"


def test_ap_03_coming_back_gives_no_second_turn():
    table = lined_up(2, 1)
    turns(table, 1)
    table.set("P1", "presence", "benched")
    table.set("P1", "presence", "fighting")
    assert turns(table, 4) == "E1 P2 E1 P1"


def test_ap_03_players_and_the_gm_choose_their_order_before_the_fight():
    table = lined_up(3, 2, begin=False)
    table.answer("P3", place="Before P1")
    assert table.told == "Players' track: P3 → P1 → P2."
    table.answer("E1", target="E1", place="last")
    table.begin()
    assert [wait.kind for wait in open_waits(table.fight)] == ["declare"]
    assert turns(table, 6) == "P3 E2 P1 E1 P2 E2"


def test_ap_03_whoever_is_up_can_let_another_go_first():
    table = lined_up(3, 2)
    table.answer("P1", action="later", target="P3")
    assert turns(table, 1) == "P3"
    table.answer("E1", action="later")
    assert turns(table, 3) == "E2 P1 E1"
    with pytest.raises(Refusal, match="Everyone else on your track has acted"):
        table.answer("P2", action="later")
    assert turns(table, 3) == "P2 E2 P3"


def test_ap_03_the_gm_sets_a_place():
    table = lined_up(1, 3)
    table.set("E3", "place", 1)
    assert summarise(table.view).headline == ["Players' track: P1", "Enemies' track: E3 → E1 → E2"]
    with pytest.raises(Refusal, match="from 1 to 3"):
        table.set("E3", "place", 7)


def test_ap_14_an_allied_npc_is_on_the_players_track_and_rolls():
    table = lined_up(1, 1)
    table.npc("Guide", side="Heroes")
    table.npc("Hireling", side="Guild", ally=True)
    assert turns(table, 2) == "P1 E1"
    attack(table, 7, "Guide", "E1")
    assert harms(table, "E1", "Guide") == (2, 2)
    assert turns(table, 2) == "E1 Hireling"


def test_ap_14_a_duel_between_players_needs_no_enemy_slots():
    table = lined_up(1, 0, begin=False)
    table.join("Rival", side="Rivals")
    table.begin()
    assert turns(table, 3) == "P1 Rival P1"


def test_an_enemy_that_changes_sides_while_up_gives_its_slot_to_the_next():
    table = lined_up(1, 2)
    turns(table, 1)
    table.set("E1", "side", "Heroes")
    assert turns(table, 2) == "E2 E1"


def test_enemies_of_two_sides_fight_by_marks_with_no_roll():
    table = lined_up(0, 1, begin=False)
    table.npc("Wolf", side="Wolves")
    table.begin()
    table.answer("E1", action="attack", target="Wolf")
    table.answer("Wolf", action="wait")
    assert (harms(table, "Wolf"), up(table), table.fight.round) == ((2,), "E1", 2)
