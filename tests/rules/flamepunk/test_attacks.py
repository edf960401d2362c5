import pytest

from rules.core import Effect, Refusal
from rules.core.commands import AddEffect
from rules.flamepunk.mechanics.counting import Check
from tests.rules.flamepunk.fights import duel
from tests.support.rules_harness import GM

ARCHER = {"weapons": "Crossbow"}


@pytest.mark.parametrize(
    ("faces", "hits", "magnitude", "level"),
    [((1, 1, 1, 1, 5, 6), 2, 4, 8), ((1, 2, 3, 4, 5, 6), 2, 1, 2), ((1, 3, 3, 4), 0, 2, 8)],
)
def test_fp_05_worked_levels(faces, hits, magnitude, level):
    tally = Check((5, 6)).tally(faces)
    assert (tally.hits, tally.magnitude, tally.level) == (hits, magnitude, level)


def test_fp_05_a_failure_level_is_shown_where_the_gm_judges_by_it():
    table = duel()
    table.answer("Jax", action="other", amount=4, prose="Jax leaps.")
    table.answer("Jax", kind="ruling", result="nothing")
    table.roll("Jax", 1, 3, 3, 4)
    assert "failure level 8" in table.told


def test_fp_05_a_miss_costs_only_the_dice():
    table = duel()
    table.attack(1, 3, 3, 4)
    assert "no hits\nJax misses" in table.told
    assert (table.damage(), table.damage("Jax"), table.pool("Jax")) == (0, 0, 2)


def test_fp_06_pyros_then_reroll_then_cover_then_defence():
    table = duel({**ARCHER, "focus": 8, "burners_fortune": "proficient"}, thug_pool=1)
    table.set("Thug", "cover", "cover")
    table.answer("Jax", action="aim")
    table.attack(2, 3, 5, 6)
    table.answer("Jax", action="burn", using="3 to 2")
    table.answer("Jax", action="pick", using="5, 6", dice=[1, 2])
    table.answer("Thug", action="dodge")
    # 1 2 2 2, less the 1 for cover and a 2 for the dodge.
    assert table.damage() == 2 * 2


def test_fp_07_the_worked_punch():
    table = duel(thug_pool=4)
    table.attack(3, 3, 5, 6)
    table.answer("Thug", action="dodge", using="6")
    assert (table.damage(), table.pool("Thug")) == (2, 3)


def test_fp_07_removing_a_miss_can_be_best_and_is_offered_first():
    table = duel({"close_combat": "proficient"}, thug_pool=4)
    table.attack(2, 2, 4, 5, 6)
    assert table.shortcuts("Thug") == ["Dodge: 3 damage, costs 1 die", "Take it: 6 damage"]
    removals = table.wait("Thug").fill({"action": "dodge"}).entries[-1].field.options
    assert [(option.label, option.detail) for option in removals] == [
        ("a 2", "You take 3 damage."),
        *((f"a {face}", "You take 4 damage.") for face in "654"),
    ]
    table.answer("Thug", action="dodge")
    assert table.damage() == 3


@pytest.mark.parametrize(("die", "damage"), [("6", 4), ("4", 9), ("2", 9)])
def test_fp_07_a_dodges_review_follows_the_die_chosen(die, damage):
    table = duel(thug_pool=4)
    table.attack(2, 2, 4, 6, 6, 6)
    review = table.wait("Thug").fill({"action": "dodge", "using": die})
    assert review.review == f"You remove a {die}, and take {damage} damage. It costs 1 die."
    assert [entry.shown for entry in review.entries] == ["Dodge", f"a {die}"]
    table.answer("Thug", action="dodge", using=die)
    assert table.damage() == damage


def test_fp_08_a_parry_that_saves_nothing_gets_no_button():
    table = duel(
        thug={"close_combat": "proficient"}, jax={"hit_targets": {"unarmed": "1-2"}}, thug_pool=4
    )
    table.attack(1, 4, 4, 6)
    assert table.shortcuts("Thug") == ["Dodge: no hit, costs 1 die", "Take it: 2 damage"]
    assert "Parry" in table.offered("Thug")


def test_fp_07_of_equal_damage_the_fewest_sixes_is_best():
    table = duel({"weapons": "Excruciator Whip"}, thug_pool=4)
    table.attack(5, 6)
    table.answer("Thug", action="dodge")
    assert (table.damage(), table.pool("Thug")) == (1, 3)


