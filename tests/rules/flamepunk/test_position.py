import pytest

from rules.core import Presence, Refusal
from rules.core.commands import Hide, Leave
from tests.rules.flamepunk.fights import duel
from tests.support.rules_harness import GM

ARCHER = {"weapons": "Crossbow"}


@pytest.mark.parametrize(
    ("band", "sheet", "using"),
    [("melee", {}, "unarmed"), ("short", {}, "Improvised throw"), ("long", ARCHER, "Crossbow")],
)
def test_fp_14_the_weapon_that_reaches_is_chosen(band, sheet, using):
    table = duel(sheet, start_range=band)
    table.answer("Jax", action="attack", amount=1)
    assert using in table.told


@pytest.mark.parametrize(
    ("band", "sheet"),
    [("short", {"weapons": "Firemaul, Shield"}), ("medium", {}), ("distant", ARCHER)],
)
def test_fp_14_nothing_attacks_past_its_reach(band, sheet):
    table = duel(sheet, start_range=band)
    assert "Attack" not in table.offered("Jax")
    with pytest.raises(Refusal, match=f"Thug.* is at {band.capitalize()} range"):
        table.attack(6)


@pytest.mark.parametrize(("options", "damage"), [({}, 1), ({"long_range_defence": 0}, 9)])
def test_fp_14_an_unaimed_long_shot_loses_dice(options, damage):
    table = duel(ARCHER, start_range="long", **options)
    table.attack(1, 1, 1)
    assert table.damage() == damage


def test_fp_14_an_aimed_long_shot_loses_none():
    table = duel(ARCHER, start_range="long")
    table.answer("Jax", action="aim")
    table.attack(1, 1, 1)
    table.answer("Jax", action="keep")
    assert table.damage() == 9


def test_fp_14_with_ranges_off_everyone_is_in_reach_and_a_move_is_only_a_roll():
    table = duel(start_range="distant", ranges="off")
    table.attack(6)
    table.move(5)
    assert (table.damage(), table.fight.untold[-1].success) == (1, True)


def test_fp_14_the_one_who_runs_leaves_when_gone_from_every_opponent():
    table = duel(start_range="distant", thug_pool=4)
    table.set("Jax", "pool", 1)
    table.move(6, by="Thug", target="withdraw")
    assert (table["Thug"].presence, table["Jax"].fighting) == (Presence.FLED, True)
    table.do(Leave(by=GM, who="Thug", how=Presence.FIGHTING))
    assert table.range() == "Distant"


def test_fp_15_a_success_shifts_one_band_for_one_pair_and_a_failure_none():
    table = duel(start_range="medium")
    table.npc("Ogre", focus=1)
    table.move(4, target="Thug", using="toward")
    assert table.range() == "Medium"
    table.move(6, 6, target="Thug", using="toward")
    assert (table.range(), table.range("Jax", "Ogre")) == ("Short", "Medium")
    table.move(5, target="withdraw")
    assert (table.range(), table.range("Jax", "Ogre")) == ("Medium", "Long")
    table.set("Ogre", "range to Jax", "melee")
    assert table.range("Jax", "Ogre") == "Melee"


@pytest.mark.parametrize(("level", "least"), [("proficient", 4), ("expert", 3), ("master", 1)])
def test_fp_15_athletics_widens_the_hit_target(level, least):
    table = duel({"athletics": level})
    table.move(1, 2, 3, 4, 5, 6, target="Thug")
    assert [die.face for die in table.rolls[0].dice if die.strong] == list(range(least, 7))


def test_fp_15_terrain_removes_the_worst_dice_for_the_roller_and_can_be_amended():
    table = duel(terrain_defence=2)
    table.set("Jax", "cover", "cover")
    table.move(1, 1, 5, 6, target="Thug")
    assert (table.range(), table["Jax"].status.cover) == ("Melee", "cover")
    table.amend(difficulty=1)
    assert (table.range(), table["Jax"].status.cover) == ("Short", "none")


def test_fp_11_armour_costs_unrolled_dice_on_a_move():
    table = duel({"armour": "Steelplate"})
    table.move(6, 1, target="Thug")
    assert table.pool("Jax") == 2
    with pytest.raises(Refusal, match="takes 3 dice"):
        table.move(6, target="Thug")


def aiming(**duel_as):
    table = duel(**duel_as)
    table.answer("Jax", action="aim")
    return table


def test_fp_16_an_aim_costs_three_outlasts_the_round_and_rerolls_once():
    table = aiming()
    assert table.pool("Jax") == 3
    table.answer("Jax", action="set-aside", amount=3)
    table.set("Thug", "pool", 0)
    table.attack(5, 6, 6)
    table.answer("Jax", action="pick", using="6, 6", dice=[1, 2])
    assert (table.damage(), table.up, table["Jax"].status.aim) == (1, ["Jax"], None)


def test_fp_16_an_aim_is_no_use_against_anyone_else():
    table = aiming()
    table.npc("Ogre", focus=1)
    table.attack(1, target="Ogre")
    assert (table.up, table["Jax"].status.aim) == (["Jax"], None)


@pytest.mark.parametrize(("defence", "kept"), [("take", True), ("dodge", False)])
def test_fp_16_a_dodge_ends_an_aim(defence, kept):
    table = aiming(thug_pool=4)
    table.attack(6, by="Thug", target="Jax")
    table.answer("Jax", action=defence)
    assert (table["Jax"].status.aim is not None) == kept


@pytest.mark.parametrize("edit", [("Thug", "cover", "total cover"), ("Jax", "blinded", "yes")])
def test_fp_16_losing_sight_ends_an_aim(edit):
    table = aiming()
    table.set(*edit)
    assert table["Jax"].status.aim is None
    assert "Aim" not in table.offered("Jax")


def test_a_hidden_target_leaves_no_aim_or_range_in_view():
    table = aiming()
    table.set("Jax", "range to Thug", "short")
    table.do(Hide(by=GM, who="Thug"))
    assert (table.view[1].status.aim, table.view.state.ranges) == (None, {})


@pytest.mark.parametrize(
    ("typed", "band"),
    [
        ("toward thug", "Melee"),
        ("to Thug", "Melee"),
        ("away from thug", "Medium"),
        ("away", "Medium"),
    ],
)
def test_fp_15_the_way_can_be_typed_with_the_target(typed, band):
    table = duel(start_range="short")
    draft = {"action": "move", "target": typed, "amount": "1"}
    table.answer("Jax", table.wait("Jax").fill(draft).draft)
    table.roll("Jax", 5)
    assert table.range() == band


def test_fp_15_a_typed_way_is_held_to_the_same_limits():
    with pytest.raises(Refusal, match="at Melee range already"):
        duel().move(5, target="toward Thug")


@pytest.mark.parametrize(("face", "band"), [(5, "Short"), (1, "Melee")])
def test_a_move_relative_to_someone_hidden_does_not_give_them_away(face, band):
    table = duel(thug_pool=4)
    table.npc("Lurker", hidden=True)
    table.set("Lurker", "pool", 0)
    table.set("Jax", "pool", 1)
    table.answer("Thug", action="move", target="Lurker", using="away", amount=1)
    told = table.told
    table.roll("Thug", face)
    assert table.range("Thug", "Lurker") == band
    assert "Thug tries to change position" in told
    assert not any(word in told + table.told for word in ("Lurker", "unseen"))
