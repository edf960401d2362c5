from fractions import Fraction
from itertools import product

import pytest

from rules.aprpg import Aprpg
from rules.aprpg.orders import AprpgOrders
from rules.core import Style
from rules.core.access.rights import Caller
from rules.core.automation.state import Plan, Tactic
from rules.core.commands import Remove, SetOption
from rules.core.commands.automation import SetPlan
from rules.core.engine.waits import future_wait
from tests.rules.aprpg.fights import APRPG, attack, dice, duel, field, harms, marked, turns, up
from tests.support.rules_harness import GM, RulesHarness


def under_orders(**orders):
    table = duel(traits=["Bold", "Quick"], flaws=["Proud"])
    table.automation("Asha").orders = AprpgOrders(**orders)
    return table


@pytest.mark.parametrize(
    ("spend_on", "total", "expected"),
    [
        ("invoke nothing", 6, (0, 2)),
        ("the best result", 4, (0, 0)),
        ("the best result", 6, (2, 1)),
        ("the best result", 8, (3, 0)),
        ("the best result", 9, (4, 0)),
        ("+1 when it lifts the band", 5, (2, 2)),
        ("+1 when it lifts the band", 7, (2, 2)),
        ("Hit 'em Where it Hurts", 7, (4, 2)),
        ("Hit 'em Where it Hurts", 6, (0, 2)),
        ("Keep Your Guard Up", 7, (2, 0)),
    ],
)
def test_orders_spend_traits(spend_on, total, expected):
    table = under_orders(spend_on=spend_on, free_option="Hit 'em Where it Hurts")
    attack(table, total)
    assert (harms(table), up(table)) == (expected, "Goon")


def test_orders_use_these_traits_in_this_order():
    table = under_orders(spend_on="+1 when it lifts the band", traits=["Gone", "proud", "Quick"])
    attack(table, 6)
    assert [(m.name, m.value) for m in table.rolls[-1].modifiers[1:]] == [("Proud", 1)]


@pytest.mark.parametrize(
    "orders", [{"spend_on": "invoke nothing"}, {"free_option": "Take Advantage"}]
)
def test_what_orders_leave_open_is_asked(orders):
    table = under_orders(**orders)
    attack(table, 10)
    assert table.waiting == [("Asha", "choose")]


def test_a_free_option_that_cannot_be_taken_becomes_extra_harm():
    table = under_orders(spend_on="invoke nothing", free_option="Reveal a Weakness")
    attack(table, 10)
    assert harms(table) == (3, 0)


@pytest.mark.parametrize(
    ("strikes", "carried", "evades"),
    [
        ("always evade", 1, True),
        ("evade unless I carry a bonus", 0, True),
        ("evade unless I carry a bonus", 1, False),
        ("never evade", 0, False),
    ],
)
def test_orders_meet_strikes(strikes, carried, evades):
    table = marked(under_orders(strikes=strikes, spend_on="invoke nothing"))
    table.set("Asha", "carried", carried)
    table.answer("Asha", action="wait", dice=dice(10) if evades else ())
    assert (harms(table, "Asha"), up(table)) == ((0 if evades else 2,), "Goon")


def test_always_do_this():
    table = marked(under_orders())
    attack(table, 10)
    table.answer("Asha", {"action": "hurt", "using": "Quick", "2.action": "stand", "free": "knock"})
    assert table.automation("Asha").habit == AprpgOrders(
        spend_on="Hit 'em Where it Hurts", traits=["Quick"], free_option="Knock 'em Back"
    )
    table.answer("Asha", action="evade", dice=dice(4))
    assert table.automation("Asha").habit.strikes == "always evade"
    table.answer("Asha", action="stand")
    assert table.automation("Asha").habit.spend_on == "invoke nothing"


def test_a_plan_follows_a_target_that_has_moved():
    table = field(goon_at="H5")
    table.begin()
    turns(table, 1)
    draft = {"action": "attack", "target": table["Goon"].key}
    assert future_wait(table.fight, table["Asha"]).fill(draft).next is None
    table.automation("Asha").plan = Plan(draft=draft)
    table.answer("Goon", action="move", target="C9", dice=dice(7))
    assert harms(table) == (2, 2)


def test_tactics_close_in_and_then_mark():
    table = field(goon_at="P5")
    table.automation("Goon").tactic = Tactic()
    table.begin()
    turns(table, 2)
    assert table["Goon"].square[0] == "D"
    turns(table, 1)
    assert table.waiting == [("Asha", "react")]


@pytest.mark.parametrize(("style", "expected"), [(Style.ALL_OUT, (2, 2)), (Style.CAUTIOUS, (1, 0))])
def test_a_cautious_tactic_shoots_from_out_of_reach(style, expected):
    table = field(goon_at="G5", attacks=["Sword", "Pistol"])
    table.automation("Asha").tactic = Tactic(style=style)
    table.begin(dice(7))
    assert harms(table) == expected


def odds(table, **draft):
    wait = table.wait("Asha")
    return wait.question.odds(wait.view, wait.subject, wait.fill(draft).result)


def test_attack_odds_match_plain_enumeration():
    table = duel(strong=1)
    table.set("Asha", "carried", 1)
    totals = [a + b + 2 for a, b in product(range(1, 7), repeat=2)]
    hits, clean = (Fraction(sum(total >= least for total in totals), 36) for least in (7, 10))
    found = odds(table, action="attack")
    assert found.chances == {
        "Hit": hits,
        "Hit with a Success (10 or more)": clean,
        "Hit with a Mixed success (7 to 9)": hits - clean,
        "Miss (6 or less)": 1 - hits,
    }
    assert found.means == {"Harm dealt": 2 * hits, "Harm taken": 2 * (1 - clean)}


def test_evasion_odds_match_the_engines_own_rolls():
    table = marked(duel(swift=1, goon={"attacks": ["Maul"]}))
    turns(table, 1)
    expected, start, taken = odds(table, action="evade").means["Harm taken"], table.fight, 0
    for faces in product(range(1, 7), repeat=2):
        table.fight = start
        table.answer("Asha", action="evade", dice=faces)
        taken += table["Asha"].status.harm
    assert expected == Fraction(taken, 36) == Fraction(10 * 3 + 16 * 1, 36)


def test_odds_leave_out_a_veiled_enemys_harm():
    table = duel()
    table.do(SetOption(by=GM, name="npc numbers", value="no"))
    assert list(odds(table, action="attack").means) == ["Harm dealt"]


def test_the_sample_has_walls_and_a_hidden_marksman():
    sample = APRPG.sample
    assert (sum(npc.count for npc in sample.npcs), len(sample.heroes)) == (4, 4)
    assert sample.board.walls
    assert [npc.sheet.attacks[0].range for npc in sample.npcs if npc.hidden] == ["far"]


@pytest.mark.parametrize("weapon", ["magic:7", "c:3"])
def test_a_fallback_replaces_the_target_but_not_a_name_that_looks_like_one(weapon):
    table = RulesHarness(Aprpg())
    table.join("Ann")
    table.join("Bo", attacks=[{"name": "Maul", "harm": 3}, {"name": weapon}])
    table.npc("Goon", count=3)
    table.begin()
    draft = {"action": "attack", "target": "Goon 2", "using": weapon, "fallback": "Goon 3"}
    table.do(SetPlan(by=Caller(user=2), who="Bo", draft=draft))
    table.do(Remove(by=GM, who="Goon 2"))
    table.answer("Ann", action="wait")
    table.answer("Goon 1", action="wait", dice=[3, 4])
    assert f"Bo hits Goon 3 with {weapon}" in table.told
