from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.core import Orders, Style
from rules.core.access.rights import Caller
from rules.core.automation.state import AutomationState, Plan, PreparedNarration, Tactic
from rules.core.automation.tactics import tactical_draft
from rules.core.commands import Answer, Begin, Join, Open
from rules.core.engine.apply import apply, apply_in_place
from rules.core.engine.waits import blocking_waits
from rules.dice import RandomDice
from tests.rules.post_roll_post.fights import GAME, act, attack, draft_of, duel
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import GM


def odds_of(table, *actions):
    wait = table.wait("Ana")
    answer = wait.fill(draft_of(table["Ana"], *actions)).result
    return wait.question.odds(wait.view, wait.subject, answer)


def tactic_of(table, style=Style.ALL_OUT):
    draft = tactical_draft(table.wait("Ana"), Tactic(style=style))
    return [draft["action"], draft["2.action"]]


def test_odds_match_plain_enumeration():
    table = duel({"skills": {"Aiming": 25}, "weapons": ["Greataxe"]}, difficulty=10)
    table.set("Orc", "defending", "yes")
    throws = list(product(range(1, 101), range(1, 7), range(1, 7)))
    damage = sum(
        (a + b) * 3 // 2 if roll + 25 >= 105 else a + b for roll, a, b in throws if roll + 25 >= 65
    )
    odds = odds_of(table, attack("Orc"))
    assert odds.chances == {"Hit": Fraction(61, 100), "Wild Success": Fraction(21, 100)}
    assert odds.means == {"Damage": Fraction(damage, len(throws))}


def test_odds_match_every_roll_of_the_engine():
    ana = {"weapons": [{"name": "Pin", "damage": "1d3-2"}], "walking": 26}
    table = duel(ana, {"dexterity": 2}, check_dice="1d6", success_score=2, wild_score=4)
    table.set("Orc", "dodging", "yes")
    odds = odds_of(table, attack("Orc"))
    table.declare("Ana", attack("Orc"))
    roll = Answer(by=GM, wait=table.wait("Ana").id)
    throws = list(product(range(1, 7), range(1, 4)))
    ends = [apply(table.fight, roll, ScriptedDice(faces)).fight for faces in throws]
    assert odds.chances["Hit"] == Fraction(sum(end.untold[0].success for end in ends), 18)
    assert odds.means["Damage"] == Fraction(sum(40 - end[2].status.hit_points for end in ends), 18)


def test_odds_cover_each_rolled_action_and_no_other():
    table = duel()
    table.set("Ana", "bound", 20)
    chances = odds_of(table, "writhe", attack("Orc")).chances
    assert chances["First action: Success"] == Fraction(31, 100)
    assert chances["Second action: Hit"] == Fraction(51, 100)
    assert odds_of(table, "defend") is None


def test_odds_use_the_speed_that_an_earlier_move_brings():
    table = duel({"walking": 25, "swimming": 10})
    table.set("Orc", "dodging", "yes")
    odds = odds_of(table, act("move", "north", "water"), attack("Orc"))
    assert odds.chances["Hit"] == Fraction(51 - 15, 100)


def test_odds_know_only_the_difficulty_of_a_veiled_npc():
    table = duel(orc={"dexterity": 40, "difficulty": 10}, npc_numbers="no")
    table.set("Orc", "dodging", "yes")
    odds = odds_of(table, attack("Orc"))
    assert odds.chances["Hit"] == Fraction(51 - 10 - 5, 100)
    assert "veiled" in odds.note


def test_odds_past_the_largest_pool_are_only_a_note():
    odds = odds_of(duel(check_dice="11d100"), attack("Orc"))
    assert (odds.chances, "1000" in odds.note) == ({}, True)


