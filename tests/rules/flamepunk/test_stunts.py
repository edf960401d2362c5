import pytest

from rules.core import Refusal
from tests.rules.flamepunk.fights import duel

ARMED = {"weapons": "Shield, Plain blade"}


def marks(table):
    status = table["Thug"].status
    return table.damage(), status.prone, status.dropped, status.blinded


@pytest.mark.parametrize(
    ("stunt", "defence", "result"),
    [
        ("sweep", 1, (1, True, [], False)),
        ("disarm", 2, (0, False, ["Plain blade"], False)),
        ("sand", 2, (0, False, [], False)),
        ("wrist", 3, (1, False, ["Plain blade"], False)),
        ("blind", 3, (1, False, [], True)),
        ("flourish", 4, (0, False, [], False)),
    ],
)
def test_fp_19_one_hit_past_the_dodge_defence_achieves_a_stunt(stunt, defence, result):
    table = duel(thug=ARMED)
    table.attack(*[6] * defence, stunt=stunt)
    assert "misses" in table.told
    table = duel(thug=ARMED)
    table.attack(*[6] * (defence + 1), stunt=stunt)
    assert (marks(table), table.fight.untold[-1].success) == (result, True)


@pytest.mark.parametrize(("defence", "pool"), [("take", 0), ("dodge", 2)])
def test_fp_19_sand_empties_the_pool_unless_a_dodge_adds_to_the_free_removal(defence, pool):
    table = duel(thug_pool=3)
    table.attack(6, 6, 6, stunt="sand")
    table.answer("Thug", action=defence)
    assert table.pool("Thug") == pool


def test_fp_19_the_defender_chooses_the_free_removal_even_with_no_dice():
    table = duel()
    table.attack(1, 6, 6, stunt="sweep")
    table.answer("Thug", using="1")
    assert table.damage() == 4


@pytest.mark.parametrize(("options", "damage"), [({}, 1), ({"repeat_stunt": 0}, 4)])
def test_fp_19_a_repeated_trick_is_harder(options, damage):
    table = duel(**options)
    table.attack(1, stunt="sweep")
    table.attack(6, 6, 6, stunt="sweep")
    assert table.damage() == damage


def test_fp_19_the_gm_can_change_a_stunts_price_before_or_after():
    table = duel(**{"stunts sweep": 2})
    table.attack(6, 6, 6, stunt="sweep")
    assert table.damage() == 1
    table.amend(difficulty=0)
    assert table.damage() == 9


def test_fp_19_the_prone_stand_for_one_die_before_they_can_move():
    table = duel()
    table.set("Jax", "prone", "yes")
    with pytest.raises(Refusal, match="must stand"):
        table.move(6, target="Thug")
    table.answer("Jax", action="stand")
    assert table.pool("Jax") == 5
    assert "Move" in table.offered("Jax")


def test_fp_19_the_gm_prices_a_custom_stunt_and_says_what_it_does():
    table = duel()
    table.answer("Jax", action="attack", amount=3, stunt="custom", trick="Off the quay")
    assert table.waiting == [("Jax", "ruling")]
    table.answer("Jax", difficulty=1, result="movement", where="away")
    table.roll("Jax", 6, 6, 6)
    assert (table.damage(), table.range()) == (4, "Short")


def test_fp_20_proficient_moves_one_die_one_pip_for_one_pyros():
    table = duel({"burners_fortune": "proficient"})
    table.attack(4, 4, 5)
    with pytest.raises(Refusal):
        table.answer("Jax", action="burn", using="4 to 6")
    table.answer("Jax", action="burn")
    assert (table.damage(), table["Jax"].status.pyros, table.up) == (2 * 2, 5, ["Jax"])


def test_fp_20_a_change_that_only_beats_a_dodge_says_so():
    table = duel({"burners_fortune": "proficient"}, thug_pool=4)
    table.attack(4, 4, 6)
    # 1 hit × magnitude 2 becomes 2 hits × magnitude 1, of which a dodge leaves one.
    assert table.shortcuts("Jax") == [
        "Turn 4 to 5: 2 damage, or 1 damage if dodged",
        "Keep: 2 damage, or a miss if dodged",
    ]


def test_fp_20_nobody_is_asked_to_beat_a_dodge_that_cannot_be_made():
    table = duel({"burners_fortune": "proficient"}, thug_pool=0)
    table.attack(4, 4, 6)
    assert (table.damage(), table.up) == (2, ["Jax"])


def test_fp_20_an_expert_sets_any_face_on_any_roll():
    table = duel({"burners_fortune": "expert"})
    table.move(1, target="Thug")
    table.answer("Jax", action="burn")
    assert table.range() == "Short"


@pytest.mark.parametrize(("pyros", "face"), [(0, 4), (6, 2)])
def test_fp_20_nobody_is_asked_without_pyros_or_when_no_change_helps(pyros, face):
    table = duel({"burners_fortune": "proficient"})
    table.set("Jax", "pyros", pyros)
    table.attack(face)
    assert table.up == ["Jax"]


@pytest.mark.parametrize(("defence", "damage"), [(1, 5), (2, 0)])
def test_fp_22_the_gm_sets_defence_and_result_in_one_ruling(defence, damage):
    table = duel()
    table.answer("Jax", action="other", target="Thug", amount=3, prose="I tip the brazier.")
    table.answer("Jax", difficulty=defence, result="damage", harm=5)
    table.roll("Jax", 1, 5, 6)
    assert (table.damage(), table.pool("Jax")) == (damage, 3)
    table.amend(hit_target="1-6")
    assert table.damage() == 5


def test_fp_22_the_gm_can_waive_the_roll():
    table = duel()
    table.answer("Jax", action="other", amount=1, prose="I duck behind the cart.")
    table.answer("Jax", roll="no", result="movement", where="cover")
    assert table["Jax"].status.cover == "cover"


def test_fp_19_a_stunt_that_was_never_rolled_is_no_repeat():
    table = duel()
    table.npc("Guard")
    table.answer("Jax", action="attack", target="Thug", amount=2, stunt="sweep")
    table.set("Thug", "cover", "total cover")
    draft = {"action": "attack", "target": "Guard", "amount": "2", "stunt": "sweep"}
    (note,) = table.wait("Jax").fill(draft).notes
    assert "removes 1 die at no cost" in note
