"""Orders, tactics, plans, and what players may not know."""

import pytest

from rules.core import Style
from rules.core.access.summary import summarise
from rules.core.automation.state import Plan, Tactic
from rules.core.automation.suggestions import suggested_turn
from rules.core.commands import SetOption
from rules.core.engine.waits import future_wait
from rules.runic_flux.orders import FluxOrders
from tests.rules.runic_flux.fights import GAME, attack, fight, setup, sit_out, take, totals
from tests.support.rules_harness import GM

FENCER = {"skills": [{"name": "Regular Melee", "level": 2}, "Evade"]}


@pytest.mark.parametrize(
    ("order", "acted", "stuns", "dice", "reaction"),
    [
        ("always Evade", False, 0, [5, 5], [14]),
        ("the best reaction", False, 0, [5, 5, 5], [19]),
        ("the best reaction", False, 3, [], []),
        ("half-hearted until I have acted", False, 0, [5, 5, 5], [19 - 6]),
        ("half-hearted until I have acted", True, 0, [5, 5, 5], [19 - 3]),
        ("never react", False, 0, [], []),
    ],
)
def test_orders_choose_the_reaction(order, acted, stuns, dice, reaction):
    table = fight("Ann", "Orc", "Bo", initiative=[5 if acted else 1, 4, 2], Ann=FENCER)
    table.automation("Ann").orders = FluxOrders(react=order)
    table.set("Ann", "stuns", stuns)
    if acted:
        table.answer("Ann", action="prepare")
    table.answer("Orc", action="attack", target="Ann")
    table.roll("Orc", 1, 2, *dice)
    assert totals(table) == [7, *reaction]


@pytest.mark.parametrize(
    ("react", "dice", "order"),
    [
        ("evade", [5, 5], "always Evade"),
        ("martial-arts", [5], "the best reaction"),
        ("evade-half", [5, 5], "half-hearted until I have acted"),
        ("none", [], "never react"),
    ],
)
def test_a_reaction_can_become_an_order(react, dice, order):
    table = fight("Orc", "Ann")
    attack(table, "Orc", "Ann", 1, 2, *dice, react=react)
    assert table.automation("Ann").habit == FluxOrders(react=order)


@pytest.mark.parametrize(
    ("order", "asked"), [("attack", ("Orc B", "react")), ("do nothing", ("Bo", "react"))]
)
def test_orders_answer_a_trigger(order, asked):
    table = fight("Ann", "Orc", "Orc B", "Bo", initiative=[5, 1, 4, 2])
    table.automation("Ann").orders = FluxOrders(at_triggers=order, roll_for_me=True)
    table.answer("Ann", action="hold", target="Bo")
    table.answer("Orc B", action="attack", target="Bo")
    table.roll("Orc B")
    assert table.waiting == [asked]


@pytest.mark.parametrize(
    ("order", "dice", "asked"),
    [("attack", [], ("Orc", "react")), ("do nothing", [1, 5], ("Orc", "declare"))],
)
def test_orders_answer_a_last_call(order, dice, asked):
    table = fight("Ann", "Orc")
    table.automation("Ann").orders = FluxOrders(at_last_calls=order, roll_for_me=True)
    table.answer("Ann", action="hold")
    sit_out(table, "Orc", dice=dice)
    assert table.waiting == [asked]


@pytest.mark.parametrize(
    ("style", "trouble", "declared"),
    [
        (Style.ALL_OUT, {}, "attack Ann with Handgun twice."),
        (Style.CAUTIOUS, {}, "attack Ann with Handgun."),
        (Style.ALL_OUT, {"jammed": "handgun"}, "ready the Handgun, then attack Ann with Handgun."),
        (Style.CAUTIOUS, {"prone": "yes"}, "attack Ann with Handgun."),
        (Style.CAUTIOUS, {"prone": "yes", "prone penalty": "=-3"}, "stand up."),
    ],
)
def test_tactics(style, trouble, declared):
    orc = {"weapons": ["Mace", "Handgun"], "skills": [{"name": "Aim", "level": 3}]}
    table = fight("Ann", "Orc", "Orc B", Orc=orc)
    for name, value in trouble.items():
        table.set("Orc", name, value)
    table.automation("Orc").tactic = Tactic(style=style)
    sit_out(table, "Ann")
    assert f"Orc tries to {declared}" in table.told


def test_a_plan_for_next_round_is_free_of_this_rounds_penalty_and_runs():
    table = fight("Ann", "Orc")
    table.answer("Ann", action="prepare")
    draft = {"action": "attack", "amount": "2"}
    assert (
        future_wait(table.fight, table["Ann"])
        .fill(draft)
        .review.endswith("at −3 on each roll for multiple actions.")
    )
    table.automation("Ann").plan = Plan(draft=draft)
    sit_out(table, "Orc", dice=[5, 1])
    assert table.waiting == [("Orc", "react")]


def test_a_hidden_npc_leaves_no_trace_until_it_attacks():
    table = setup("Ann", "Orc")
    table.npc("Sniper", hidden=True)
    table.begin([3, 1, 3])
    assert "Sniper" not in table.told + table.wait("Ann").prompt()
    table.answer("Sniper", action="hold", target="Ann")
    assert table.told == ""
    assert (set(table.view.state.initiative), table.view.state.holds) == ({1, 2}, {})
    take(table, "Sniper", "Act now", action="attack", target="Ann")
    assert "Sniper appears" in table.told


def test_with_numbers_hidden_players_see_that_an_npc_is_down_but_not_its_level():
    table = fight("Ann", "Orc")
    table.do(SetOption(by=GM, name="npc numbers", value="no"))
    attack(table, "Ann", "Orc", 5, 5, 4, 4, 3, 1)
    assert "Orc is knocked over." in table.told
    assert summarise(table.view).standings[1].facts == ["hurt", "knocked over"]
    assert summarise(table.view).standings[1].details == ["initiative 8"]


def test_the_sample_is_four_against_four_and_the_help_fits():
    assert sum(npc.count for npc in GAME.sample.npcs) == len(GAME.sample.heroes) == 4
    assert len(GAME.help) <= 20
    assert sum(len(name + text) for name, text in GAME.help.items()) <= 4500


@pytest.mark.parametrize(("evade", "attacks"), [(1, "2"), (4, "1")])
def test_two_attacks_are_suggested_only_if_they_would_get_past_a_reaction(evade, attacks):
    ann = {"skills": [{"name": "Regular Melee", "level": 4}]}
    table = fight("Ann", "Orc", Ann=ann, Orc={"skills": [{"name": "Evade", "level": evade}]})
    twice = {"action": "attack", "target": table["Orc"].key, "amount": "2"}
    for last_turn in ({}, twice):
        assert suggested_turn(table.wait("Ann"), last_turn).get("amount", "1") == attacks
