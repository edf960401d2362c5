"""Tricks, something else, and the GM's amendments."""

import pytest

from rules.core import Refusal
from rules.runic_flux.orders import FluxOrders, Reacting
from tests.rules.runic_flux.fights import attack, fight, totals

CUTE = {"skills": [{"name": "Act Cute", "level": 2, "stat": "Vitality"}], "vitality": 6}


def attempt(table, **fields):
    table.answer("Ann", prose="She has an idea.", **fields)
    table.roll("Ann")
    assert table.waiting == [("Ann", "ruling")]


@pytest.mark.parametrize(("difficulty", "effects"), [(15, ["Smitten"]), (16, [])])
def test_rf_23_any_skill_against_a_difficulty(difficulty, effects):
    table = fight("Ann", "Orc", Ann=CUTE)
    attempt(table, action="other", target="Orc", using="Act Cute")
    table.answer("Ann", difficulty=difficulty, result="effect", effect="Smitten", dice=[3, 3, 3])
    assert [effect.name for effect in table["Orc"].effects] == effects


@pytest.mark.parametrize(("wild", "level"), [(3, 2), (4, 0)])
def test_rf_02_rf_23_a_bare_stat_against_an_opposing_roll(wild, level):
    table = fight("Ann", "Orc")
    attempt(table, action="other", target="Orc", using="Strength")
    ruling = {"against": "opposed", "using": "Strength", "result": "damage", "harm": 2}
    table.answer("Ann", ruling, dice=[4, wild])
    assert totals(table) == [8, 4 + wild]
    assert (table["Orc"].status.damage_level, table["Orc"].status.reactions) == (level, 0)


def test_rf_18_rf_23_healing_brings_back_the_dying():
    table = fight("Ann", "Orc", "Bo", Ann=CUTE)
    table.set("Bo", "damage level", 4)
    attempt(table, action="other", target="Bo", using="Act Cute")
    table.answer("Ann", result="healing", harm=2, dice=[3, 3, 3])
    assert (table["Bo"].fighting, table["Bo"].status.damage_level) == (True, 2)


def trick(action, weapon, dice):
    table = fight("Ann", "Orc", "Bo", Ann={"weapons": [weapon], "skills": []})
    attempt(table, action=action, target="Orc", using=weapon)
    table.answer("Ann")
    table.answer("Orc", action="none", dice=dice)
    return table


@pytest.mark.parametrize(
    ("weapon", "dice", "prone"),
    [("Leather Whip", (3, 3), True), ("Quarterstaff", (3, 3), True), ("Mace", (3,), False)],
)
def test_rf_19_rf_23_a_whip_or_a_staff_trips_with_one_more_die(weapon, dice, prone):
    status = trick("trip", weapon, dice)["Orc"].status
    assert (status.prone, status.damage_level) == (prone, 0)


def test_rf_19_rf_23_a_whip_disarms_until_the_weapon_is_picked_up():
    table = trick("disarm", "Leather Whip", (3, 3))
    with pytest.raises(Refusal, match="Standard Sword is dropped"):
        table.answer("Orc", action="attack", using="Standard Sword")
    table.answer("Orc", action="ready")
    assert table["Orc"].status.dropped == []


def test_rf_19_rf_23_a_whip_entangles_and_a_staff_has_no_knack_for_it():
    assert not trick("entangle", "Quarterstaff", (3,))["Orc"].effects
    table = trick("entangle", "Leather Whip", (3, 3))
    attack(table, "Orc", "Ann", 2, 2)
    assert totals(table) == [8 - 3]


def test_amending_the_difficulty_and_the_damage_keeps_the_dice():
    table = fight("Ann", "Orc")
    attack(table, "Ann", "Orc", 3, 2)
    table.amend(difficulty=9, dice=[2, 2, 2, 1])
    assert table["Orc"].status.damage_level == 1
    table.amend(bonus=5)
    assert (totals(table), table["Orc"].status.damage_level) == ([9, 15, 5], 2)
    table.amend(modifier=-1)
    assert (totals(table), table["Orc"].status.damage_level) == ([8], 0)


def test_amending_the_skill_rolls_only_the_dice_it_adds():
    table = fight("Ann", "Orc", Ann=CUTE)
    attempt(table, action="other", using="Evade")
    table.answer("Ann", result="nothing", dice=[4])
    table.amend(using="Act Cute", dice=[1, 2])
    assert totals(table) == [1 + 2 + 4 + 6]


def test_a_hit_amended_to_a_miss_and_back_has_the_same_damage():
    table = fight("Ann", "Orc")
    attack(table, "Ann", "Orc", 4, 2, 2, 2, 2, 1)
    table.amend(difficulty=11)
    assert table["Orc"].status.damage_level == 0
    table.amend(difficulty=10)
    assert totals(table) == [4 + 2 + 4, 2 + 2 + 2 + 4, 1 + 4]


def test_amending_a_hit_into_a_great_one_adds_a_die_and_keeps_the_defence():
    table = fight("Ann", "Orc", options={"great_hit_dice": 1})
    attack(table, "Ann", "Orc", 4, 2, 2, 2, 2, 1)
    table.amend(modifier=10, dice=[3])
    assert totals(table) == [20, 2 + 2 + 2 + 3 + 4, 1 + 4]
    table.amend(modifier=0)
    assert totals(table) == [10, 2 + 2 + 2 + 4, 1 + 4]


def test_amending_one_target_into_a_miss_leaves_the_other_its_own_dice():
    table = fight("Ann", "Orc", "Orc Chief")
    table.set("Ann", "max targets", 2)
    table.set("Orc Chief", "difficulty", 5)
    table.answer("Ann", action="attack", target="Orc, Orc Chief")
    table.roll("Ann")
    table.answer("Orc", action="none")
    table.answer("Orc Chief", action="none", dice=[4, 2, *(3, 3, 3, 1), *(1, 1, 1, 5)])
    table.amend(modifier=-1)
    assert totals(table) == [9, 1 + 1 + 1 + 4, 5 + 4]


def test_a_later_attack_keeps_its_own_dice_when_the_one_before_it_drops_out():
    table = fight("Ann", "Orc", "Orc B")
    for name in ("Orc", "Orc B"):
        table.automation(name).orders = FluxOrders(react=Reacting.NEVER)
    then = {"2.action": "attack", "2.target": "Orc B"}
    table.answer("Ann", then, action="attack", target="Orc", amount=2)
    table.roll("Ann", 2, 2, 3, 3, 4, 4)
    table.amend(index=0, modifier=12, bonus=30, dice=[2, 2, 2, 2])
    assert not table["Orc"].fighting
    assert [die.face for die in table.rolls[-1].dice] == [4, 4]
