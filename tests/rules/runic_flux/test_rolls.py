"""Skill rolls, difficulties, reactions and the running penalty."""

import pytest

from rules.core import Effect, Refusal
from rules.core.commands import AddEffect
from tests.rules.runic_flux.fights import HARMLESS, attack, fight, modifiers, setup, sit_out, totals
from tests.support.rules_harness import GM

STATS = {"strength": 1, "agility": 2, "perception": 3, "technical": 5, "knowledge": 6}
UNHITTABLE = {"difficulty": 60}


@pytest.mark.parametrize(
    ("gear", "stat"),
    [
        ({"weapons": ["Mace"]}, {"Agility": 2}),
        ({"weapons": ["Nunchaku"]}, {"Agility": 2}),
        ({"weapons": ["Air Rifle"]}, {"Perception": 3}),
        ({"weapons": ["Leather Whip"]}, {"Perception": 3}),
        ({"weapons": [{"name": "Ray", "kind": "device", "skill": "Rays"}]}, {"Technical": 5}),
    ],
)
def test_rf_01_each_skill_is_linked_to_its_stat(gear, stat):
    table = setup("Ann", "Orc", options=UNHITTABLE, Ann=STATS | gear | {"skills": []})
    table.begin([5, 1])
    attack(table, "Ann", "Orc", 2, using=table["Ann"].sheet.weapons[0].name)
    assert modifiers(table.rolls[0]) == stat


def test_rf_01_a_projectile_with_no_skill_named_rolls_aim_and_perception():
    sheet = {"perception": 7, "skills": [{"name": "Aim", "level": 2}]}
    bow = {"weapons": [{"name": "Longbow", "kind": "projectile"}]}
    table = fight("Ann", "Orc", options=UNHITTABLE, Ann=sheet | bow)
    attack(table, "Ann", "Orc", 2, 3, 4, using="Longbow")
    assert totals(table) == [2 + 3 + 4 + 7]


def test_rf_01_a_skill_can_name_its_own_stat():
    skills = [{"name": "Regular Melee", "stat": "Knowledge"}]
    table = fight("Ann", "Orc", options=UNHITTABLE, Ann={"knowledge": 9, "skills": skills})
    attack(table, "Ann", "Orc", 2, 2)
    assert totals(table) == [13]


@pytest.mark.parametrize("sheet", [{"strength": 11}, {"skills": [{"name": "Aim", "level": 5}]}])
def test_rf_01_stats_stop_at_10_and_levels_at_4(sheet):
    with pytest.raises(Refusal, match="can be at most"):
        setup("Ann", Ann=sheet)


@pytest.mark.parametrize(
    ("repeats", "wild", "total", "verdict"),
    [
        (False, [6, 2], 20, "Critical Success"),
        (False, [6, 6], 24, "Critical Success"),
        (True, [6, 6, 6, 3], 33, "Critical Success"),
        (False, [5], 17, ""),
        (False, [1], 13, "the GM may call a botch"),
    ],
)
def test_rf_02_the_wild_die(repeats, wild, total, verdict):
    ann = {"agility": 5, "skills": [{"name": "Regular Melee", "level": 2}]}
    table = fight("Ann", "Orc", options=UNHITTABLE | {"wild_repeats": repeats}, Ann=ann)
    attack(table, "Ann", "Orc", 3, 4, *wild)
    assert (table.rolls[0].total, table.rolls[0].verdict) == (total, verdict)


def test_rf_07_rf_13_two_air_rifle_shots_take_3_from_each_hit_and_each_damage_roll():
    table = fight("Ann", "Orc", Ann={"skills": ["Aim"], "weapons": ["Air Rifle"]})
    attack(table, "Ann", "Orc", 5, 4, 1, 2, 3, amount=2)
    assert totals(table) == [5 + 4 + 4 - 3, 1 + 2 + 4 - 3, 3 + 4]
    table.answer("Orc", action="none", dice=[5, 5, 2, 2, 3])
    assert totals(table) == [5 + 5 + 4 - 3, 2 + 2 + 4 - 3, 3 + 4]


