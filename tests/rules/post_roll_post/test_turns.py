import pytest

from rules.core import Presence, Refusal
from rules.core.access.summary import summarise
from rules.core.commands import Hide, Leave, Remove, SetOption, Skip
from rules.core.commands.say import NarrateAs
from tests.rules.post_roll_post.fights import GAME, Table, act, attack, duel
from tests.support.rules_harness import GM

NORTH = act("move", "north")


def test_pr_01_a_turn_is_post_roll_post():
    table = duel()
    table.declare("Ana", attack("Orc"))
    assert table.waiting == [("Ana", "roll")]
    table.roll("Ana", 50, 3)
    assert table.lost("Orc") == 3
    assert table.waiting == [("Ana", "narrate")]
    with pytest.raises(Refusal, match="needs your words"):
        table.answer("Ana", kind="narrate")
    table.tell("Ana")
    assert table.waiting == [("Orc", "declare")]


def test_pr_01_two_moves_need_no_roll_but_still_the_second_post():
    table = duel()
    table.declare("Ana", NORTH, NORTH)
    assert table.waiting == [("Ana", "narrate")]


def test_pr_01_an_action_that_has_become_impossible_is_lost_and_spends_nothing():
    table = duel({"weapons": ["Pistol"]}, {"hit_points": 2})
    table.declare("Ana", attack("Orc"), "attack")
    table.roll("Ana", 50, 1)
    assert table.told.endswith("Ana loses the chance to attack Orc with Pistol.")
    assert table.told.count("out of the fight") == 1
    assert table["Ana"].status.loaded == {"Pistol": 1}
    assert table.waiting == [("Ana", "narrate")]
    table.tell("Ana")
    assert table.waiting == [("The GM", "ruling")]


def test_pr_02_npcs_all_declare_then_share_one_roll_and_one_second_post():
    table = duel(orc={"count": 2})
    table.turn("Ana")
    assert table.waiting == [("Orc 1", "declare"), ("Orc 2", "declare")]
    table.declare("Orc 2", attack("Ana"))
    assert table.waiting == [("Orc 1", "declare")]
    table.declare("Orc 1", attack("Ana"), "attack")
    assert table.waiting == [("Orc 2", "roll")]
    table.roll("Orc 2", 50, 1, 49, 50, 4)
    assert table.lost("Ana") == 5
    assert table.waiting == [("The GM", "narrate")]
    table.tell("The GM")
    assert (table.fight.round, table.waiting) == (2, [("Ana", "declare")])


def test_pr_02_five_rounds_make_a_minute():
    table, clock = duel(), []
    for _ in range(6):
        clock.append(summarise(table.view).headline[0].split()[-1])
        table.turn("Ana")
        table.turn("Orc")
    assert clock == ["0:00", "0:12", "0:24", "0:36", "0:48", "1:00"]


def test_pr_02_players_act_in_the_gms_order_and_before_npcs():
    table = Table(GAME)
    table.npc("Orc")
    table.join("Ana")
    table.join("Bo")
    table.set("Bo", "place in order", 1)
    with pytest.raises(Refusal, match="from 1 to 2"):
        table.set("Bo", "place in order", 3)
    table.begin()
    for name in ("Bo", "Ana", "Orc", "Bo"):
        assert table.waiting == [(name, "declare")]
        table.turn(name)


def test_pr_02_any_order_is_within_each_side():
    table = Table(GAME, order="any")
    table.join("Ana")
    table.join("Rival", side="Rivals")
    table.join("Bo")
    table.join("Cy")
    table.begin()
    assert [name for name, _ in table.waiting] == ["Ana", "Bo", "Cy"]
    table.declare("Cy")
    assert table.waiting == [("Cy", "narrate")]
    table.tell("Cy")
    table.turn("Ana")
    assert table.waiting == [("Bo", "declare")]
    table.turn("Bo")
    assert table.waiting == [("Rival", "declare")]


def test_pr_02_leaving_and_returning_skips_nobody_and_gives_no_second_turn():
    table = duel(bo={})
    table.declare("Ana", attack("Orc"))
    table.do(Leave(by=GM, who="Ana", how=Presence.BENCHED))
    table.do(Leave(by=GM, who="Ana", how=Presence.FIGHTING))
    assert table.waiting == [("Bo", "declare")]
    table.turn("Bo")
    assert table.waiting == [("Orc", "declare")]