@pytest.mark.parametrize(
    ("weapon", "square", "actions"),
    [
        ("Sword", "B1", ["attack", "attack"]),
        ("Sword", "F1", ["move", "attack"]),
        ("Sword", "L1", ["move", "move"]),
        ("Crossbow", "L1", ["attack", "reload"]),
    ],
)
def test_tactics_close_in_and_reload(weapon, square, actions):
    table = duel({"weapons": [weapon], "square": "A1"}, {"square": square}, board=(12, 2))
    assert tactic_of(table) == actions


def test_tactics_writhe_free_to_reach_a_foe():
    table = duel({"square": "A1"}, {"square": "L1"}, board=(12, 2))
    table.set("Ana", "bound", 0)
    assert tactic_of(table) == ["writhe", "move"]


def test_cautious_tactics_take_the_better_guard_and_heal_when_low():
    assert tactic_of(duel({"dexterity": 9}), Style.CAUTIOUS) == ["attack", "dodge"]
    table = duel({"dexterity": 9, "items": ["Shield", "Bandage"]})
    assert tactic_of(table, Style.CAUTIOUS) == ["attack", "defend"]
    table.set("Ana", "hit points", 19)
    assert tactic_of(table, Style.CAUTIOUS) == ["use", "attack"]


def test_orders_roll_and_post_a_plain_summary():
    table = duel()
    table.automation("Ana").orders = Orders(roll_for_me=True, plain_summary=True)
    table.answer("Ana", draft_of(table["Ana"], attack("Orc")), dice=[50, 3])
    assert (table.lost("Orc"), table.waiting) == (3, [("Orc", "declare")])


def test_npcs_on_sensible_orders_roll_as_the_last_of_them_declares():
    table = duel(npc_reactions="automatic")
    table.turn("Ana")
    table.answer("Orc", draft_of(table["Orc"], attack("Ana")), dice=[50, 3])
    assert (table.lost("Ana"), table.waiting) == (3, [("The GM", "narrate")])


@pytest.mark.parametrize(("dice", "post"), [([1, 50, 3], "Got it!"), ([1, 1], "Drat.")])
def test_a_plan_plays_both_posts_and_falls_back_for_both_attacks(dice, post):
    table = duel(orc={"count": 2}, bo={})
    table.automation("Bo").plan = Plan(
        draft=draft_of(table["Bo"], attack(table["Orc 1"].key), "attack"),
        telling=PreparedNarration(on_hit="Got it!", on_miss="Drat."),
        fallback=table["Orc 2"].id,
    )
    table.set("Orc 1", "hit points", 0)
    table.declare("Ana")
    table.answer("Ana", prose="I wait.", dice=dice)
    assert post in table.told
    assert table.waiting == [("Orc 2", "declare")]


def play_sample(seed):
    fight, automations, dice = (
        GAME.new_fight("Test", GM.user),
        AutomationState[Orders](),
        RandomDice(Random(seed)),
    )
    joins = [Join(by=GM, recruit=hero, player=1) for hero in GAME.sample.heroes]
    for command in (Open(by=GM, sample=True), *joins, Begin(by=GM)):
        apply_in_place(fight, command, dice, automations)
    while len(fight.sides) > 1:
        wait = blocking_waits(fight)[0]
        draft = tactical_draft(wait, Tactic()) if wait.kind == "declare" else {}
        by = Caller(user=wait.player or GM.user)
        apply_in_place(
            fight, Answer(by=by, wait=wait.id, draft=draft, prose="On."), dice, automations
        )
    return fight


def test_the_sample_fight_is_short_and_either_side_can_win():
    winners, rounds = set(), []
    while len(winners) < 2 and len(rounds) < 40:
        fight = play_sample(seed=len(rounds))
        winners.update(fight.sides)
        rounds.append(fight.round)
    assert winners == {"Heroes", "Foes"}
    assert 3 <= sum(rounds) / len(rounds) <= 6


def test_help_fits_one_message():
    assert len(GAME.help) <= 20
    assert sum(len(title + text) for title, text in GAME.help.items()) <= 4500