def test_rf_07_different_actions_share_the_penalty():
    table = fight("Ann", "Orc", "Orc B")
    draft = {"action": "attack", "target": "Orc", "amount": "2"}
    draft |= {"2.action": "attack", "2.target": "Orc B"}
    assert (
        table.wait("Ann").fill(draft).review.endswith(", at −6 on each roll for multiple actions.")
    )
    table.answer("Ann", draft)
    table.roll("Ann")
    for target in ("Orc", "Orc", "Orc B"):
        table.answer(target, action="none", dice=[5, 5])
        assert totals(table) == [8]


def test_rf_08_preparing_adds_one_die_to_one_roll_next_round_and_does_not_stack():
    table = fight("Ann", "Orc", options=UNHITTABLE)
    for _ in range(2):
        table.answer("Ann", action="prepare", using="Standard Sword")
        sit_out(table, "Orc", dice=[5, 1])
    attack(table, "Ann", "Orc", 2, 3, 4, amount=2)
    assert totals(table) == [2 + 3 + 4 + 4 - 3]
    table.answer("Orc", action="none", dice=[2, 4])
    assert totals(table) == [2 + 4 + 4 - 3]


def test_rf_08_the_die_is_only_for_that_action_and_that_round():
    table = fight("Ann", "Orc", options=UNHITTABLE)
    table.answer("Ann", action="prepare", using="Standard Sword")
    sit_out(table, "Orc", dice=[5, 1])
    attack(table, "Ann", "Orc", 2, using="Unarmed")
    sit_out(table, "Orc", dice=[5, 1])
    attack(table, "Ann", "Orc", 2, 2)
    assert totals(table) == [8]


def test_rf_08_preparing_takes_the_whole_round():
    with pytest.raises(Refusal, match=r"takes no 2\.action"):
        fight("Ann", "Orc").answer("Ann", {"action": "prepare", "2.action": "attack"})


@pytest.mark.parametrize(
    ("react", "dice", "hit"),
    [
        ("none", (3, 3, *HARMLESS), True),
        ("none", (3, 2), False),
        ("evade", (5, 5, 5, 5), False),
        ("evade", (5, 5, 5, 4, *HARMLESS), True),
        ("evade", (1, 2, 1, 1, *HARMLESS), True),
    ],
    ids=["equals difficulty", "under it", "equals reaction", "beats it", "beats a low reaction"],
)
def test_rf_09_an_attack_faces_the_difficulty_or_the_reaction(react, dice, hit):
    table = fight("Ann", "Orc")
    attack(table, "Ann", "Orc", *dice, react=react)
    assert table.fight.untold[-1].success is hit


def test_rf_09_the_gm_sets_the_difficulty_for_a_target_or_for_one_action():
    table = fight("Ann", "Orc", options={"difficulty": 12})
    table.set("Orc", "difficulty", 15)
    table.set("Ann", "next difficulty", 20)
    attack(table, "Ann", "Orc", 2, 2, amount=2)
    assert "difficulty 20" in table.told
    table.answer("Orc", action="none", dice=[2, 2])
    assert "difficulty 15" in table.told
    attack(table, "Orc", "Ann", 2, 2, 5, 1)
    assert "difficulty 12" in table.told


def test_rf_10_a_spell_then_two_dodges():
    table = fight("Bren", "Orc", "Orc B", "Ann", Bren={"spells": ["Ice"]})
    attack(table, "Bren", "Orc", 1, 2, using="Ice")
    assert modifiers(table.rolls[0]) == {"Knowledge": 4}
    for orc, penalty in (("Orc", -3), ("Orc B", -6)):
        attack(table, orc, "Bren", 1, 2, 5, 5, react="evade")
        assert totals(table) == [7, 14 + penalty]
    sit_out(table, "Ann", dice=[1, 5, 3, 2])
    attack(table, "Orc", "Bren", 1, 2, 5, 5, react="evade")
    assert totals(table) == [7, 14]