def test_pr_02_a_reinforcement_declares_with_the_rest_and_outlasts_a_removal():
    table = duel(orc={"count": 2})
    table.turn("Ana")
    table.declare("Orc 1", attack("Ana"))
    table.npc("Wolf")
    table.do(Remove(by=GM, who="Orc 1, Orc 2"))
    table.declare("Wolf", attack("Ana"))
    table.roll("Wolf", 50, 2)
    assert (table.lost("Ana"), table.waiting) == (2, [("The GM", "narrate")])


def test_pr_03_each_action_gets_its_own_roll():
    table = duel()
    table.turn("Ana", attack("Orc"), "attack", dice=[49, 50, 6])
    assert table.lost("Orc") == 6


def test_pr_03_the_second_action_is_asked_and_may_be_nothing():
    offered = list(duel().offered("Ana", attack("Orc")))
    assert (offered[0], offered[-1]) == ("Attack", "Nothing more")


def test_pr_03_a_third_action_with_no_trait_is_refused_and_nothing_spent():
    table = duel({"weapons": ["Blaster"]})
    with pytest.raises(Refusal, match="has 2 actions a turn, and only a Trait gives more"):
        table.declare("Ana", attack("Orc"), "attack", "attack")
    assert table["Ana"].status.loaded == {"Blaster": 6}
    assert table.waiting == [("Ana", "declare")]


def test_pr_03_a_trait_grants_a_third_action():
    table = duel({"traits": ["Quick"]})
    table.turn("Ana", attack("Orc"), "attack", "attack", dice=[50, 1, 50, 2, 50, 4])
    assert table.lost("Orc") == 7


def test_pr_04_skills_are_freely_named_and_found_in_any_case():
    table = duel({"skills": {"aiming": 7, "Sea Shanties": 9}, "wisdom": 2})
    table.declare("Ana", attack("Orc"), act("skill", using="sea shanties", statistic="wisdom"))
    table.roll("Ana", 1, 1)
    assert [roll.total for roll in table.rolls] == [8, 12]


@pytest.mark.parametrize("damage", ["d", "2d", "1d0", "21d6", "1d6+", "-1", "1d6*2"])
def test_pr_04_bad_dice_on_a_sheet_are_refused(damage):
    with pytest.raises(Refusal, match=r"like 1d8 or 2d6\+1"):
        duel().set("Ana", "sheet weapons Sword damage", damage)


def test_pr_04_a_name_listed_twice_is_refused():
    with pytest.raises(Refusal, match="Sword is listed twice"):
        duel({"weapons": ["Sword", "sword"]})


def test_pr_19_losing_the_last_hit_point_is_out():
    table = duel({"hit_points": 5}, bo={})
    table.turn("Ana")
    table.turn("Bo")
    table.declare("Orc", attack("Ana"), "attack")
    table.roll("Orc", 50, 4, 50, 1)
    assert table.told.count("Ana is out of the fight.") == 1
    assert (table["Ana"].presence, table["Ana"].last_hit_by) == (Presence.OUT, table["Orc"].id)
    table.tell("The GM")
    assert table.waiting == [("Bo", "declare")]


def test_the_opening_post_owns_up_to_the_house_defaults():
    assert "no dice, scores, hit points or turn order" in Table(GAME).told
    assert "house defaults" in Table(GAME).told


def test_the_wild_score_cannot_sink_below_the_success_score():
    with pytest.raises(Refusal, match="cannot be below"):
        duel().do(SetOption(by=GM, name="wild score", value="40"))


@pytest.mark.parametrize("safely", [True, False])
def test_the_safe_default_defends_and_a_pass_does_nothing(safely):
    table = duel()
    table.do(Skip(by=GM, wait=table.wait("Ana").id, safely=safely))
    assert table["Ana"].status.defending is safely
    assert table.waiting == [("Orc", "declare")]


def test_pr_01_an_attack_on_someone_hidden_since_the_first_post_is_lost():
    table = duel({"weapons": ["Blaster"]}, {"count": 2})
    table.declare("Ana", attack("Orc 1"))
    table.do(Hide(by=GM, who="Orc 1"))
    table.roll("Ana")
    assert "Ana has lost sight of them." in table.told
    assert (table.lost("Orc 1"), table["Ana"].status.loaded) == (0, {"Blaster": 6})


def test_the_gms_second_post_may_be_in_an_npcs_name():
    table = duel()
    table.turn("Ana")
    table.declare("Orc", "dodge")
    table.do(NarrateAs(by=GM, who="Orc", prose="It ducks."))
    assert table.events[0].speaker == "Orc"
    assert table.waiting == [("Ana", "declare")]