@pytest.mark.parametrize(
    ("thug", "damage"),
    [
        ({"close_combat": "proficient"}, 3 * 3),
        ({"close_combat": "expert"}, 3 * 3),
        ({"close_combat": "proficient", "weapons": "Shield"}, 3 * 1),
        ({"close_combat": "expert", "weapons": "Shield"}, 2 * 1),
    ],
)
def test_fp_08_a_parry_removes_fours_only_with_a_shield(thug, damage):
    table = duel({"close_combat": "proficient"}, thug, thug_pool=4)
    table.attack(4, 4, 4, 5, 6)
    table.answer("Thug", action="parry")
    assert (table.damage(), table.pool("Thug")) == (damage, 3)


@pytest.mark.parametrize(("level", "damage"), [("proficient", 2), ("expert", 1)])
def test_fp_08_a_parry_removes_two_dice_or_an_experts_three(level, damage):
    table = duel(thug={"close_combat": level}, thug_pool=4)
    table.attack(5, 5, 6, 6)
    table.answer("Thug", action="parry")
    assert table.damage() == damage


def test_fp_08_the_untrained_cannot_parry():
    table = duel(thug_pool=4)
    table.attack(5, 6)
    with pytest.raises(Refusal, match="needs Close Combat"):
        table.answer("Thug", action="parry")


@pytest.mark.parametrize(("pool", "damage"), [(4, 2 * (2 - 1)), (0, 3 * (3 - 1))])
def test_fp_09_one_reflex_at_most_none_without_dice_and_armour_always(pool, damage):
    table = duel(thug={"armour": "Stalkleather"}, thug_pool=pool)
    table.attack(6, 6, 6)
    if pool:
        table.answer("Thug", action="dodge")
    assert table.damage() == damage
    assert ("Thug", "react") not in table.waiting


@pytest.mark.parametrize("faces", [(1, 2, 2), (6,)])
def test_nobody_is_asked_to_defend_against_what_cannot_hurt(faces):
    table = duel(thug={"armour": "Steelplate"}, thug_pool=2)
    table.attack(*faces)
    assert (table.up, table.pool("Thug")) == (["Jax"], 2)


def test_fp_10_the_worked_blow_and_a_hit_for_nothing():
    table = duel({"weapons": "Plain blade, Firemaul"}, {"armour": "Stonecarve"})
    table.attack(5, using="Plain blade", stunt="none")
    assert (table.damage(), table.fight.untold[-1].success) == (0, True)
    table = duel({"weapons": [{"name": "Club", "bonus": 3}]}, {"armour": "Steelplate"})
    table.attack(5)
    assert table.damage() == 2


@pytest.mark.parametrize(
    ("armour", "stops"),
    [("Stalkleather", (1, 0, 0)), ("Steelplate", (2, 1, 0)), ("Stonecarve", (3, 3, 3))],
)
def test_fp_11_armour_by_type_of_damage(armour, stops):
    for kind, stopped in zip(("physical", "fire and physical", "fire"), stops, strict=True):
        weapon = {"name": "Brand", "bonus": 4, "damage type": kind}
        table = duel({"weapons": [weapon]}, {"armour": armour})
        table.attack(6)
        assert table.damage() == 1 + 4 - stopped


@pytest.mark.parametrize(
    ("sheet", "hits"),
    [
        ({}, [5, 6]),
        ({"close_combat": "master", "weapons": "Plain blade"}, [4, 5, 6]),
        ({**ARCHER, "close_combat": "proficient"}, [1, 2]),
        ({**ARCHER, "ballistics": "proficient"}, [1, 2, 3]),
        ({"weapons": [{"name": "Flail", "hit target": "3-4"}]}, [3, 4]),
        ({"hit_targets": {"unarmed": "2, 4 or 6"}}, [2, 4, 6]),
    ],
)
def test_fp_12_hit_targets(sheet, hits):
    table = duel(sheet)
    table.attack(1, 2, 3, 4, 5, 6)
    assert [die.face for die in table.rolls[0].dice if die.strong] == hits
    assert table.damage() == len(hits)


@pytest.mark.parametrize("typed", ["7", "6-5", "56", "high"])
def test_a_hit_target_that_names_no_faces_is_refused(typed):
    with pytest.raises(Refusal, match="give the faces that hit"):
        duel().set("Jax", "sheet hit targets melee", typed)


@pytest.mark.parametrize(("level", "bonus"), [("proficient", 0), ("expert", 2), ("master", 4)])
def test_fp_12_ballistics_adds_magnitude_only_when_aimed(level, bonus):
    table = duel({**ARCHER, "ballistics": level})
    table.attack(1)
    table.answer("Jax", action="aim")
    table.attack(1)
    table.answer("Jax", action="keep")
    assert table.damage() == 1 + (1 + bonus)


