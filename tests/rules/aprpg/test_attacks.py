import pytest

from rules.core import Effect, Presence, Refusal
from rules.core.access.summary import summarise
from rules.core.commands import AddEffect, Remove
from tests.rules.aprpg.fights import APRPG, attack, duel, field, harms, up
from tests.support.rules_harness import GM


def facts(table, name):
    return next(s.facts for s in summarise(table.view).standings if s.name == name)


def test_ap_01_a_player_is_unstable_at_four_and_out_at_eight():
    table = duel()
    for harm, expected in [(3, ["Harm 3/8"]), (4, ["Harm 4/8", "Unstable"]), (8, ["out"])]:
        table.set("Asha", "harm", harm)
        assert facts(table, "Asha") == expected


def test_ap_01_the_harm_track_is_set_per_sheet():
    table = duel(capacity=3, unstable_at=2)
    attack(table, 6)
    assert "and is Unstable" in table.told
    table.set("Asha", "sheet capacity", 1)
    assert (table["Asha"].presence, harms(table, "Asha")) == (Presence.OUT, (1,))


def test_ap_01_an_enemy_has_capacity_four_and_speed_six():
    enemy = APRPG.default_sheet(npc=True)
    assert (enemy.capacity, enemy.speed) == (4, 6)


def test_ap_02_the_standard_attacks():
    gear = {item.name: (item.harm, item.range) for item in APRPG.gear}
    expected = {"Sword": (2, "hand"), "Pistol": (1, "close"), "Unarmed": (1, "hand")}
    assert expected.items() <= gear.items()


@pytest.mark.parametrize(
    ("weapon", "furthest", "too_far"),
    [("Sword", "D5", "E5"), ("Pistol", "H5", "I5"), ("Rifle", "M5", "N5")],
)
def test_ap_02_each_range_is_a_maximum(weapon, furthest, too_far):
    table = field(attacks=[weapon])
    table.begin()
    for square, in_range in [("D5", True), (furthest, True), (too_far, False)]:
        table.set("Goon", "square", square)
        draft = {"action": "attack", "using": weapon}
        assert (table.wait("Asha").fill(draft).result.before == ()) is in_range


def test_ap_02_anyone_can_attack_unarmed():
    table = duel(attacks=[])
    attack(table, 7)
    assert harms(table) == (1, 2)


@pytest.mark.parametrize(("swift", "furthest", "too_far"), [(2, "S5", "T5"), (-1, "M5", "N5")])
def test_ap_04_with_no_attack_sixteen_squares_or_ten(swift, furthest, too_far):
    table = field(swift=swift, goon_at="A1")
    table.begin()
    with pytest.raises(Refusal, match="no way"):
        table.answer("Asha", action="move", target=too_far)
    table.answer("Asha", action="move", target=furthest)
    assert (table["Asha"].square, up(table)) == (furthest, "Goon")


def test_ap_04_one_move_of_six_plus_swift_comes_with_an_attack():
    table = field(swift=1, goon_at="L5")
    table.begin()
    with pytest.raises(Refusal, match="Nobody is within reach"):
        table.answer("Asha", action="attack")
    table.set("Goon", "square", "K9")
    attack(table, 7)
    assert (table["Asha"].square[0], harms(table)) == ("J", (2, 2))


def test_ap_04_the_move_may_follow_the_attack():
    table = field()
    table.begin()
    table.answer("Asha", action="attack", move="after", to="A3")
    assert table["Asha"].square == "C5"
    table.roll("Asha", 3, 4)
    assert (table["Asha"].square, harms(table)) == ("A3", (2, 2))


def test_ap_04_moving_first_offers_only_squares_that_reach():
    table = field(goon_at="J5")
    table.begin()
    assert set(table.offered("Asha", action="attack", move="before")) == {"I4", "I5", "I6"}
    with pytest.raises(Refusal, match="move first"):
        table.answer("Asha", action="attack", move="after")


