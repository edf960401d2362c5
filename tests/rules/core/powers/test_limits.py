"""What a power may not do: last too briefly, count twice, give a secret away, raise the dead."""

import pytest

from rules.core import Power, Until
from rules.core.access.summary import summarise
from rules.core.files.coercion import read_model
from tests.rules.aprpg import fights as aprpg
from tests.rules.core.powers.test_using import BOLT, CURE, odds
from tests.rules.flamepunk import fights as flamepunk
from tests.rules.runic_flux import fights as flux

SKIN = {"name": "Skin", "whom": "yourself", "always on": True}


@pytest.mark.parametrize("until", list(Until))
def test_flamepunk_the_rest_of_its_users_dice_are_not_their_next_turn(until):
    ward = {"name": "Ward", "success": {"condition": {"name": "Warded", "until": until.value}}}
    table = flamepunk.duel({"powers": [ward]}, {"focus": 12})
    table.answer("Jax", action="Ward", target="Jax")
    table.attack(1, 1, 1, 1, 1)
    assert (table.fight.round, table.up, len(table["Jax"].effects)) == (2, ["Thug"], 1)
    table.answer("Thug", action="set-aside", amount="all")
    assert bool(table["Jax"].effects) != until.at_start
    table.answer("Jax", action="set-aside", amount="all")
    assert table["Jax"].effects == []


def test_a_weapons_power_is_counted_apart_from_a_declared_one_of_its_name():
    sting = {"name": "Sting", "success": {"harm": 1}, "recharge": 3}
    table = aprpg.duel(powers=[sting], attacks=[{"name": "Mace", "on hit": sting}])
    aprpg.attack(table, 8)
    aprpg.turns(table, 1)
    assert "Sting" in table.offered("Asha")
    assert "Sting on a hit ready in round 4" in summarise(table.view).standings[0].details


def test_the_tracker_names_no_power_that_worked_in_secret():
    secret = {"uses": 1, "success": {"condition": {"name": "Hex", "secret": True}}}
    claw = {"name": "Claw", "on hit": {"name": "Curse", **secret}}
    table = aprpg.duel(goon={"powers": [SKIN | secret], "attacks": [claw]})
    aprpg.attack(table, 8)
    assert len(table["Goon"].powers_used) == 2
    assert summarise(table.view).standings[1].details == []


def test_what_is_always_on_works_from_a_late_arrival():
    table = aprpg.duel()
    table.npc("Golem", powers=[SKIN | {"success": {"condition": {"name": "Stone"}}}])
    assert [effect.name for effect in table["Golem"].effects] == ["Stone"]


def test_an_amount_of_zero_is_no_amount():
    cure = read_model(Power, CURE | {"success": {"harm": 0, "healing": 2}, "failure": {"harm": 0}})
    assert (cure.helpful, cure.failure.empty) == (True, True)


def test_runic_flux_healing_that_waits_out_a_tie_does_not_raise_the_dead():
    zap = {"name": "Zap", "success": {"harm": 4}}
    sheets = {"Ann": {"powers": [zap]}, "Orc": {"powers": [CURE]}}
    table = flux.fight("Ann", "Orc", "Orcling", initiative=(3, 3, 1), **sheets)
    table.answer("Ann", action="Zap", target="Orcling")
    table.answer("Orc", action="Cure", target="Orcling", dice=[3, 2])
    assert table["Orcling"].fate == "dead"


def test_aprpg_gives_no_mean_that_leaves_out_half_evading():
    table = aprpg.duel(goon={"powers": [BOLT]})
    aprpg.turns(table, 1)
    assert odds(table, "Goon", {"action": "Bolt"}).means == {}


def test_flamepunk_an_attack_that_can_no_longer_be_paid_for_is_taken_back():
    table = flamepunk.duel({"powers": [BOLT | {"range": "touch", "spends": {"Pyros": 2}}]})
    table.answer("Jax", action="Bolt", amount=2)
    table.set("Jax", "pyros", 1)
    assert (table.up, table.pool("Jax")) == (["Jax"], 6)
