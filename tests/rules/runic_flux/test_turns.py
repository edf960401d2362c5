"""Initiative, ties, holding, and acting without thinking."""

import pytest

from rules.core import Presence, Refusal
from rules.core.commands import Answer, End, Leave, Remove, SetOption
from tests.rules.runic_flux.fights import (
    attack,
    fight,
    modifiers,
    offers,
    setup,
    sit_out,
    take,
    totals,
)
from tests.support.rules_harness import GM

HURTS = (5, 5, 4, 4, 3, 1)
"""A default sword's hit for two levels."""
RASH = "Act without thinking"


def up(*names):
    return [(name, "declare") for name in names]


def levels(table, *names):
    return [table[name].status.damage_level for name in names]


def test_rf_03_initiative_is_a_perception_roll_made_each_round():
    table = fight("Ann", "Orc", initiative=[4, 2], Orc={"perception": 7, "agility": 1})
    assert (totals(table), table.waiting) == ([8, 9], up("Orc"))
    sit_out(table, "Orc", "Ann", dice=[6, 1, 3])
    assert (totals(table), table.waiting) == ([11, 10], up("Ann"))


def test_rf_03_initiative_can_be_rolled_once():
    table = fight("Ann", "Orc", initiative=[1, 2], options={"initiative": "once"})
    sit_out(table, "Orc", "Ann")
    assert (table.fight.round, table.waiting) == (2, up("Orc"))


def test_rf_04_the_tied_post_in_any_order_and_can_fell_each_other():
    table = fight("Ann", "Orc", initiative=[3, 3])
    table.set("everyone", "damage level", 2)
    assert table.waiting == up("Ann", "Orc")
    attack(table, "Orc", "Ann", *HURTS)
    assert (levels(table, "Ann"), table.waiting) == ([2], up("Ann"))
    attack(table, "Ann", "Orc", *HURTS)
    assert levels(table, "Ann", "Orc") == [4, 4]


def test_rf_04_a_stun_waits_until_the_other_has_held():
    table = fight("Ann", "Orc", "Bo", initiative=[3, 3, 1])
    attack(table, "Ann", "Orc", 5, 5, 1, 1, 1, 1)
    assert table["Orc"].status.stuns == 0
    table.answer("Orc", action="hold")
    assert (table["Orc"].status.stuns, table.waiting) == (1, up("Bo"))


def test_rf_04_rf_10_two_who_declare_at_once_both_count_and_nothing_is_retroactive():
    table = fight("Ann", "Orc", "Bo", initiative=[3, 3, 1])
    button = table.wait("Orc").id
    table.answer("Ann", action="attack", target="Orc")
    table.do(Answer(by=GM, wait=button, draft={"action": "attack", "target": "Ann"}))
    assert table.waiting == [("Ann", "roll")]
    table.roll("Ann")
    table.answer("Orc", action="evade", dice=[1, 2, 5, 5])
    assert totals(table) == [7, 14 - 3]
    table.roll("Orc")
    table.answer("Ann", action="none", dice=[2, 2])
    assert (totals(table), table.waiting) == ([8], up("Bo"))


def test_rf_04_rf_06_a_tie_with_a_jump_in_lands_all_three_together():
    table = fight("Bo", "Ann", "Orc", "Orc B", initiative=[5, 3, 3, 1])
    table.answer("Bo", action="hold")
    table.answer("Orc", action="attack", target="Ann")
    take(table, "Bo", "Jump in", action="attack", target="Orc")
    table.roll("Orc")
    table.answer("Ann", action="none", dice=HURTS)
    table.roll("Bo")
    table.answer("Orc", action="none", dice=HURTS)
    assert (levels(table, "Ann", "Orc"), table.waiting) == ([0, 0], up("Ann"))
    attack(table, "Ann", "Orc", *HURTS)
    assert totals(table)[0] == 14
    assert (levels(table, "Ann", "Orc"), table.waiting) == ([2, 4], up("Orc B"))


