import pytest

from rules.core import Board, Refusal
from rules.core.access.summary import summarise
from rules.core.commands import Answer, SetMap
from rules.core.engine.apply import apply
from tests.rules.post_roll_post.fights import GAME, act, attack, draft_of, duel
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import GM

DRAUGHT = "Healing Draught"
FIELD = (12, 3)


def with_draught(bo_square, **ana):
    ana = {"square": "A1", "items": [DRAUGHT]} | ana
    table = duel(ana, {"square": "L3"}, bo={"square": bo_square}, board=FIELD, difficulty=30)
    table.set("Players", "hit points", 25)
    return table


@pytest.mark.parametrize("patient", ["Ana", "Bo"])
def test_pr_13_using_an_item_heals_with_no_roll_and_uses_it_up(patient):
    table = with_draught("B2")
    with pytest.raises(Refusal, match="no item to use"):
        table.declare("Ana", act("use", patient), "use")
    table.turn("Ana", act("use", patient))
    assert (table[patient].status.hit_points, table["Ana"].status.carried[DRAUGHT]) == (35, 0)


@pytest.mark.parametrize(("action", "square", "feet"), [("use", "C1", 5), ("throw", "G1", 25)])
def test_pr_13_using_reaches_5_ft_and_throwing_25(action, square, feet):
    with pytest.raises(Refusal, match=f"is not within {feet} ft"):
        with_draught(square).declare("Ana", act(action, "Bo"))


def test_pr_13_a_caught_item_is_the_catchers_to_use_and_to_keep():
    brew = {"name": "Home Brew", "healing": 7}
    table = with_draught("F1", items=[brew], skills={"Aiming": 10}, strength=5, dexterity=2)
    table.turn("Ana", act("throw", "Bo"), dice=[35])
    assert GAME.lasting(table["Bo"]).carried["Home Brew"] == 1
    table.turn("Bo", "use")
    assert (table["Bo"].status.hit_points, table["Ana"].status.carried["Home Brew"]) == (32, 0)


def test_pr_13_a_throw_ignores_the_npc_difficulty():
    table = duel({"items": ["Rope"]}, difficulty=30)
    table.turn("Ana", act("throw", "Orc"), dice=[50])
    assert table["Orc"].status.carried["Rope"] == 1


def test_pr_13_a_missed_throw_takes_an_action_to_fetch_from_the_next_square():
    table = with_draught("F1")
    table.turn("Ana", act("throw", "Bo"), dice=[49])
    assert summarise(table.view).headline[-1] == f"On the ground: {DRAUGHT} at F1"
    with pytest.raises(Refusal, match="does not lie within 5 ft"):
        table.declare("Bo", act("move", "H1"), "pick-up")
    table.turn("Bo", "pick-up", "use")
    assert (table["Bo"].status.hit_points, table.fight.state.ground) == (35, [])


@pytest.mark.parametrize(
    ("environment", "furthest", "too_far"),
    [("land", "E1", "F1"), ("water", "C1", "D1"), ("air", "G1", "H1")],
)
def test_pr_14_a_move_is_up_to_the_speed_for_the_environment(environment, furthest, too_far):
    ana = {"square": "A1", "walking": 20, "swimming": 14, "flying": 30, "environment": environment}
    table = duel(ana, {"square": "L3"}, board=FIELD)
    with pytest.raises(Refusal, match="no way"):
        table.declare("Ana", act("move", too_far))
    table.turn("Ana", act("move", furthest))
    assert table["Ana"].square == furthest


def test_pr_14_speed_is_per_action_and_follows_a_change_of_environment():
    table = duel({"square": "A1", "walking": 20, "swimming": 10}, {"square": "L3"}, board=FIELD)
    dive = act("move", "east 4", "water")
    with pytest.raises(Refusal, match="at most 2 squares"):
        table.declare("Ana", dive, act("move", "east 3"))
    with pytest.raises(Refusal, match="air"):
        table.declare("Ana", act("move", "east 4", "air"))
    table.turn("Ana", dive, act("move", "east 2"))
    assert (table["Ana"].square, table["Ana"].status.environment) == ("G1", "water")


