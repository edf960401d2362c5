import pytest

from rules.core.commands import SetOption
from tests.rules.core.brawls import refused
from tests.rules.runic_flux.fights import attack, fight
from tests.support.rules_harness import GM

THREE_LEVELS = (5, 5, 6, 6, 6, 3)
"""A hit, and 18 + 4 against 3 + 4."""


@pytest.mark.parametrize(("options", "fights_on"), [({}, True), ({"fallen": "out"}, False)])
def test_the_fallen_fight_on_unless_the_option_puts_them_out(options, fights_on):
    table = fight("Orc", "Ann", "Bo", options=options)
    attack(table, "Orc", "Ann", *THREE_LEVELS)
    assert (table["Ann"].status.damage_level, table["Ann"].fighting) == (3, fights_on)
    assert ("Ann is too badly hurt to fight." in table.told) is not fights_on
    assert table.waiting == [("Ann" if fights_on else "Bo", "declare")]


def test_healing_brings_back_only_those_who_are_no_longer_fallen():
    cure = {"powers": [{"name": "Cure", "success": {"healing": 1}}]}
    table = fight("Bo", "Cy", "Orc", "Ann", options={"fallen": "out"}, Bo=cure, Cy=cure)
    table.set("Ann", "damage level", 4)
    table.answer("Bo", action="Cure", target="Ann")
    assert table["Ann"].fate == "too badly hurt to fight"
    with refused("too hurt to fight"):
        table.set("Ann", "presence", "fighting")
    table.answer("Cy", action="Cure", target="Ann")
    assert (table["Ann"].status.damage_level, table["Ann"].fighting) == (2, True)


def test_changing_the_option_reaches_those_who_are_fallen_already():
    table = fight("Orc", "Ann", "Bo")
    table.set("Ann", "damage level", 3)
    for value, fighting in (("out", False), ("fight-on", True)):
        table.do(SetOption(by=GM, name="fallen", value=value))
        assert table["Ann"].fighting is fighting
