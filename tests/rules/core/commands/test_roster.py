import pytest

from rules.core import Phase, Presence
from rules.core import commands as do
from tests.rules.core.brawls import ANN, BRAWL, HIT, idle, pub, punch, refused
from tests.support.rules_harness import GM, RulesHarness

WAYS_OUT = {
    "removed": lambda table, who: table.do(do.Remove(by=GM, who=who)),
    "defeated": lambda table, who: table.set(who, "grit", 0),
    "fled": lambda table, who: table.do(do.Leave(by=GM, who=who, how=Presence.FLED)),
}


def names(table):
    return [who.name for who in table.fight.roster]


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize(
    ("gone", "turns"),
    [
        ("Ann", ["Bo", "Thug 1", "Thug 2", "Bo"]),
        ("Bo", ["Thug 1", "Thug 2", "Ann", "Thug 1"]),
        ("Thug 1", ["Bo", "Thug 2", "Ann", "Bo"]),
        ("Thug 2", ["Bo", "Thug 1", "Ann", "Bo"]),
    ],
    ids=["the previous", "the active", "the next", "the last"],
)
def test_nobody_is_skipped_or_goes_twice_when_someone_goes(way, gone, turns):
    table = pub()
    idle(table)
    WAYS_OUT[way](table, gone)
    assert idle(table, 4) == turns
    assert table.fight.round == 2


@pytest.mark.parametrize("way", WAYS_OUT)
def test_when_the_only_enemy_goes_and_another_comes_the_turn_is_kept(way):
    table = pub()
    idle(table)
    for thug in ("Thug 1", "Thug 2"):
        WAYS_OUT[way](table, thug)
    assert table.waiting == [("The GM", "ruling")]
    table.npc("Bouncer")
    assert idle(table, 3) == ["Bo", "Bouncer", "Ann"]


def test_removing_someone_mid_swing_cancels_the_roll():
    table = pub()
    table.answer("Ann", action="punch", target="Thug 1")
    table.do(do.Remove(by=GM, who="Ann"))
    assert table.waiting == [("Bo", "declare")]


def test_reinforcements_in_round_two_enter_by_the_games_rule():
    table = pub()
    idle(table, 5)
    table.npc("Thug")
    assert idle(table, 5) == ["Bo", "Thug 1", "Thug 2", "Thug 3", "Ann"]


def test_coming_back_gives_no_second_turn_in_the_round():
    table = pub()
    idle(table)
    for how in (Presence.BENCHED, Presence.FIGHTING):
        table.do(do.Leave(by=GM, who="Ann", how=how))
    assert idle(table, 4) == ["Bo", "Thug 1", "Thug 2", "Ann"]


def test_npcs_are_numbered_on_from_those_present_and_have_their_own_wounds():
    table = RulesHarness(BRAWL)
    table.npc("Rat")
    table.npc("Rat", count=2)
    table.set("Rat 2", "grit", 1)
    assert names(table) == ["Rat", "Rat 2", "Rat 3"]
    assert [who.status.grit for who in table.fight.roster] == [3, 1, 3]


def test_an_id_is_never_given_twice():
    table = pub()
    table.do(do.Remove(by=GM, who="Thug 2"))
    table.npc("Bouncer")
    assert table["Bouncer"].id == 5


def test_a_batch_that_overfills_the_fight_adds_nobody():
    table, sheet = pub(), BRAWL.sheet()
    batch = [BRAWL.recruit_type(name=name, sheet=sheet, count=29) for name in ("Rat", "Bat")]
    with refused("up to 60 combatants"):
        table.do(do.AddNpcs(by=GM, recruits=batch))
    assert len(names(table)) == 4


def test_the_thirtieth_of_forty_can_be_punched():
    table = pub()
    table.npc("Rat", count=36)
    punch(table, "Ann", "rat 26", HIT)
    assert [who.id for who in table.fight.roster if who.status.grit == 2] == [30]


def test_a_fight_needs_two_sides_however_they_are_spelt():
    table = RulesHarness(BRAWL)
    table.join("Ann")
    table.join("Bo", side="heroes")
    with refused("needs two sides"):
        table.begin()
    table.set("Bo", "side", "Rivals")
    table.begin()
    assert table.fight.phase is Phase.ACTIVE


def test_an_npc_handed_to_a_player_keeps_its_side_and_leaves_hiding():
    table = pub()
    table.do(do.Hide(by=GM, who="Thug 1"))
    table.do(do.Reassign(by=GM, who="Thug 1", to=7))
    idle(table, 2)
    assert table.wait("Thug 1").player == 7
    assert table.view[3].side == "Foes"


def test_one_who_left_may_rejoin_in_setup_but_not_from_the_first_round_on():
    table = pub(begin=False)
    ann = table.ruleset.recruit_type(name="Ann", sheet=table["Ann"].sheet)
    table.do(do.Leave(by=ANN, who="Ann", how=Presence.REMOVED))
    table.do(do.Join(by=ANN, recruit=ann, player=ANN.user))
    table.begin()
    table.do(do.Leave(by=ANN, who="Ann", how=Presence.REMOVED))
    with refused("Only the GM can bring them back."):
        table.do(do.Join(by=ANN, recruit=ann, player=ANN.user))