def test_pr_14_move_then_strike():
    table = duel({"square": "A1"}, {"square": "G1"}, board=FIELD)
    assert "Attack" not in table.offered("Ana")
    table.turn("Ana", act("move", "toward Orc"), attack("Orc"), dice=[50, 5])
    assert table.lost("Orc") == 5


def test_pr_14_a_move_stops_at_someone_hidden_and_the_strike_is_lost():
    table = duel({"square": "A1"}, {"square": "F1"}, board=(6, 2, "A2-F2"))
    table.npc("Lurker", square="C1", hidden=True)
    table.declare("Ana", act("move", "E1"), attack("Orc"))
    assert (table["Ana"].square, table.waiting) == ("B1", [("Ana", "narrate")])
    assert "Lurker" not in table.told


def test_pr_14_npcs_do_not_make_for_the_same_square():
    table = duel({"square": "A2"}, {"count": 2, "square": "E2"}, board=FIELD)
    table.turn("Ana")
    table.declare("Orc 1", act("move", "B2"))
    with pytest.raises(Refusal, match="already at B2"):
        table.declare("Orc 2", act("move", "B2"))


def test_pr_14_without_a_map_a_direction_and_distance_are_taken_on_trust():
    table = duel()
    with pytest.raises(Refusal, match="1 to 25"):
        table.declare("Ana", act("move", "north", amount=30))
    table.declare("Ana", act("move", "away from Orc", amount=15), attack("Orc"))
    assert "Ana walks 15 ft away from Orc." in table.told
    assert table.waiting == [("Ana", "roll")]


def test_pr_15_an_empty_weapon_cannot_fire_but_reload_then_fire_can():
    table = duel({"weapons": ["Crossbow"]})
    with pytest.raises(Refusal, match="fully loaded"):
        table.declare("Ana", "reload")
    with pytest.raises(Refusal, match="Crossbow is empty"):
        table.declare("Ana", attack("Orc"), attack("Orc", "Crossbow"))
    table.turn("Ana", attack("Orc"), dice=[1])
    table.turn("Orc")
    table.turn("Ana", "reload", attack("Orc"), dice=[50, 1, 1])
    status = table["Ana"].status
    assert (table.lost("Orc"), status.loaded, status.spare) == (
        4,
        {"Crossbow": 0},
        {"Crossbow": 11},
    )


@pytest.mark.parametrize(("traits", "loaded"), [([], 0), (["Fast Hands"], 1)])
def test_pr_15_a_weapon_or_a_trait_changes_how_long_reloading_takes(traits, loaded):
    table = duel({"weapons": ["Musket"], "traits": traits})
    table.turn("Ana", attack("Orc"), "reload", dice=[1])
    assert table["Ana"].status.loaded == {"Musket": loaded}


def test_pr_15_a_slow_reload_carries_over_and_takes_what_is_spare():
    table = duel({"weapons": [{"name": "Musket", "shots": 3, "spare": 2}]})
    table.set("Ana", "loaded Musket", 0)
    table.turn("Ana", "reload")
    table.turn("Orc")
    with pytest.raises(Refusal, match="no spare ammunition"):
        table.declare("Ana", "reload", "reload")
    table.turn("Ana", "reload")
    assert table["Ana"].status.loaded == {"Musket": 2}


def test_pr_15_a_free_reload_lasts_as_long_as_the_arrows():
    table = duel({"weapons": [{"name": "Bow", "spare": 1}]})
    table.turn("Ana", attack("Orc"), "attack", dice=[1, 1])
    table.turn("Orc")
    with pytest.raises(Refusal, match="Bow is empty"):
        table.declare("Ana", attack("Orc", "Bow"))