def test_rf_10_a_dodge_then_two_throwing_blades():
    table = fight("Orc", "Bren", "Ann", Bren={"weapons": ["Throwing Blades"]})
    attack(table, "Orc", "Bren", 1, 2, 5, 5, react="evade")
    assert totals(table) == [7, 14]
    attack(table, "Bren", "Orc", 5, 5, amount=2)
    assert totals(table) == [14 - 6]
    table.answer("Orc", action="none", dice=[4, 5])
    assert totals(table) == [13 - 6]


def test_rf_10_the_reaction_is_chosen_before_any_die_and_the_best_comes_first():
    skills = [{"name": "Regular Melee", "level": 3}, {"name": "Martial Arts", "level": 2}]
    table = fight("Orc", "Ann", Ann={"skills": skills, "weapons": ["Mace", "Handgun"]})
    table.answer("Orc", action="attack", target="Ann")
    table.roll("Orc")
    assert table.waiting == [("Ann", "react")]
    assert [label for label in table.offered("Ann") if "half" not in label] == [
        "Block with Mace",
        "No reaction",
        "Martial Arts",
        "Evade",
        "Another skill",
    ]
    table.answer("Ann", action="Block with Mace", dice=[1, 2, 3, 3, 3, 2])
    assert totals(table) == [7, 15]


@pytest.mark.parametrize(("ruling", "total"), [("allow", 3 + 2 + 9), ("evade", 3 + 2 + 4)])
def test_rf_10_any_other_skill_needs_the_gms_word(ruling, total):
    table = fight("Orc", "Ann", Ann={"knowledge": 9, "spells": ["Ward"]})
    table.answer("Orc", action="attack", target="Ann")
    table.roll("Orc")
    table.answer("Ann", action="other", using="Ward")
    assert table.waiting == [("Ann", "ruling")]
    table.answer("Ann", action=ruling, dice=[1, 2, 3, 2])
    assert totals(table) == [7, total]


def test_rf_11_a_half_hearted_dodge_then_one_action():
    table = fight("Orc", "Ann", "Orc B", "Bo")
    attack(table, "Orc", "Ann", 1, 2, 5, 5, react="evade-half")
    assert totals(table) == [7, 14 - 6]
    attack(table, "Ann", "Orc", 2, 2)
    assert totals(table) == [8]
    attack(table, "Orc B", "Ann", 1, 1, 6, 5, react="evade-half")
    assert totals(table) == [6, 15 - 6 - 3]


def test_an_effect_changes_skill_rolls_but_not_damage_or_defence():
    table = fight("Ann", "Orc")
    table.do(AddEffect(by=GM, who="everyone", effect=Effect(name="Blessed", modifier=2)))
    attack(table, "Ann", "Orc", 3, 3, 2, 2, *HARMLESS, react="evade")
    assert totals(table) == [12, 10, 7, 9]


def test_several_targets_cost_one_action_and_one_roll_and_react_together():
    table = fight("Ann", "Orc", "Orc B", Ann={"spells": [{"name": "Gale", "targets": 2}]})
    table.answer("Ann", action="attack", using="Gale", target="Orc, Orc B")
    table.roll("Ann")
    assert table.waiting == [("Orc", "react"), ("Orc B", "react")]
    table.answer("Orc B", action="evade")
    table.answer("Orc", action="none", dice=[3, 3, 5, 5, 6, 1])
    assert [untold.success for untold in table.fight.untold] == [True, False]
    assert (table["Ann"].status.actions, table["Orc"].status.damage_level) == (1, 1)


def test_rf_08_a_prepared_skill_serves_the_weapon_that_rolls_it():
    table = fight("Ann", "Orc", options=UNHITTABLE)
    table.answer("Ann", action="prepare", using="Regular Melee")
    sit_out(table, "Orc", dice=[5, 1])
    attack(table, "Ann", "Orc", 2, 3, 4)
    assert totals(table) == [2 + 3 + 4 + 4]
    assert table["Ann"].status.prepared is None


def test_block_means_the_whole_hearted_one():
    table = fight("Ann", "Orc")
    table.answer("Ann", action="attack", target="Orc")
    table.roll("Ann")
    assert not table.wait("Orc").fill({"action": "block"}).result.half_hearted
