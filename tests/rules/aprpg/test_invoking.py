import pytest

from rules.core import Refusal
from rules.core.commands import SetOption
from tests.rules.aprpg.fights import attack, duel, field, harms, marked, turns, up
from tests.support.rules_harness import GM

BOLD = {"traits": ["Bold", "Quick"], "flaws": ["Proud"]}


def spending(*benefits, **more):
    """Spends Bold, Quick and Proud in turn, and stops there."""
    draft = {}
    for scope, trait, benefit in zip(
        ["", "2.", "3."], ["Bold", "Quick", "Proud"], [*benefits, None], strict=False
    ):
        draft[f"{scope}action"] = benefit or "stand"
        if benefit:
            draft[f"{scope}using"] = trait
    return draft | more


def test_ap_07_a_trait_for_plus_one_and_a_flaw_for_harm():
    table = duel(traits=["Bold"], flaws=["Proud"])
    attack(table, 9)
    table.answer("Asha", {"action": "+1", "using": "Bold", "2.action": "hurt", "free": "advantage"})
    assert (harms(table), table["Asha"].status.carried) == ((3, 0), 1)
    assert [(m.name, m.value) for m in table.rolls[0].modifiers] == [("Strong", 0), ("Bold", 1)]
    assert "invokes Proud for Hit 'em Where it Hurts" in table.told


def test_ap_07_each_choice_shows_its_outcome():
    table = duel(**BOLD)
    attack(table, 9)
    assert table.offered("Asha") == {
        "Not invoked": "You deal 2 Harm and take 2 Harm.",
        "+1 to the roll": "Makes it 10. You deal 2 Harm and take no Harm, and pick a free option.",
        "Hit 'em Where it Hurts": "Deal 1 more Harm",
        "Keep Your Guard Up": "Take 1 less Harm",
        "Take Advantage": "+1 to your next roll",
        "Knock 'em Back": "Push your target away",
    }


def test_ap_07_a_plus_one_that_reaches_no_new_result_says_so():
    table = duel(**BOLD)
    attack(table, 7)
    assert table.offered("Asha")["+1 to the roll"] == "Makes it 8. Nothing changes until it is 10."


def test_ap_07_the_review_adds_up_all_that_is_invoked():
    table = duel(**BOLD)
    attack(table, 7)
    assert table.wait("Asha").fill(spending("guard", "advantage", "knock")).review == (
        "You invoke Bold for Keep Your Guard Up, Quick for Take Advantage and Proud for Knock 'em "
        f"Back. With a roll of 7 you deal 2 Harm and take 1 Harm. {table['Asha']}'s next roll gets "
        "+1. Your target is knocked back."
    )


def test_the_outcomes_shown_keep_a_veiled_enemys_harm_back():
    table = duel(**BOLD)
    table.do(SetOption(by=GM, name="npc numbers", value="no"))
    attack(table, 9)
    review = table.wait("Asha").fill(spending("guard")).review
    assert review.endswith("you deal 2 Harm and risk the enemy's Harm less 1.")
    table.answer("Asha", action="stand")
    assert "of 10" not in table.told


def test_ap_07_each_trait_is_invoked_once_per_roll():
    table = duel(**BOLD)
    attack(table, 5)
    with pytest.raises(Refusal, match="Bold"):
        table.answer("Asha", spending("plus", "plus") | {"2.using": "Bold"})
    table.answer("Asha", spending("plus", "plus", "hurt"))
    turns(table, 1)
    attack(table, 6)
    table.answer("Asha", spending("plus"))
    assert harms(table) == (5, 4)


def test_ap_07_the_gm_vetoes_an_option():
    table = duel(**BOLD)
    attack(table, 8)
    table.answer("Asha", spending("hurt", "guard"))
    assert harms(table) == (3, 1)
    table.amend(veto="Bold")
    assert (harms(table), up(table)) == ((2, 1), "Goon")


def test_ap_07_a_veto_that_lowers_the_band_takes_the_free_option_with_it():
    table = duel(traits=["Bold"])
    attack(table, 9)
    table.answer("Asha", action="plus", free="hurt")
    table.amend(veto="Bold")
    assert (harms(table), up(table)) == ((2, 2), "Goon")


def test_ap_07_after_a_veto_the_player_chooses_again_without_that_trait():
    table = duel(**BOLD)
    attack(table, 6)
    table.answer("Asha", spending("plus", "hurt"))
    table.amend(veto="Bold")
    assert "may invoke Quick or Proud." in table.wait("Asha").prompt()