def test_fp_12_brawlers():
    table = duel({"brawler": "expert"}, {"brawler": "proficient"})
    table.attack(6, 6)
    assert table.damage() == 2 * (2 + 1) - 2
    table = duel({"brawler": "master", "weapons": "Plain blade"}, {"brawler": "proficient"})
    table.attack(6, 6)
    assert table.damage() == 2 * 2
    table.attack(1, using="Unarmed")
    assert table.waiting == [("Jax", "choose")]


@pytest.mark.parametrize(
    ("weapon", "damage", "pool"),
    [("Firemaul", 3 * 5, 4), ("Hellsword", 3 * 5 + 12, 4), ("Excruciator Whip", 3 * 2, 2)],
)
def test_fp_13_weapons(weapon, damage, pool):
    table = duel({"weapons": weapon}, thug_pool=4)
    table.attack(5, 6, 6)
    table.answer("Thug", action="take")
    assert (table.damage(), table.pool("Thug")) == (damage, pool)


@pytest.mark.parametrize(
    ("cover", "thug", "damage"),
    [
        ("none", {}, 3),
        ("cover", {}, 2),
        ("good cover", {}, 1),
        ("cover", {"ballistics": "master"}, 1),
    ],
)
def test_fp_18_cover_removes_low_faces(cover, thug, damage):
    table = duel({**ARCHER, "ballistics": "proficient"}, thug)
    table.set("Thug", "cover", cover)
    table.attack(1, 2, 3)
    assert table.damage() == damage


@pytest.mark.parametrize(("applies", "damage"), [("ranged", 3), ("all", 1)])
def test_fp_18_cover_applies_to_melee_only_by_option(applies, damage):
    table = duel(cover_applies=applies)
    table.set("Thug", "cover", "cover")
    table.attack(1, 1, 1, 6)
    assert table.damage() == damage


def test_fp_18_total_cover_cannot_be_attacked_until_its_owner_attacks():
    table = duel(thug_pool=4)
    table.set("Thug", "cover", "total cover")
    with pytest.raises(Refusal, match="total cover"):
        table.attack(6)
    table.answer("Jax", action="set-aside", amount="all")
    table.attack(1, by="Thug", target="Jax")
    assert table["Thug"].status.cover == "good cover"


@pytest.mark.parametrize(("subdue", "fate"), [("yes", "subdued"), ("no", "killed")])
def test_fp_21_subduing_is_declared_first_and_the_gm_can_change_the_fate(subdue, fate):
    table = duel(thug={"wounds": 4})
    table.attack(6, 6, subdue=subdue)
    assert (table["Thug"].fighting, table["Thug"].fate) == (False, fate)
    table.set("Thug", "fate", "maimed")
    assert table["Thug"].fate == "maimed"


def test_fp_21_some_weapons_cannot_subdue():
    table = duel({"weapons": [{"name": "Cannon", "can subdue": "no"}]})
    with pytest.raises(Refusal, match="Cannon cannot subdue"):
        table.attack(6, subdue="yes")


def test_several_targets_share_one_roll_and_defend_together():
    table = duel({"weapons": [{"name": "Chain", "targets": 2}]}, thug_pool=2)
    table.npc("Ogre")
    table.attack(6, 6, target="Thug, Ogre")
    assert table.waiting == [("Thug", "react"), ("Ogre", "react")]
    table.answer("Ogre", action="take")
    table.answer("Thug", action="dodge")
    assert (table.damage(), table.damage("Ogre"), table.pool("Jax")) == (1, 4, 4)


@pytest.mark.parametrize(("modifier", "faces"), [(1, (6, 6, 6)), (-5, (6,))])
def test_an_effect_changes_the_dice_rolled_but_not_the_dice_paid(modifier, faces):
    table = duel()
    table.do(AddEffect(by=GM, who="Jax", effect=Effect(name="Omen", modifier=modifier)))
    table.answer("Jax", action="attack", amount=2)
    table.roll("Jax", *faces)
    assert (table.damage(), table.pool("Jax")) == (len(faces) ** 2, 4)


def test_amending_the_magnitude_keeps_the_dice_and_the_dodge():
    table = duel(thug_pool=4)
    table.attack(6, 6, 6)
    table.answer("Thug", action="dodge")
    table.amend(magnitude=2)
    assert (table.damage(), table.pool("Thug")) == (2 * (2 + 2), 3)


def test_amending_a_miss_into_a_hit_lets_the_defender_choose():
    table = duel(thug_pool=4)
    table.attack(4, 4)
    table.amend(hit_target="4-6")
    table.answer("Thug", action="dodge")
    assert (table.damage(), table.pool("Thug")) == (1, 3)
