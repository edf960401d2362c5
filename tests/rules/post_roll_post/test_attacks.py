import pytest

from rules.core import Effect, Refusal
from rules.core.access.summary import summarise
from rules.core.commands import AddEffect
from rules.core.model.text import plain
from tests.rules.post_roll_post.fights import act, attack, duel
from tests.support.rules_harness import GM

ABLE = {
    "strength": 3,
    "dexterity": 4,
    "intelligence": 5,
    "wisdom": 6,
    "skills": {"Aiming": 10, "Melee": 7},
}


def strike(table, *dice, target="Orc", using=None, **more):
    table.declare("Ana", attack(target, using, **more))
    table.roll("Ana", *dice)
    return plain(table.rolls[0].verdict)


def guarded(*guards, ana=None, orc=None, **options):
    """The Orc has taken these actions, and Ana is up."""
    table = duel(ana, orc, **options)
    table.turn("Ana")
    table.turn("Orc", *guards)
    return table


@pytest.mark.parametrize(
    ("dice", "hit", "wild"),
    [([36], False, False), ([37, 1], True, False), ([76, 1], True, False), ([77, 1], True, True)],
)
def test_pr_05_meeting_a_score_reaches_it(dice, hit, wild):
    table = duel(ABLE)
    strike(table, *dice)
    assert ("Ana hits" in table.told, "a Wild Success" in table.told) == (hit, wild)


def test_pr_05_the_dice_and_scores_are_options():
    table = duel(check_dice="2 D10 + 1", success_score=12, wild_score=18)
    assert strike(table, 10, 7, 1) == "needs 12, or 18 for a Wild Success"
    assert "a Wild Success" in table.told
    assert [die.sides for die in table.rolls[0].dice] == [10, 10]


def test_pr_05_an_effect_adds_to_the_check_and_not_to_damage():
    table = duel()
    table.do(AddEffect(by=GM, who="Ana", effect=Effect(name="Blessed", modifier=10)))
    strike(table, 40, 3)
    assert table.lost("Orc") == 3


def test_pr_06_the_difficulty_is_announced_and_protects_only_npcs():
    table = duel(difficulty=20)
    assert "NPCs have difficulty 20: a roll of 70 hits, and 110 is a Wild Success" in table.told
    assert summarise(table.view).headline[1:] == ["NPCs are 20 harder to hit"]
    table.turn("Ana", attack("Orc"), "attack", dice=[69, 70, 2])
    table.turn("Orc", attack("Ana"), dice=[50, 3])
    assert (table.lost("Orc"), table.lost("Ana")) == (2, 3)


def test_pr_06_an_npcs_own_difficulty_replaces_it_and_stays_public_under_a_veil():
    table = duel(orc={"difficulty": 10}, difficulty=30, npc_numbers="no")
    assert "Orc has a difficulty of their own: 10" in table.told
    assert summarise(table.view).standings[1].facts == ["unhurt", "difficulty 10"]
    strike(table, 60, 1)
    assert "needs 60" in table.told
    assert "hit points" not in table.told


def test_pr_06_a_difficulty_is_a_multiple_of_ten():
    with pytest.raises(Refusal, match="multiple of 10"):
        duel(difficulty=15)


@pytest.mark.parametrize(
    ("kind", "statistic"),
    [
        ("melee", ("Strength", 3)),
        *((kind, ("Dexterity", 4)) for kind in ("gun", "blaster", "bow", "crossbow", "thrown")),
        *((kind, ("Intelligence", 5)) for kind in ("magic", "psi")),
        ("theurgy", ("Wisdom", 6)),
    ],
)
def test_pr_07_each_kind_of_weapon_has_its_statistic(kind, statistic):
    table = duel(ABLE | {"weapons": [{"name": "Thing", "kind": kind, "damage": "2d6+1"}]})
    strike(table, 50, 2, 3)
    assert (table.added, table.lost("Orc")) == ([("Aiming", 10), statistic], 6)


