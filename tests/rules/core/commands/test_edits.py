import pytest

from rules.core import Effect, Presence
from rules.core import commands as do
from tests.rules.core.brawls import dazed, idle, pub, punch, refused
from tests.support.rules_harness import GM


def test_an_edit_reaches_a_whole_group_and_the_channel_is_told():
    table = pub()
    table.set("thugs", "grit", "-1")
    assert table.told.splitlines() == [
        "The GM sets Thug 1's grit: 3 → 2.",
        "The GM sets Thug 2's grit: 3 → 2.",
    ]


def test_an_edit_that_fails_for_one_of_a_group_changes_none():
    table = pub()
    with refused("already called Rex"):
        table.set("thugs", "name", "Rex")
    assert table.fight[3].name == "Thug 1"


def test_no_health_is_out_and_health_regained_is_back_in():
    table = pub()
    table.set("Bo", "grit", "-9")
    assert table.told.splitlines() == ["The GM sets Bo's grit: 3 → 0.", "Bo is floored."]
    with refused("too hurt to fight"):
        table.set("Bo", "presence", "fighting")
    table.set("Bo", "grit", "+1")
    assert table["Bo"].fighting


def test_healing_does_not_undo_a_surrender():
    table = pub()
    table.set("Thug 1", "grit", 1)
    table.set("Thug 1", "presence", "surr")
    table.set("Thug 1", "grit", 3)
    assert table["Thug 1"].presence is Presence.SURRENDERED


def test_the_status_follows_a_changed_sheet():
    table = pub()
    table.set("Ann", "sheet grit", 2)
    assert table["Ann"].status.grit == 2


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (do.SetValue(by=GM, who="Ann", name="girt", value="1"), "Did you mean grit?"),
        (do.SetValue(by=GM, who="Ann", name="grit", value="lots"), "not a whole number"),
        (do.SetOption(by=GM, name="difficulty", value="7"), "can be at most 6"),
        (do.SetOption(by=GM, name="turn deadline", value="1 min"), "10 minutes"),
        (do.Hide(by=GM, who="Ann"), "Only the GM's own NPCs"),
        (do.Reveal(by=GM, who="Thug 1"), "Nobody by that name is hidden"),
        (do.RemoveEffect(by=GM, who="Ann", name="Dazed"), "no effect called “Dazed”"),
    ],
)
def test_a_bad_edit_says_why(command, cause):
    with refused(cause):
        pub().do(command)


def test_a_changed_option_governs_the_next_roll():
    table = pub()
    table.do(do.SetOption(by=GM, name="difficulty", value="2"))
    punch(table, "Ann", "Thug 1", 2)
    assert "Ann hits Thug 1." in table.told


def test_an_effect_is_a_named_modifier_to_rolls():
    table = pub()
    dazed(table, "Ann")
    punch(table, "Ann", "Thug 1", 4)
    assert ("Dazed", -1) in [(m.name, m.value) for m in table.rolls[0].modifiers]
    assert "Ann misses Thug 1." in table.told


def test_an_effect_ticks_once_a_round_and_wears_off_by_itself():
    table = pub(begin=False)
    dazed(table, "Ann", rounds=2)
    dazed(table, "Bo")
    table.begin()
    idle(table, 7)
    assert table["Ann"].effects[0].rounds == 1
    idle(table)
    assert "Dazed wears off Ann." in table.told
    assert (len(table["Ann"].effects), len(table["Bo"].effects)) == (0, 1)


def test_an_effect_on_a_group_ticks_apart_for_each():
    table = pub()
    dazed(table, "thugs", rounds=3)
    idle(table, 4)
    assert [table[name].effects[0].rounds for name in ("Thug 1", "Thug 2")] == [2, 2]


def test_an_effect_of_the_same_name_replaces_and_can_be_ended():
    table = pub()
    dazed(table, "players")
    table.do(do.AddEffect(by=GM, who="Ann", effect=Effect(name="Dazed", modifier=-3)))
    assert [effect.modifier for effect in table["Ann"].effects] == [-3]
    table.do(do.RemoveEffect(by=GM, who="everyone", name="daz"))
    assert table.told.splitlines() == ["The GM ends Dazed on Ann.", "The GM ends Dazed on Bo."]
    assert not any(who.effects for who in table.fight.roster)


def test_an_effect_is_ended_on_a_group_in_whatever_case_it_was_typed():
    table = pub()
    dazed(table, "Ann")
    table.do(do.AddEffect(by=GM, who="Bo", effect=Effect(name="dazed")))
    table.do(do.RemoveEffect(by=GM, who="players", name="dazed"))
    assert not any(who.effects for who in table.fight.roster)


def test_a_thirteenth_effect_is_refused_but_one_of_the_twelve_can_be_replaced():
    table = pub()
    for number in range(11):
        table.do(do.AddEffect(by=GM, who="Ann", effect=Effect(name=f"Curse {number}")))
    dazed(table, "Ann", rounds=1)
    with refused("already has 12 effects"):
        table.do(do.AddEffect(by=GM, who="Ann", effect=Effect(name="Slowed")))
    dazed(table, "Ann", rounds=2)
    assert [effect.rounds for effect in table["Ann"].effects] == [None] * 11 + [2]