@pytest.mark.parametrize(("total", "expected"), [(6, (0, 2)), (7, (2, 2)), (9, (2, 2))])
def test_ap_05_a_failure_and_a_mixed_success(total, expected):
    table = duel()
    attack(table, total)
    assert (harms(table), up(table)) == (expected, "Goon")
    assert table.fight.untold[-1].success is (total > 6)


def test_ap_05_ten_harms_only_the_enemy_and_earns_a_free_option():
    table = duel()
    attack(table, 10)
    table.answer("Asha", free="advantage")
    assert (harms(table), table["Asha"].status.carried) == ((2, 0), 1)
    assert table["Goon"].last_hit_by == table["Asha"].id


def test_ap_05_a_felled_enemy_still_deals_its_harm():
    table = duel(goon={"capacity": 2})
    attack(table, 8)
    assert (table["Goon"].presence, harms(table, "Asha")) == (Presence.OUT, (2,))


def test_ap_05_any_skill_can_be_used_and_the_gm_can_overrule_it():
    table = duel(strong=-1, skills={"Clever": 2})
    attack(table, 6, skill="Clever")
    assert (table.rolls[0].total, harms(table)) == (8, (2, 2))
    table.amend(skill="Strong")
    assert ([die.face for die in table.rolls[0].dice], table.rolls[0].total) == ([3, 3], 5)
    assert (harms(table), up(table)) == ((0, 2), "Goon")


def test_an_enemys_effect_counts_against_those_who_roll_against_it():
    table = duel()
    table.do(AddEffect(by=GM, who="Goon", effect=Effect(name="Dazed", modifier=-2)))
    table.do(AddEffect(by=GM, who="Asha", effect=Effect(name="Winded", modifier=-1)))
    attack(table, 6)
    assert table.rolls[0].total == 7


@pytest.mark.parametrize(
    ("retaliation", "square", "taken"),
    [("in-range", "D5", 3), ("in-range", "H5", 1), ("in-range", "I5", 0), ("always", "I5", 3)],
)
def test_ap_06_the_most_harmful_attack_that_reaches(retaliation, square, taken):
    goon, options = {"attacks": ["Pistol", "Maul"]}, {"retaliation": retaliation}
    table = field(attacks=["Rifle"], goon_at=square, goon=goon, options=options)
    table.begin()
    attack(table, 7)
    assert harms(table) == (2, taken)


def test_ap_13_walls_block_movement_and_range():
    table = field(attacks=["Rifle"], goon_at="F5", walls="E1-E9")
    table.begin()
    assert "Attack" not in table.offered("Asha")
    with pytest.raises(Refusal, match="no way"):
        table.answer("Asha", action="move", target="G5")


def test_ap_13_an_unseen_obstacle_stops_the_move_and_so_the_attack():
    table = field(goon_at="H5", walls="A4-V4, A6-V6")
    table.npc("Lurker", square="E5", hidden=True)
    table.begin()
    table.answer("Asha", action="attack")
    assert (table["Asha"].square, up(table)) == ("D5", "Goon")
    assert "no target in reach" in table.told
    assert "Lurker" not in table.told


def test_ap_13_without_a_map_only_the_gm_puts_anyone_out_of_reach():
    table = duel(attacks=["Sword", "Pistol"])
    table.set("Goon", "distance", "out of reach")
    assert "Attack" not in table.offered("Asha")
    table.set("Goon", "distance", "close")
    with pytest.raises(Refusal, match="Sword cannot reach"):
        table.answer("Asha", action="attack", using="Sword")
    attack(table, 7)
    assert harms(table) == (1, 0)


def test_ap_13_without_a_map_movement_is_narrated():
    table = duel()
    table.answer("Asha", action="move", prose="She takes the stairs.")
    assert up(table) == "Goon"


def test_ap_14_a_player_who_is_attacked_supplies_the_exchange():
    table = duel()
    table.join("Bram", attacks=["Maul"])
    attack(table, 7, target="Bram")
    assert harms(table, "Bram", "Asha") == (2, 3)


def test_ap_14_of_several_targets_only_the_first_retaliates():
    table = duel(attacks=["Firebomb"])
    table.npc("Ogre", attacks=["Maul"])
    table.npc("Rat")
    attack(table, 7, target="Ogre", also="Goon,Rat")
    assert harms(table, "Ogre", "Goon", "Rat", "Asha") == (1, 1, 1, 3)