@pytest.mark.parametrize(
    ("choice", "added"), [({}, ("Strength", 9)), ({"statistic": "dexterity"}, ("Dexterity", 4))]
)
def test_pr_07_a_bow_defaults_to_the_higher_statistic(choice, added):
    table = duel(ABLE | {"strength": 9, "weapons": ["Bow"]})
    strike(table, 1, **choice)
    assert table.added[1] == added


def test_pr_07_a_weapon_may_add_a_skill_and_name_its_statistic():
    table = duel(ABLE | {"weapons": [{"name": "Cane", "skill": "Melee", "statistic": "wisdom"}]})
    strike(table, 1)
    assert table.added == [("Aiming", 10), ("Melee", 7), ("Wisdom", 6)]


@pytest.mark.parametrize(
    ("using", "near", "far", "feet"),
    [("Sword", "B2", "C1", 5), ("Harpoon", "G1", "H1", 30), ("Improvised throw", "F1", "G1", 25)],
)
def test_pr_07_pr_08_each_attack_has_its_reach(using, near, far, feet):
    ana = {"square": "A1", "weapons": ["Sword", "Harpoon", "Bow"]}
    table = duel(ana, {"square": far}, board=(9, 2))
    with pytest.raises(Refusal, match=f"not within {feet} ft"):
        table.declare("Ana", attack("Orc", using))
    table.set("Orc", "square", near)
    strike(table, 50, 2, using=using)
    assert table.lost("Orc") > 0


def test_pr_07_a_wall_stops_a_shot():
    table = duel({"square": "A1", "weapons": ["Bow"]}, {"square": "C1"}, board=(4, 3, "B1"))
    assert "Attack" not in table.offered("Ana")


def test_pr_07_several_targets_share_one_shot_and_one_roll():
    table = duel({"weapons": ["Pistol"]}, {"count": 3})
    table.set("Ana", "max targets", 2)
    table.set("Orc 3", "sheet difficulty", 10)
    strike(table, 55, 4, target="Orc 1", also="Orc 3")
    assert [table.lost(f"Orc {n}") for n in (1, 2, 3)] == [5, 0, 0]
    assert table["Ana"].status.loaded == {"Pistol": 1}


def test_pr_07_several_targets_can_be_typed_and_pick_the_weapon_that_takes_them():
    table = duel({"weapons": [{"name": "Maul", "damage": "3d6"}, "Forked Spark"]}, {"count": 3})
    with pytest.raises(Refusal, match="Forked Spark hits at most 2 targets"):
        table.declare("Ana", attack("Orc 1, Orc 2, Orc 3"))
    with pytest.raises(Refusal, match="Maul hits at most 1 target"):
        table.declare("Ana", attack("Orc 1, Orc 2", "Maul"))
    table.declare("Ana", attack("orc 3, orc 2"))
    assert "Ana tries to attack Orc 3 and Orc 2 with Forked Spark." in table.told


def test_pr_08_the_panel_says_why_only_throws_are_left():
    table = duel({"square": "A1"}, {"square": "D1"}, board=(5, 2))
    notes = table.wait("Ana").fill(attack("Orc")).notes
    assert [plain(note) for note in notes] == [
        "Orc is not within 5 ft and in sight.",
        "To get closer, make the first action a move toward Orc.",
    ]


def test_pr_07_a_weapon_with_two_targets_takes_a_second_foe_but_never_an_ally():
    table = duel({"weapons": ["Forked Spark"]}, {"count": 2}, bo={})
    strike(table, 50, 4, target="Orc 2")
    assert [table.lost(name) for name in ("Orc 1", "Orc 2", "Bo")] == [4, 4, 0]


