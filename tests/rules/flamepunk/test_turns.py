import pytest

from rules.core import Presence, Refusal
from rules.core.commands import Leave, Remove, Skip
from rules.core.engine.waits import future_wait
from tests.rules.flamepunk.fights import GAME, Table, duel
from tests.support.rules_harness import GM


def brawl():
    table = Table()
    table.join("Jax")
    table.join("Lucia")
    table.npc("Thug", count=2)
    table.begin()
    return table


def miss(table, by, dice, target):
    table.attack(*[1] * dice, by=by, target=target)


def test_fp_01_players_and_ordinary_humans_start_with_their_own_numbers():
    table = brawl()
    jax, thug = table["Jax"].status, table["Thug 1"].status
    assert (jax.pool, jax.pyros, jax.wounds) == (6, 6, 12)
    assert (thug.pool, thug.pyros, thug.wounds) == (4, 3, 7)


def test_fp_01_an_ordinary_human_cannot_spend_pyros():
    table = duel(thug={"burners_fortune": "expert"}, thug_pool=4)
    table.set("Jax", "pool", 0)
    table.attack(4, by="Thug", target="Jax")
    assert "Thug misses Jax" in table.told


def test_fp_02_fp_03_fp_04_the_worked_round():
    table = brawl()
    assert table.up == ["Jax", "Lucia"]
    miss(table, "Jax", 2, "Thug 1")
    assert table.up == ["Lucia"]
    miss(table, "Lucia", 4, "Thug 1")
    assert table.up == ["Jax"]
    table.answer("Jax", action="set-aside", amount=1)
    assert table.up == ["Thug 1", "Thug 2"]
    miss(table, "Thug 2", 4, "Jax")
    miss(table, "Thug 1", 4, "Jax")
    miss(table, "Jax", 3, "Thug 1")
    assert table.fight.round == 1
    table.answer("Lucia", action="set-aside", amount=2)
    assert table.fight.round == 2
    assert [table.pool(name) for name in ("Jax", "Lucia", "Thug 1", "Thug 2")] == [4, 5, 2, 2]


def test_fp_02_a_dodge_changes_who_is_next_and_one_may_act_twice_running():
    table = duel(thug_pool=4)
    table.attack(1)
    assert table.up == ["Jax"]
    table.attack(5, 6)
    table.answer("Thug", action="dodge")
    assert (table.pool("Jax"), table.pool("Thug"), table.up) == (3, 3, ["Jax"])


def test_fp_03_there_is_no_free_pass_and_dice_set_aside_cannot_defend():
    table = duel(thug_pool=4)
    with pytest.raises(Refusal, match="give 1 to 6"):
        table.answer("Jax", action="set-aside", amount=0)
    table.do(Skip(by=GM, wait=table.wait("Jax").id))
    table.attack(6, by="Thug", target="Jax")
    assert (table["Jax"].status.set_aside, table.damage("Jax")) == (6, 1)


@pytest.mark.parametrize(("focus", "saved", "pool"), [(5, 1, 4), (5, 4, 5), (6, 6, 6)])
def test_fp_04_half_focus_rounds_up_and_stops_at_focus(focus, saved, pool):
    table = duel({"focus": focus})
    table.set("Jax", "pool", saved)
    table.answer("Jax", action="set-aside", amount="all")
    assert (table.pool("Jax"), table["Jax"].status.set_aside) == (pool, 0)


def test_fp_04_the_absent_have_no_dice_and_come_back_without_any():
    table = brawl()
    table.do(Leave(by=GM, who="Jax", how=Presence.BENCHED))
    assert (table.pool("Jax"), table.up) == (0, ["Lucia"])
    table.do(Leave(by=GM, who="Jax", how=Presence.FIGHTING))
    assert (table.pool("Jax"), table.up) == (0, ["Lucia"])


def test_a_newcomer_has_a_full_pool_at_once():
    table = duel()
    table.npc("Giant", focus=8)
    assert table.up == ["Giant"]


def test_dice_come_back_if_the_target_goes_before_the_roll():
    table = brawl()
    table.answer("Jax", action="attack", target="Thug 1", amount=4)
    table.do(Remove(by=GM, who="Thug 1"))
    assert (table.pool("Jax"), table.up) == (6, ["Jax", "Lucia"])


def test_one_with_an_empty_pool_plans_with_next_rounds_dice():
    table = duel()
    turn = future_wait(table.fight, table["Thug"]).fill({"action": "attack", "amount": "all"})
    assert turn.result.dice == 2


def test_fp_17_a_free_action_keeps_the_turn_even_in_a_tie():
    table = Table()
    table.join("Jax", weapons="Plain blade, Shield")
    table.join("Lucia")
    table.npc("Thug")
    table.begin()
    table.answer("Jax", action="holster", using="Shield")
    table.answer("Jax", action="drop")
    assert (table.up, table.pool("Jax"), table["Jax"].status.held) == (["Jax"], 6, [])


def test_fp_17_drawing_costs_a_die_for_each_empty_hand():
    table = duel({"weapons": "Plain blade, Crossbow"})
    with pytest.raises(Refusal, match="Crossbow needs two empty hands"):
        table.answer("Jax", action="draw", using="Crossbow")
    with pytest.raises(Refusal, match="Draw it first"):
        table.answer("Jax", action="attack", using="Crossbow", amount=1)
    table.answer("Jax", action="holster")
    table.answer("Jax", action="draw", using="Crossbow")
    assert (table.pool("Jax"), table["Jax"].status.held) == (4, ["Crossbow"])
    table.answer("Jax", action="drop")
    table.answer("Jax", action="draw", using="Plain blade")
    assert table.pool("Jax") == 3


def test_fp_17_armour_takes_three_dice_to_shed_and_then_stops_nothing():
    table = duel({"armour": "Steelplate"}, thug_pool=4)
    table.answer("Jax", action="wear")
    assert table.pool("Jax") == 3
    table.attack(6, 6, by="Thug", target="Jax")
    table.answer("Jax", action="take")
    assert table.damage("Jax") == 4


def test_the_gms_edits_are_brought_back_in_line_with_the_sheet():
    table = duel({"weapons": "Plain blade, Crossbow"})
    table.set("Jax", "held", "crossbow, plain blade, spoon")
    table.set("Jax", "sheet focus", 3)
    status = table["Jax"].status
    assert (status.held, status.pool, status.wounds) == (["Plain blade"], 3, 9)


def test_wounds_and_pyros_last_until_a_rest():
    table = duel()
    for name, value in {"wounds": 5, "pyros": 2, "prone": "yes", "pool": 1}.items():
        table.set("Jax", name, value)
    status = GAME.lasting(table["Jax"])
    assert (status.wounds, status.pyros, status.prone, status.pool) == (5, 2, False, 6)
    assert GAME.rested(table["Jax"].sheet, status).wounds == 12
