"""Damage, defence, stuns, wounds and weapons."""

import pytest

from rules.core import Refusal
from rules.runic_flux.sheet import Status, Weapon
from tests.rules.runic_flux.fights import GAME, HARMLESS, attack, fight, modifiers, sit_out, totals

EASY = {"difficulty": 1}
STATS = {"strength": 7, "agility": 5, "vitality": 9, "skills": []}


def wound(table, who, target, levels):
    """A hit with a default sword, by a margin of five for each level."""
    dice = {1: (2, 2, 2), 2: (4, 4, 3), 3: (6, 5, 5)}[levels]
    attack(table, who, target, 5, 5, *dice, 1)


@pytest.mark.parametrize(
    ("using", "to_hit", "dice", "stat"),
    [
        ("Standard Sword", 1, 3, 7),
        ("Small Axe", 1, 3, 7),
        ("Mace", 1, 3, 7),
        ("Quarterstaff", 1, 2, 7),
        ("Claymore", 1, 4, 7),
        ("Battleaxe", 1, 4, 7),
        ("Naginata", 1, 3, 7),
        ("Air Rifle", 1, 2, 5),
        ("Handgun", 1, 4, 5),
        ("Leather Whip", 1, 1, 5),
        ("Throwing Blades", 2, 1, 5),
        ("Nunchaku", 1, 2, 7),
        ("Unarmed", 1, 1, 7),
    ],
)
def test_rf_12_rf_19_each_weapon_has_its_dice_and_its_stat(using, to_hit, dice, stat):
    weapons = [] if using == "Unarmed" else [using]
    table = fight("Ann", "Orc", options=EASY, Ann=STATS | {"weapons": weapons})
    attack(table, "Ann", "Orc", *[2] * to_hit, *[3] * dice, 5, using=using)
    assert totals(table)[1] == 3 * dice + stat


def test_rf_19_the_standard_weapons_use_their_skills():
    skills = {}
    for weapon in (item for item in GAME.gear if isinstance(item, Weapon)):
        skills.setdefault((weapon.skill, weapon.other_skill), []).append(weapon.name)
    assert skills == {
        ("Regular Melee", None): ["Standard Sword", "Small Axe", "Mace"],
        ("Regular Melee", "Martial Arts"): ["Quarterstaff"],
        ("Heavy Melee", None): ["Claymore", "Battleaxe"],
        ("Heavy Melee", "Martial Arts"): ["Naginata"],
        ("Aim", None): ["Air Rifle", "Handgun"],
        ("Throw", None): ["Leather Whip", "Throwing Blades"],
        ("Martial Arts", None): ["Nunchaku"],
    }


@pytest.mark.parametrize(
    ("gear", "dice", "damage"),
    [
        ({"spells": [{"name": "Zap", "level": 3}]}, (2, 2, 2, 2, 3, 3, 3), {"Vitality": 9}),
        (
            {"weapons": [{"name": "Zap", "kind": "device", "skill": "Rays"}]},
            (5, 3, 3),
            {"Agility": 5, "Multiple actions": -3},
        ),
        (
            {"weapons": [{"name": "Zap", "skill": "Throw", "damage stat": "Strength"}]},
            (5, 3, 3),
            {"Strength": 7},
        ),
        (
            {"weapons": [{"name": "Zap", "damage stat": "Technical"}]},
            (5, 3, 3),
            {"Technical": 4, "Multiple actions": -3},
        ),
    ],
)
def test_rf_12_rf_13_some_damage_stats_take_the_action_penalty_and_no_other(gear, dice, damage):
    table = fight("Ann", "Orc", options=EASY, Ann=STATS | gear)
    table.set("Ann", "stuns", 1)
    attack(table, "Ann", "Orc", *dice, 5, using="Zap", amount=2)
    assert modifiers(table.rolls[1]) == damage


def test_rf_12_wild_damage_adds_the_wild_die():
    table = fight("Ann", "Orc", options={"wild_damage": True})
    attack(table, "Ann", "Orc", 3, 3, 1, 1, 1, 6, 2, 5)
    assert totals(table)[1] == 3 + 8 + 4