def test_ap_05_an_overruled_skill_can_earn_the_free_option():
    table = duel(swift=1)
    attack(table, 9)
    table.amend(skill="Swift")
    table.answer("Asha", free="hurt")
    assert harms(table) == (3, 0)


def test_ap_08_options_repeat():
    table = duel(**BOLD)
    attack(table, 10)
    table.answer("Asha", spending("hurt", "hurt", free="hurt"))
    assert harms(table) == (5, 0)


def test_ap_08_extra_harm_needs_a_hit():
    table = duel(**BOLD)
    attack(table, 6)
    with pytest.raises(Refusal, match="needs a hit"):
        table.answer("Asha", spending("hurt"))


def test_ap_08_harm_stops_at_zero():
    table = duel(**BOLD)
    table.set("Asha", "harm", 3)
    attack(table, 4)
    table.answer("Asha", spending("guard", "guard", "guard"))
    assert harms(table) == (0, 3)


def test_ap_08_the_next_roll_takes_the_sum_of_what_is_carried():
    table = duel(**BOLD)
    table.join("Bram", traits=["Wary"])
    attack(table, 7)
    table.answer("Asha", spending("advantage", "weakness"))
    turns(table, 1)
    attack(table, 6, "Bram")
    assert (table.rolls[0].total, table["Bram"].status.carried) == (7, 0)
    table.answer("Bram", action="weakness", target="Asha")
    turns(table, 1)
    attack(table, 3)
    assert (table.rolls[0].total, table["Asha"].status.carried) == (5, 0)


def test_ap_08_a_carried_bonus_goes_on_an_evasion_too():
    table = marked(duel())
    attack(table, 10)
    table.answer("Asha", free="advantage")
    table.answer("Asha", action="evade", dice=[4, 5])
    assert (harms(table, "Asha"), table["Asha"].status.carried) == ((0,), 0)


@pytest.mark.parametrize(
    ("options", "walls", "square"),
    [({}, "", "F5"), ({"knockback": 4}, "", "H5"), ({}, "F5", "E5"), ({}, "E5", "D5")],
)
def test_ap_08_knockback_goes_directly_away_and_stops_at_obstacles(options, walls, square):
    table = field(options=options, walls=walls)
    table.begin()
    attack(table, 10)
    table.answer("Asha", free="knock")
    assert table["Goon"].square == square


def test_ap_08_knockback_falls_between_the_harm_and_the_marks():
    table = field(**BOLD)
    table.begin()
    attack(marked(table), 7)
    table.answer("Asha", spending("knock", "knock"))
    assert (table["Goon"].square, harms(table), up(table)) == ("H5", (2, 2), "Goon")


def test_ap_05_the_skill_can_be_overruled_while_the_player_is_still_choosing():
    table = duel(strong=2, traits=["Bold"])
    attack(table, 5)
    table.amend(skill="Swift")
    assert [roll.total for roll in table.rolls] == [5]
    table.answer("Asha", action="stand")
    assert harms(table) == (0, 2)


def test_ap_11_amending_keeps_an_evasion_that_is_rolled_but_has_not_landed():
    table = marked(duel(traits=["Bold"]))
    attack(table, 7)
    table.answer("Asha", action="stand")
    table.answer("Asha", action="evade", dice=[3, 3])
    table.amend(difficulty=1)
    table.answer("Asha", action="stand")
    # 2 from the exchange, and half of the strike's 2 on a total of 7.
    assert harms(table) == (2, 3)


@pytest.mark.parametrize(
    ("total", "gain"),
    [
        (3, "reduce the Harm taken"),
        (4, "lift the roll to 7 or reduce the Harm taken"),
        (7, "lift the roll to 10, deal more Harm or reduce the Harm taken"),
        (10, "deal more Harm"),
    ],
)
def test_ap_07_the_question_says_what_three_traits_could_gain_on_an_attack(total, gain):
    table = duel(**BOLD)
    attack(table, total)
    assert f"Invoking could {gain}." in table.wait("Asha").prompt()


def test_ap_11_a_clean_evasion_can_still_buy_a_carried_bonus_and_the_question_says_so():
    table = marked(duel(traits=["Bold"]))
    table.answer("Asha", action="wait")
    table.answer("Asha", action="evade", dice=[5, 5])
    assert "Invoking could only add +1 to a later roll." in table.wait("Asha").prompt()
    table.answer("Asha", action="advantage")
    assert table["Asha"].status.carried == 1