def test_rf_04_wounds_still_land_when_the_other_is_removed():
    table = fight("Ann", "Bo", "Orc", initiative=[3, 3, 1])
    attack(table, "Ann", "Orc", *HURTS)
    table.do(Remove(by=GM, who="Bo"))
    assert (levels(table, "Orc"), table.waiting) == ([2], up("Orc"))


def test_rf_04_a_wound_still_lands_when_the_fight_ends_in_the_tie():
    table = fight("Ann", "Orc", initiative=[3, 3])
    attack(table, "Orc", "Ann", *HURTS)
    table.do(End(by=GM))
    assert table.ruleset.lasting(table["Ann"]).damage_level == 2


def test_rf_05_the_fixed_action_runs_by_itself_on_an_agility_roll():
    table = setup("Ann", "Orc", Ann={"agility": 9, "perception": 1})
    take(table, "Ann", RASH, action="attack")
    assert "Sword" not in table.told
    table.begin([1, 5])
    assert (modifiers(table.rolls[0]), table.waiting) == ({"Agility": 9}, [("Orc", "react")])
    table.answer("Orc", action="evade", dice=[1, 2, 5, 5])
    sit_out(table, "Orc", dice=[1, 5])
    assert totals(table) == [2, 9]


def test_rf_05_it_is_declared_a_round_ahead_and_lost_if_impossible():
    table = fight("Ann", "Orc", "Orc B")
    old_button = offers(table, "Ann")[RASH].id
    with pytest.raises(Refusal, match="cannot be held"):
        take(table, "Ann", RASH, action="hold")
    take(table, "Ann", RASH, action="attack", target="Orc")
    assert table.waiting == up("Ann")
    table.do(Remove(by=GM, who="Orc"))
    sit_out(table, "Ann", "Orc B", dice=[5, 1])
    assert "Ann loses an action. There is no target left for it." in table.told
    assert table.waiting == up("Orc B")
    assert offers(table, "Ann")[RASH].id != old_button


def test_rf_05_it_can_be_taken_back_until_initiative_is_rolled():
    table = setup("Ann", "Orc")
    take(table, "Ann", RASH, action="attack")
    take(table, "Ann", RASH, action="pass")
    table.begin([5, 1])
    assert table.waiting == up("Ann")


def test_rf_05_initiative_rolled_once_allows_it_in_the_first_round_alone():
    table = setup("Ann", "Orc", options={"initiative": "once"})
    assert RASH in offers(table, "Ann")
    table.begin([5, 1])
    assert RASH not in offers(table, "Ann")


def test_rf_05_changing_to_initiative_once_frees_the_rash():
    table = fight("Ann", "Orc")
    take(table, "Ann", RASH, action="attack")
    table.do(SetOption(by=GM, name="initiative", value="once"))
    sit_out(table, "Ann", "Orc")
    assert table.waiting == up("Ann")


def test_rf_06_a_holder_who_acts_between_turns_goes_first():
    table = fight("Ann", "Orc")
    table.answer("Ann", action="hold")
    take(table, "Ann", "Act now", action="attack")
    table.roll("Ann")
    table.answer("Orc", action="none", dice=HURTS)
    assert (levels(table, "Orc"), table.waiting) == ([2], up("Orc"))
    assert "Act now" not in offers(table, "Ann")


def test_rf_06_a_jump_in_button_goes_stale_with_its_action():
    table = fight("Ann", "Orc", "Orc B")
    table.answer("Ann", action="hold")
    table.answer("Orc", action="attack", target="Ann")
    button = offers(table, "Ann")["Jump in"].id
    table.roll("Orc")
    table.answer("Ann", action="none", dice=[2, 2])
    table.answer("Orc B", action="attack", target="Ann")
    with pytest.raises(Refusal, match="moved on"):
        table.do(Answer(by=GM, wait=button, draft={"action": "attack", "target": "Orc"}))