@pytest.mark.parametrize(
    ("using", "statistic"),
    [
        ("Improvised weapon", ("Strength", 3)),
        ("Improvised throw", ("Dexterity", 4)),
        ("Hurl Sword", ("Dexterity", 4)),
    ],
)
def test_pr_08_improvising_counts_aiming_twice(using, statistic):
    table = duel(ABLE)
    strike(table, 30, 4, using=using)
    assert table.added == [("Aiming", 10), ("Aiming", 10), statistic]
    assert [die.sides for die in table.rolls[1].dice] == [4]


def test_pr_08_improvised_damage_is_an_option():
    table = duel(improvised_damage="3")
    strike(table, 50, using="Improvised weapon")
    assert table.lost("Orc") == 3


def test_pr_08_a_hurled_sword_is_gone_until_picked_up():
    table = duel()
    with pytest.raises(Refusal, match="Sword"):
        table.declare("Ana", attack("Orc", "Hurl Sword"), attack("Orc", "Sword"))
    table.turn("Ana", attack("Orc", "Hurl Sword"), dice=[1])
    table.turn("Orc")
    table.turn("Ana", "pick-up", attack("Orc", "Sword"), dice=[50, 8])
    assert (table.lost("Orc"), table.fight.state.ground) == (8, [])


@pytest.mark.parametrize(("strength", "damage"), [(0, []), (5, [5]), (10, [10])])
def test_pr_09_brawling_deals_one_die_of_strength(strength, damage):
    table = duel(ABLE | {"strength": strength})
    strike(table, 29, *damage, using="Fists")
    assert table.added == [("Aiming", 10), ("Melee", 7), ("Dexterity", 4)]
    assert [die.sides for roll in table.rolls[1:] for die in roll.dice] == damage
    assert table.lost("Orc") == strength


@pytest.mark.parametrize(
    ("dice", "lost"), [([54], 0), ([55, 8], 8), ([94, 8], 8), ([95, 8], 12)], ids=str
)
def test_pr_10_at_difficulty_20_a_bare_defend_is_hit_on_75_and_wild_on_115(dice, lost):
    table = guarded("defend", ana={"skills": {"Aiming": 20}}, difficulty=20)
    wild = ", or 115 for a Wild Success" if dice[0] + 20 >= 115 else ""
    assert strike(table, *dice) == f"needs 75{wild} (difficulty +20, Defend +5)"
    assert table.lost("Orc") == lost


@pytest.mark.parametrize(
    ("guards", "needs", "lost", "shields"),
    [
        ([], 50, 7, 1),
        ([act("defend", using="bare")], 55, 10, 1),
        (["defend"], 65, 7, 0),
        (["dodge"], 60, 14, 1),
        ([act("defend", using="bare"), "dodge"], 65, 14, 1),
        (["defend", "dodge"], 75, 14, 0),
        (["dodge", "dodge"], 60, 14, 1),
        (["defend", "defend"], 65, 7, 0),
    ],
)
def test_pr_10_pr_11_pr_12_a_wild_success_for_7_against_each_guard(guards, needs, lost, shields):
    table = guarded(*guards, ana={"strength": 20}, orc={"items": ["Shield"], "dexterity": 10})
    assert strike(table, 100, 7).startswith(f"needs {needs}, or {needs + 40} for a Wild Success")
    assert (table.lost("Orc"), table["Orc"].status.carried["Shield"]) == (lost, shields)


def test_pr_10_once_the_item_is_destroyed_the_defend_is_bare_handed():
    table = guarded("defend", ana={"strength": 5}, orc={"items": [{"name": "Shield", "count": 2}]})
    table.turn("Ana", attack("Orc"), "attack", dice=[100, 2, 90, 2])
    assert (table.lost("Orc"), table["Orc"].status.carried["Shield"]) == (2 + 3, 1)


@pytest.mark.parametrize(
    ("swims", "walks", "needs"), [(25, 20, 50 + 15), (20, 25, 50 + 5), (5, 40, 50)]
)
def test_pr_11_a_dodge_adds_dexterity_and_the_edge_in_speed(swims, walks, needs):
    orc = {"dexterity": 10, "swimming": swims, "walking": 90, "environment": "water"}
    table = guarded("dodge", ana={"walking": walks, "swimming": 90}, orc=orc)
    assert strike(table, 1).startswith(f"needs {needs} (Dodge")