@pytest.mark.parametrize(
    ("bonus", "roll", "great"),
    [(2, (5, 5), True), (2, (5, 4), False), (2, (1, 6, 1), True), (0, (5, 5), True)],
    ids=["by 10", "by 9", "critical", "no bonus"],
)
def test_rf_14_a_great_hit_is_marked_and_earns_the_gms_dice(bonus, roll, great):
    table = fight("Ann", "Orc", options={"difficulty": 4, "great_hit_dice": bonus})
    attack(table, "Ann", "Orc", *roll, *[1] * bonus * great, *HARMLESS)
    assert ("great hit" in table.told) is great
    assert totals(table)[1] == 7 + bonus * great


@pytest.mark.parametrize(
    ("using", "dice", "defence"),
    [("Standard Sword", (1, 1, 1, 3), 4 + 8 + 3 + 1 + 2), ("Ice", (1, 5), 4 + 8 + 5)],
)
def test_rf_15_defence_counts_only_armour_that_works_and_ignores_wounds(using, dice, defence):
    orc = {"armour": ["Plate", "Padded Coat", "Warding Charm"]}
    table = fight("Ann", "Orc", Ann={"spells": ["Ice"]}, Orc=orc)
    table.set("Orc", "damage level", 2)
    table.set("Orc", "stuns", 1)
    attack(table, "Ann", "Orc", 3, 3, *dice, 6, 2, using=using)
    assert totals(table)[2] == defence
    sit_out(table, "Orc", dice=[5, 2])
    assert totals(table) == [9, 6]


@pytest.mark.parametrize(
    ("margin", "face", "strength", "wild", "stuns", "level"),
    [
        (-1, 1, 9, 5, 0, 0),
        (0, 1, 9, 4, 0, 0),
        (1, 1, 9, 3, 1, 0),
        (4, 1, 4, 5, 1, 0),
        (5, 1, 4, 4, 0, 1),
        (9, 1, 1, 3, 0, 1),
        (10, 1, 1, 2, 0, 2),
        (23, 5, 1, 1, 0, 4),
    ],
)
def test_rf_16_margins(margin, face, strength, wild, stuns, level):
    table = fight("Ann", "Orc", Ann={"strength": 10}, Orc={"strength": strength})
    attack(table, "Ann", "Orc", 3, 3, face, face, face, wild)
    assert totals(table)[1] - totals(table)[2] == margin
    assert (table["Orc"].status.stuns, table["Orc"].status.damage_level) == (stuns, level)


def test_rf_17_each_stun_lasts_until_the_round_after_it_ends():
    table = fight("Ann", "Orc", options={"initiative": "once"})
    for stuns in (1, 2):
        attack(table, "Ann", "Orc", 5, 5, 1, 1, 1, 1)
        attack(table, "Orc", "Ann", 2, 2)
        assert totals(table) == [8 - 3 * stuns]
    attack(table, "Ann", "Orc", 1, 2, 5, 5, react="evade")
    assert totals(table) == [7, 14 - 3]
    sit_out(table, "Orc", "Ann")
    attack(table, "Orc", "Ann", 2, 2)
    assert totals(table) == [8]


@pytest.mark.parametrize(("levels", "penalty"), [(1, 0), (2, -3), (3, -6)])
def test_rf_18_any_first_wound_knocks_over_and_the_prone_still_act(levels, penalty):
    table = fight("Ann", "Orc", "Bo")
    wound(table, "Ann", "Orc", levels)
    assert table["Orc"].status.prone
    attack(table, "Orc", "Ann", 2, 2)
    assert totals(table) == [8 + penalty]


def test_rf_18_standing_takes_a_round_and_the_level_stays():
    table = fight("Ann", "Orc", options={"initiative": "once"})
    wound(table, "Ann", "Orc", 1)
    table.answer("Orc", action="stand")
    assert table.fight.round == 2
    wound(table, "Ann", "Orc", 1)
    assert (table["Orc"].status.damage_level, table["Orc"].status.prone) == (2, False)
    sit_out(table, "Orc")
    wound(table, "Ann", "Orc", 1)
    assert table["Orc"].status.prone
    with pytest.raises(Refusal, match="too badly hurt to stand"):
        table.answer("Orc", action="stand")


@pytest.mark.parametrize(("own", "total"), [("none", 6), ("=-5", 3)])
def test_rf_18_the_gm_sets_the_penalty_for_being_knocked_over(own, total):
    table = fight("Ann", "Orc", "Bo", options={"prone_penalty": -2})
    table.set("Orc", "prone penalty", own)
    wound(table, "Ann", "Orc", 1)
    attack(table, "Orc", "Ann", 2, 2)
    assert totals(table) == [total]