@pytest.mark.parametrize(("face", "success"), [(34, False), (35, True)])
def test_pr_16_a_skill_check_adds_the_chosen_skills_and_statistic(face, success):
    table = duel({"skills": {"Lore": 8, "Survival": 4}, "intelligence": 3}, difficulty=20)
    with pytest.raises(Refusal, match="choose 1 to 2"):
        table.declare("Ana", act("skill", using="Lore, Survival, Melee", statistic="wisdom"))
    table.declare("Ana", act("skill", using="Lore, Survival", statistic="intelligence"))
    table.roll("Ana", face)
    assert [untold.success for untold in table.fight.untold] == [success]


@pytest.mark.parametrize(("dice", "health"), [([39], 30), ([40, 2, 3], 35), ([40, 6, 6], 40)])
def test_pr_17_a_healing_trait_rolls_its_check_then_its_dice(dice, health):
    table = duel({"traits": ["Mending Touch"], "skills": {"Medicine": 6}, "wisdom": 4}, bo={})
    table.set("Bo", "hit points", 30)
    table.turn("Ana", act("utility", "Bo", "Mending Touch"), dice=dice)
    assert table["Bo"].status.hit_points == health


def shielded():
    table = duel({"items": ["Shield"]}, {"strength": 10}, bo={})
    table.turn("Ana", act("utility", "Bo", "Shield"))
    return table


def test_pr_17_shielding_lends_the_items_value_until_the_shielders_next_turn():
    table = shielded()
    table.turn("Bo", "defend")
    table.turn("Orc", attack("Bo"), "attack", dice=[54, 55, 1])
    table.turn("Ana")
    table.turn("Bo")
    table.turn("Orc", attack("Bo"), dice=[40, 2])
    assert table.lost("Bo") == 3


def test_pr_17_a_wild_success_destroys_the_shielders_item():
    table = shielded()
    table.turn("Bo")
    table.turn("Orc", attack("Bo"), "attack", dice=[95, 4, 40, 1])
    assert (table.lost("Bo"), table["Ana"].status.carried["Shield"]) == (5, 0)


def test_pr_17_other_help_is_ruled_on_by_the_gm():
    table = duel(bo={})
    table.declare("Ana", act("utility", "Bo", "other"), prose="I cheer Bo on.")
    table.answer("Ana", difficulty="works", result="effect", effect="Heartened", modifier=5)
    assert [effect.modifier for effect in table["Bo"].effects] == [5]
    assert table.waiting == [("Ana", "narrate")]


@pytest.mark.parametrize(("face", "lost"), [(61, 0), (62, 9)])
def test_something_else_takes_one_ruling_then_the_roll(face, lost):
    table = duel({"skills": {"Survival": 5}, "strength": 3})
    stunt = act("other", "Orc", roll="yes") | {"roll.using": "Survival", "roll.statistic": "str"}
    table.declare("Ana", stunt, prose="I fell a tree on it.")
    assert table.waiting == [("Ana", "ruling")]
    table.answer("Ana", difficulty=20, result="damage", harm=9)
    table.roll("Ana", face)
    assert (table.lost("Orc"), table.waiting) == (lost, [("Ana", "narrate")])
    assert f"Ana's attempt on Orc {'works' if lost else 'fails'}." in table.told


def bound():
    table = duel({"skills": {"Sneaking": 6, "Survival": 4}, "dexterity": 9, "strength": 9})
    table.set("Ana", "bound", 20)
    return table


@pytest.mark.parametrize("action", [act("move", "north"), "dodge"])
def test_pr_18_the_bound_cannot_move_or_dodge(action):
    with pytest.raises(Refusal, match="is bound, and cannot"):
        bound().declare("Ana", action)


@pytest.mark.parametrize(("face", "free"), [(59, False), (60, True)])
def test_pr_18_writhing_frees_and_a_move_staked_on_it_follows_or_is_lost(face, free):
    table = bound()
    table.declare("Ana", "writhe", act("move", "north"))
    table.roll("Ana", face)
    assert table.added == [("Sneaking", 6), ("Survival", 4)]
    assert (table["Ana"].status.bound is None) is free
    assert ("Ana walks 25 ft north" in table.told) is free


