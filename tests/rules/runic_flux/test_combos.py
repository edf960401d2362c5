"""Weapon Techs and Combos."""

import pytest

from rules.core import Refusal
from rules.core.access.summary import summarise
from rules.core.commands import Remove
from rules.core.model.text import plain
from tests.rules.runic_flux.fights import fight, modifiers, offers, sit_out, take, totals
from tests.support.rules_harness import GM

ALENE = {"vitality": 8, "spells": [{"name": "Fire", "level": 3}]}
JARYA = {"strength": 5}
CASTS, FIZZLES = (2, 2, 2, 2), (1, 1, 1, 2)
JOIN = "Join the Combo"


def fire_on_the_sword(spell, options=None, **fields):
    table = fight("Alene", "Jarya", "Orc", "Bo", options=options, Alene=ALENE, Jarya=JARYA)
    table.answer("Alene", action="combo", target="Jarya", using="Fire", **fields)
    table.roll("Alene", *spell)
    return table


def deliver(table, *dice, **fields):
    table.answer("Jarya", action="deliver", target="Orc", **fields)
    table.roll("Jarya")
    table.answer("Orc", action="evade", dice=dice)


@pytest.mark.parametrize(("spell", "dice"), [(CASTS, 6), (FIZZLES, 3)])
def test_rf_21_rf_22_alenes_fire_on_jaryas_sword(spell, dice):
    table = fire_on_the_sword(spell)
    deliver(table, 4, 4, 2, 2, *[2] * dice, 3)
    assert totals(table) == [12, 8, 2 * dice + 5, 7]


def test_rf_22_if_the_sword_misses_nothing_lands():
    table = fire_on_the_sword(CASTS)
    deliver(table, 2, 2, 4, 4)
    assert (totals(table), table.fight.state.combos) == ([8, 12], {})


def test_rf_21_another_parts_stat_can_be_named():
    table = fire_on_the_sword(CASTS)
    deliver(table, 4, 4, 2, 2, *[2] * 6, 3, stat="Vitality")
    assert modifiers(table.rolls[2]) == {"Vitality": 8}


@pytest.mark.parametrize(("strict", "bonus"), [("yes", 4), ("no", 0)])
def test_rf_22_only_a_strict_sequence_carries_the_gms_bonus(strict, bonus):
    table = fire_on_the_sword(CASTS, {"sequence_bonus": 4}, strict=strict)
    deliver(table, 4, 4, 2, 2, *[2] * 6, 3)
    assert totals(table)[2] == 12 + 5 + bonus


def test_rf_22_a_strict_combo_fails_whole():
    table = fire_on_the_sword(FIZZLES, strict="yes")
    with pytest.raises(Refusal, match="No Combo is yours"):
        table.answer("Jarya", action="deliver")


def proposed_by_the_deliverer():
    table = fight("Jarya", "Orc", "Alene", "Bo", "Orc B", Alene=ALENE, Jarya=JARYA)
    table.answer("Jarya", action="combo", target="Jarya")
    return table


def test_rf_20_allies_join_out_of_turn_and_roll_on_their_turns():
    table = proposed_by_the_deliverer()
    take(table, "Bo", JOIN, using="Standard Sword")
    take(table, "Alene", JOIN, using="Fire")
    assert JOIN not in offers(table, "Orc B")
    assert plain(summarise(table.view).headline[0]).endswith("to come: Bo and Alene")
    sit_out(table, "Orc", dice=[*CASTS, 3, 3])
    assert (totals(table), table.waiting) == ([12, 10], [("Jarya", "declare")])
    deliver(table, 4, 4, 2, 2, *[1] * 9, 3)
    assert totals(table)[2:] == [9 + 5, 7]
    assert table.waiting == [("Orc B", "declare")]


def test_rf_20_a_holder_adds_a_part_at_once_even_to_a_declared_delivery():
    table = fight("Bo", "Alene", "Jarya", "Orc", Alene=ALENE, Jarya=JARYA)
    table.answer("Bo", action="hold")
    table.answer("Alene", action="combo", target="Jarya", using="Fire")
    table.roll("Alene", *CASTS)
    table.answer("Jarya", action="deliver", target="Orc")
    take(table, "Bo", JOIN, using="Standard Sword")
    table.roll("Bo", 3, 3)
    table.roll("Jarya")
    table.answer("Orc", action="none", dice=[4, 4, *[1] * 9, 3])
    assert totals(table)[1] == 9 + 5


@pytest.mark.parametrize("how", ["backs out", "loses the deliverer", "loses the spell"])
def test_rf_20_a_promise_that_falls_through_gives_the_turn_back(how):
    table = proposed_by_the_deliverer()
    take(table, "Alene", JOIN, using="Fire")
    if how == "backs out":
        take(table, "Alene", JOIN, using="withdraw")
    elif how == "loses the deliverer":
        table.do(Remove(by=GM, who="Jarya"))
    else:
        table.set("Alene", "sheet spells remove", "Fire")
    sit_out(table, "Orc")
    assert table.waiting == [("Alene", "declare")]


def test_rf_20_a_combo_needs_a_deliverer_who_has_yet_to_act():
    table = fire_on_the_sword(CASTS)
    assert JOIN not in offers(table, "Alene")
    sit_out(table, "Jarya", "Orc")
    assert table.fight.state.combos == {}
    with pytest.raises(Refusal, match="cannot be chosen"):
        table.answer("Bo", action="combo", target="Jarya")


def tech(spell, **fields):
    table = fight("Alene", "Orc", Alene=ALENE)
    draft = {"using": "Standard Sword", "supports": "Fire", **fields}
    table.answer("Alene", action="tech", **draft)
    table.roll("Alene", *spell)
    return table


@pytest.mark.parametrize(("spell", "dice"), [((2, 2, 2, 3), 6), (CASTS, 3)])
def test_rf_20_rf_21_each_part_of_a_tech_is_an_action(spell, dice):
    table = tech(spell)
    assert totals(table) == [sum(spell) + 4 - 3]
    table.answer("Orc", action="none", dice=[5, 4, *[2] * dice, 3])
    assert totals(table) == [10, 2 * dice + 4, 7]
    assert table["Alene"].status.actions == 2


def test_rf_21_a_named_stat_falls_with_its_part():
    table = tech(FIZZLES, stat="Vitality")
    table.answer("Orc", action="none", dice=[5, 4, 2, 2, 2, 3])
    assert modifiers(table.rolls[1]) == {"Strength": 4}


def test_rf_22_a_broken_tech_asks_for_no_reaction():
    table = tech(FIZZLES, strict="yes")
    assert (table.waiting, table["Orc"].status.reactions) == ([("Orc", "declare")], 0)