def test_pr_12_a_guard_lasts_until_your_next_turn():
    table = duel({"dexterity": 10})
    table.turn("Ana", "defend", "dodge")
    table.turn("Orc", attack("Ana"), dice=[64])
    table.turn("Ana")
    table.turn("Orc", attack("Ana"), dice=[50, 1])
    assert table.lost("Ana") == 1


def test_a_veiled_npcs_dodge_does_not_give_away_its_sheet():
    table = guarded("dodge", orc={"dexterity": 17}, npc_numbers="no")
    strike(table, 1)
    assert "needs 67" in table.rolls[0].verdict
    assert "67" not in table.told
    assert "17" not in table.told


def test_a_hidden_npc_moves_unseen_and_shows_itself_by_attacking():
    table = duel(orc={"hidden": True, "difficulty": 30})
    assert "Orc" not in table.told
    table.turn("Ana")
    table.declare("Orc", act("move", "north"), "dodge", prose="It creeps.")
    assert table.told == ""
    table.tell("The GM")
    table.turn("Ana")
    table.declare("Orc", attack("Ana"))
    assert "Orc appears" in table.told


def test_amending_the_difficulty_keeps_both_the_check_and_the_damage():
    table = guarded("defend")
    strike(table, 90, 6)
    table.amend(difficulty=-10)
    assert table.lost("Orc") == 9
    table.amend(difficulty=40)
    assert (table.lost("Orc"), table.waiting) == (0, [("Ana", "narrate")])


def test_amending_the_skills_can_turn_a_miss_into_a_hit():
    table = duel(ABLE)
    strike(table, 30)
    table.amend(dice=[5], second_skill="Melee")
    assert (table.rolls[0].total, table.lost("Orc")) == (30 + 10 + 7 + 3, 5)


def test_a_hit_amended_to_a_miss_and_back_keeps_its_damage_die():
    table = duel()
    unhurt = table["Orc"].status.hit_points
    strike(table, 55, 8)
    table.amend(difficulty=10)
    assert table["Orc"].status.hit_points == unhurt
    table.amend(difficulty=0)
    assert table["Orc"].status.hit_points == unhurt - 8


def test_amending_the_first_of_two_attacks_leaves_the_second_its_dice():
    table = duel()
    table.declare("Ana", attack("Orc"), attack("Orc"))
    table.roll("Ana", 45, 60, 7)
    table.amend(index=0, dice=[2], difficulty=-10)
    assert table.lost("Orc") == 2 + 7


def test_npcs_who_share_a_roll_keep_their_own_dice_when_one_no_longer_acts():
    table = duel(orc={"count": 3, "hit_points": 5})
    table.turn("Ana")
    table.declare("Orc 1", attack("Orc 2"))
    table.declare("Orc 2", attack("Ana"))
    table.declare("Orc 3", attack("Ana"))
    table.roll("Orc 1", 45, 55, 1, 60, 7)
    table.amend(index=0, dice=[8], difficulty=-10)
    assert (table["Orc 2"].fighting, table.lost("Ana")) == (False, 7)


def test_a_second_attack_keeps_its_own_dice_when_the_first_drops_out():
    table = duel(bo={"hit_points": 5})
    table.npc("Imp")
    table.turn("Ana")
    table.turn("Bo")
    table.declare("Orc", attack("Bo"))
    table.declare("Imp", attack("Bo"), attack("Ana"))
    table.roll("Orc", 45, 55, 1, 60, 7)
    table.amend(index=0, dice=[8], difficulty=-10)
    assert (table["Bo"].fighting, table.lost("Ana")) == (False, 7)


def test_pr_06_a_roll_against_the_difficulty_alone_says_only_what_it_needs():
    assert strike(duel(difficulty=10), 1) == "needs 60"