@pytest.mark.parametrize("watched", ["Bo", "Orc"], ids=["ally attacked", "enemy acts"])
def test_rf_06_a_trigger_stops_the_fight_and_the_two_are_simultaneous(watched):
    table = fight("Ann", "Orc B", "Orc", "Bo")
    table.set("Orc", "damage level", 2)
    table.answer("Ann", action="hold", target=watched)
    attack(table, "Orc B", "Ann", 2, 2)
    table.answer("Orc", action="attack", target="Bo")
    table.roll("Orc")
    assert table.waiting == up("Ann")
    attack(table, "Ann", "Orc", *HURTS)
    table.answer("Bo", action="none", dice=(6, 5, 4, 4, 3, 1))
    assert levels(table, "Orc", "Bo") == [4, 2]


def test_rf_06_a_holder_may_let_a_trigger_go_by():
    table = fight("Ann", "Orc")
    table.answer("Ann", action="hold", target="Orc")
    table.answer("Orc", action="attack")
    table.roll("Orc")
    table.answer("Ann", action="pass")
    table.answer("Ann", action="none", dice=[2, 2])
    assert "Last call" in table.wait("Ann").prompt()


def test_rf_06_last_calls_go_in_initiative_order_and_cannot_be_held():
    table = fight("Bo", "Ann", "Orc", initiative=[4, 5, 1])
    for name in ("Ann", "Bo"):
        table.answer(name, action="hold")
    sit_out(table, "Orc")
    assert table.waiting == up("Ann")
    with pytest.raises(Refusal, match="cannot be held"):
        table.answer("Ann", action="hold")
    sit_out(table, "Ann")
    attack(table, "Bo", "Orc", 2, 2, 1, 2, 5)
    assert (table.fight.round, table.waiting) == (2, up("Orc"))
    assert "Act now" not in offers(table, "Ann")


def test_a_reinforcement_rolls_initiative_and_acts_this_round():
    table = fight("Ann", "Orc")
    table.npc("Orc B", dice=[6, 1])
    sit_out(table, "Ann")
    assert table.waiting == up("Orc B")
    sit_out(table, "Orc B")
    assert (table.fight.round, table.waiting) == (1, up("Orc"))


def test_leaving_and_coming_back_gives_no_second_turn():
    table = fight("Ann", "Orc", "Bo")
    sit_out(table, "Ann")
    for how in (Presence.BENCHED, Presence.FIGHTING):
        table.do(Leave(by=GM, who="Ann", how=how))
    sit_out(table, "Orc")
    assert table.waiting == up("Bo")


def test_an_attack_whose_target_leaves_asks_for_no_roll():
    table = fight("Ann", "Orc", "Orc B")
    table.answer("Ann", action="attack", target="Orc")
    table.do(Remove(by=GM, who="Orc"))
    assert table.waiting == up("Orc B")


def test_rf_04_a_tie_with_someone_hidden_is_not_announced():
    table = setup("Ann", "Orc")
    table.npc("Lurker", hidden=True)
    table.begin([5, 1, 5])
    table.answer("Lurker", action="hold")
    attack(table, "Ann", "Orc", 4, 2, 2, 2, 2, 1)
    assert table["Orc"].status.damage_level == 1
    assert "at once" not in table.told


def test_the_target_menu_marks_allies():
    table = fight("Ann", "Bo", "Orc")
    entries = table.wait("Ann").fill({"action": "attack", "target": "Orc"}).entries
    menu = next(entry.field for entry in entries if entry.field.name == "target")
    assert {option.label: option.detail for option in menu.options} == {
        "Orc": "",
        "Bo": "Your ally",
    }


@pytest.mark.parametrize(("wild_damage", "dice"), [(False, 3), (True, 4)])
def test_a_weapon_s_menu_counts_the_wild_die_among_its_dice(wild_damage, dice):
    table = fight("Ann", "Orc", options={"wild_damage": wild_damage})
    entries = table.wait("Ann").fill({"action": "attack", "target": "Orc"}).entries
    sword = next(entry for entry in entries if entry.field.name == "using").field.options[0]
    assert sword.detail == f"Roll 2 dice +4 to hit, and {dice} dice + Strength for damage"