def test_ap_14_typed_targets_get_an_attack_and_a_square_that_reach_them_all():
    table = field(attacks=["Sword", "Firebomb"])
    table.npc("Rat", square="K5")
    table.npc("Crow", square="N5")
    table.begin()
    with pytest.raises(Refusal, match="Sword hits at most 1 target"):
        table.answer("Asha", action="attack", target="Goon, Rat", using="Sword")
    attack(table, 7, target="Rat, Goon")
    # Column F is the first within 5 squares of the Rat, whose Sword cannot answer from there.
    assert table["Asha"].square[0] == "F"
    assert harms(table, "Rat", "Goon", "Crow", "Asha") == (1, 1, 0, 0)


def test_ap_14_targets_too_far_apart_are_refused_together():
    table = field(goon_at="A5", attacks=["Firebomb"])
    table.npc("Rat", square="M5")
    table.begin()
    with pytest.raises(Refusal, match=r"Firebomb cannot reach .*Goon.* and .*Rat"):
        table.answer("Asha", action="attack", target="Goon, Rat")


def test_the_gm_can_allow_several_targets_and_one_may_leave_before_the_roll():
    table = duel()
    table.npc("Ogre", attacks=["Maul"])
    with pytest.raises(Refusal, match="takes no also"):
        table.answer("Asha", action="attack", target="Ogre", also="Goon")
    table.set("Asha", "max targets", 2)
    table.answer("Asha", action="attack", target="Ogre", also="Goon")
    table.do(Remove(by=GM, who="Ogre"))
    table.roll("Asha", 3, 4)
    assert harms(table) == (2, 2)


@pytest.mark.parametrize(
    ("faces", "expected"), [((3, 3), (0, 1)), ((3, 4), (3, 1)), ((5, 5), (3, 0))]
)
def test_ap_14_something_else_is_read_in_the_same_bands(faces, expected):
    table = duel(skills={"Clever": 1})
    table.answer("Asha", action="other", target="Goon", prose="She cuts the chandelier loose.")
    table.answer("Asha", kind="ruling", difficulty=-1, result="damage", harm=3, cost=1)
    table.roll("Asha", *faces)
    assert (harms(table), up(table)) == (expected, "Goon")


def test_the_gm_amends_the_difficulty_of_something_else():
    table = duel()
    table.answer("Asha", action="other", target="Goon", prose="She kicks the table over.")
    table.answer("Asha", kind="ruling", result="damage", harm=1)
    table.roll("Asha", 3, 3)
    table.amend(difficulty=1)
    assert harms(table) == (1, 0)


def test_ap_01_the_gm_never_rolls_even_for_something_else():
    table = duel()
    table.answer("Asha", action="wait")
    table.answer("Goon", action="other", target="Asha", prose="It throws sand.")
    table.answer("Goon", kind="ruling", result="effect", effect="Blinded", modifier=-1)
    assert ([effect.name for effect in table["Asha"].effects], up(table)) == (["Blinded"], "Asha")


def test_only_harm_lasts_and_a_rest_clears_it():
    table = duel()
    for name, value in [("harm", 5), ("carried", 2), ("distance", "far")]:
        table.set("Asha", name, value)
    lasting = APRPG.lasting(table["Asha"])
    assert lasting == APRPG.status(harm=5)
    assert APRPG.rested(table["Asha"].sheet, lasting).harm == 0


def test_an_evasion_keeps_its_own_dice_when_the_strike_before_it_drops_out():
    table = duel(goon={"capacity": 2})
    table.npc("Thug")
    for name in ("Goon", "Thug"):
        table.set(name, "mark", "Asha")
    table.automation("Asha").orders = APRPG.sensible_orders()
    table.answer("Asha", action="attack", target="Goon")
    table.roll("Asha", 3, 3, 1, 1, 4, 4)
    table.amend(index=0, difficulty=1)
    assert not table["Goon"].fighting
    assert [die.face for die in table.rolls[-1].dice] == [4, 4]