@pytest.mark.parametrize(
    ("victim", "expendable", "fate"),
    [("Orc", True, "dead"), ("Orc", False, "dying"), ("Bo", True, "dying")],
)
def test_rf_16_rf_18_levels_add_up_to_a_fatal_wound(victim, expendable, fate):
    table = fight("Ann", "Orc", "Bo", **{victim: {"expendable": expendable}})
    table.set(victim, "damage level", 2)
    wound(table, "Ann", victim, 3)
    who = table[victim]
    assert (who.status.damage_level, who.fighting, who.fate) == (4, False, fate)


@pytest.mark.parametrize(("level", "kept"), [(1, 0), (2, 2), (3, 3), (4, 4)])
def test_rf_18_levels_from_2_outlast_the_fight_and_a_rest(level, kept):
    who = fight("Ann", "Orc")["Ann"]
    who.status = Status(damage_level=level, stuns=2, prone=True)
    lasting = GAME.lasting(who)
    assert lasting == GAME.rested(who.sheet, lasting) == Status(damage_level=kept, prone=kept > 2)


@pytest.mark.parametrize(
    ("weapon", "strength", "options", "total"),
    [
        ("Claymore", 5, {}, 3),
        ("Claymore", 6, {}, 6),
        ("Battleaxe", 5, {"weak_penalty": -5}, 1),
        ("Naginata", 3, {}, 3),
        ("Naginata", 4, {}, 6),
    ],
)
def test_rf_19_a_weapon_can_be_too_heavy(weapon, strength, options, total):
    table = fight("Ann", "Orc", options=options, Ann={"strength": strength, "weapons": [weapon]})
    attack(table, "Ann", "Orc", 2)
    assert totals(table) == [total]


@pytest.mark.parametrize(("weapon", "dice"), [("Mace", 3), ("Air Rifle", 2)])
def test_rf_19_a_quarterstaff_uses_the_better_skill_and_blocks_melee_well(weapon, dice):
    ann = {"weapons": ["Quarterstaff"], "skills": [{"name": "Martial Arts", "level": 2}]}
    table = fight("Orc", "Ann", Ann=ann, Orc={"weapons": [weapon], "skills": []})
    attack(table, "Orc", "Ann", 2, *[3] * dice, 2, react="Block with Quarterstaff")
    assert totals(table) == [6, 3 * dice + 6]


@pytest.mark.parametrize(
    ("weapon", "dice", "jammed"),
    [
        ("Handgun", (2, 1), ["Handgun"]),
        ("Handgun", (1, 2), []),
        ("Handgun", (5, 1, 1, *HARMLESS), []),
        ("Air Rifle", (2, 1), []),
    ],
)
def test_rf_19_only_a_handguns_miss_on_a_wild_1_jams_it(weapon, dice, jammed):
    table = fight("Ann", "Orc", Ann={"weapons": [weapon], "skills": ["Aim"]})
    attack(table, "Ann", "Orc", *dice)
    assert table["Ann"].status.jammed == jammed


def test_rf_19_a_jam_loses_the_next_shot_and_takes_an_action_to_clear():
    table = fight("Ann", "Orc", Ann={"weapons": ["Handgun"]})
    attack(table, "Ann", "Orc", 1, amount=2)
    assert "Ann loses an action. The Handgun is jammed." in table.told
    sit_out(table, "Orc", dice=[5, 1])
    with pytest.raises(Refusal, match="Handgun is jammed"):
        table.answer("Ann", action="attack", using="Handgun")
    table.answer("Ann", {"action": "ready", "2.action": "attack", "2.using": "Handgun"})
    table.roll("Ann")
    table.answer("Orc", action="none", dice=[5])
    assert totals(table) == [5 + 4 - 3]


def test_amending_a_round_s_last_result_keeps_the_next_initiative():
    table = fight("Ann", "Orc")
    sit_out(table, "Ann")
    attack(table, "Orc", "Ann", 4, 2, 2, 2, 2, 1, 5, 1)
    initiative = table.fight.state.initiative
    for bonus in (1, 2):
        table.amend(bonus=bonus)
        assert (table.fight.round, table.fight.state.initiative) == (2, initiative)