def test_pr_18_one_may_writhe_twice_but_only_when_bound():
    table = bound()
    table.turn("Ana", "writhe", "writhe", dice=[1, 60])
    assert table["Ana"].status.bound is None
    assert "Writhe" not in table.offered("Orc")


def test_pr_18_binding_ends_a_dodge():
    table = duel({"dexterity": 30})
    table.turn("Ana", "dodge")
    table.set("Ana", "bound", 0)
    table.turn("Orc", attack("Ana"), dice=[50, 1])
    assert table.lost("Ana") == 1


def test_editing_a_sheet_hands_out_what_is_new_and_restocks_nothing():
    table = duel({"items": [DRAUGHT], "weapons": ["Pistol"]})
    table.turn("Ana", "use", attack("Orc"), dice=[1])
    table.set("Ana", "sheet items add", "Shield")
    status = table["Ana"].status
    assert (status.carried, status.loaded) == (
        {"Pistol": 1, DRAUGHT: 0, "Shield": 1},
        {"Pistol": 1},
    )
    table.set("Ana", "sheet weapons remove", "Pistol")
    assert "Pistol" not in table["Ana"].status.carried | table["Ana"].status.loaded


def test_wounds_and_spent_things_last_until_a_rest_but_a_binding_does_not():
    table = duel({"items": ["Rope"], "weapons": ["Pistol"]})
    table.turn("Ana", "use", attack("Orc"), dice=[1])
    table.set("Ana", "hit points", 9)
    table.set("Ana", "bound", 10)
    kept = GAME.lasting(table["Ana"])
    assert (kept.hit_points, kept.carried["Rope"], kept.loaded["Pistol"]) == (9, 0, 1)
    assert kept.bound is None
    rested = GAME.rested(table["Ana"].sheet, kept)
    assert (rested.hit_points, rested.carried["Rope"], rested.loaded["Pistol"]) == (40, 1, 2)


@pytest.mark.parametrize("board", [None, Board(width=3, height=3)])
def test_a_declared_move_is_lost_if_its_map_goes(board):
    table = duel({"square": "A1"}, {"square": "L3"}, board=FIELD)
    table.declare("Ana", act("skill", using="Melee", statistic="wisdom"), act("move", "E1"))
    table.do(SetMap(by=GM, board=board))
    table.roll("Ana", 1)
    assert "The map has changed" in table.told


def test_what_is_thrown_to_someone_hidden_does_not_mark_their_square():
    table = duel({"square": "A1"}, {"square": "L3", "items": ["Rope"]}, board=FIELD)
    table.npc("Lurker", square="J1", hidden=True)
    table.turn("Ana")
    table.declare("Orc", act("throw", "Lurker"))
    table.declare("Lurker")
    table.roll("Orc", 1)
    assert summarise(table.view).headline[-1] == "On the ground: Rope at L3"


@pytest.mark.parametrize(("lurks_at", "withdrawable"), [("B1", False), ("K1", True)])
def test_a_move_that_bumps_into_someone_hidden_cannot_be_withdrawn(lurks_at, withdrawable):
    table = duel({"square": "A1"}, {"square": "L3"}, board=FIELD)
    table.npc("Lurker", square=lurks_at, hidden=True)
    draft = draft_of(table["Ana"], act("move", "B1"))
    move = Answer(by=GM, wait=table.wait("Ana").id, draft=draft)
    assert apply(table.fight, move, ScriptedDice()).withdrawable is withdrawable


def test_pr_14_where_a_move_ends_is_asked_in_a_phrase():
    *_, end = duel().wait("Ana").fill({"action": "move", "target": "north"}).entries
    assert end.field.label == "End the move"
    assert [option.label for option in end.field.options] == ["On land", "In the water"]
