import pytest

from rules.core import Style
from rules.core.automation.state import Tactic
from rules.core.automation.tactics import tactical_draft
from rules.core.commands import SetOption
from rules.core.forms.form import Filling
from tests.rules.flamepunk.fights import GAME, duel
from tests.support.rules_harness import GM

ENOUGH = "when it saves enough"


@pytest.mark.parametrize(
    ("orders", "damage"),
    [
        ({"defend": "never dodge"}, 4),
        ({"defend": "always the best defence"}, 1),
        ({"defend": ENOUGH, "saves_at_least": 3, "keep_dice": 2}, 1),
        ({"defend": ENOUGH, "saves_at_least": 4}, 4),
        ({"defend": ENOUGH, "keep_dice": 3}, 4),
    ],
)
def test_orders_to_defend(orders, damage):
    table = duel(thug_pool=3)
    table.orders("Thug", **orders)
    table.attack(6, 6)
    assert table.damage() == damage


@pytest.mark.parametrize(("pool", "waiting"), [(0, ("Jax", "declare")), (1, ("Thug", "react"))])
def test_the_free_removal_order_never_decides_a_dodge(pool, waiting):
    table = duel(thug_pool=pool)
    table.orders("Thug", free_removal="the best for me")
    table.attack(1, 6, 6, stunt="sweep")
    assert (table.waiting, table.damage()) == ([waiting], 1 - pool)


@pytest.mark.parametrize(
    ("reroll", "new", "damage"), [("for the best expected damage", [6], 9), ("never", [], 4)]
)
def test_orders_to_reroll(reroll, new, damage):
    table = duel()
    table.orders("Jax", reroll=reroll)
    table.answer("Jax", action="aim")
    table.answer("Jax", action="attack", amount=3)
    table.roll("Jax", 2, 6, 6, *new)
    assert table.damage() == damage


@pytest.mark.parametrize(
    ("orders", "faces", "damage"),
    [
        ({"burners_fortune": "never"}, (4,), 0),
        ({"burners_fortune": "only to save a miss"}, (4,), 1),
        ({"burners_fortune": "only to save a miss"}, (4, 5), 1),
        ({"burners_fortune": "only to save a miss", "keep_pyros": 6}, (4,), 0),
        ({"burners_fortune": "when it adds enough", "adds_at_least": 3}, (4, 5), 4),
        ({"burners_fortune": "when it adds enough", "adds_at_least": 4}, (4, 5), 1),
    ],
)
def test_orders_for_burners_fortune(orders, faces, damage):
    table = duel({"burners_fortune": "proficient"})
    table.orders("Jax", **orders)
    table.attack(*faces)
    assert (table.damage(), table.up) == (damage, ["Jax"])


@pytest.mark.parametrize(
    ("action", "habit"), [("dodge", "always the best defence"), ("take", "never dodge")]
)
def test_always_do_this_turns_a_defence_into_an_order(action, habit):
    table = duel(thug_pool=3)
    table.attack(6, 6)
    table.answer("Thug", action=action)
    assert table.automation("Thug").habit.defend == habit


def tactic(table, style=Style.ALL_OUT):
    wait = table.wait("Jax")
    progress = wait.fill(tactical_draft(wait, Tactic(style=style)), Filling.AUTOMATIC)
    return {entry.field.name: entry.shown for entry in progress.entries}


def test_all_out_rolls_everything_and_cautious_keeps_a_dodge():
    table = duel(thug_pool=4)
    assert tactic(table)["amount"] == "6 (all)"
    assert tactic(table, Style.CAUTIOUS)["amount"] == "5"


def test_tactics_stand_close_in_and_pick_up_a_weapon():
    table = duel({"weapons": "Firemaul"}, start_range="short")
    table.answer("Jax", action="drop")
    assert tactic(table)["using"] == "Toward"
    table.set("Jax", "prone", "yes")
    assert tactic(table)["action"] == "Stand up"
    table.set("Jax", "range to Thug", "melee")
    assert tactic(table) == {"action": "Draw or pick up", "using": "Firemaul"}


def test_tactics_save_dice_that_could_not_get_through_armour():
    table = duel(thug={"armour": "Stonecarve"})
    table.set("Jax", "pool", 3)
    assert tactic(table)["action"] == "Set aside"


def test_a_cautious_long_shot_is_aimed():
    assert (
        tactic(duel({"weapons": "Crossbow"}, start_range="long"), Style.CAUTIOUS)["action"] == "Aim"
    )


def test_a_veiled_npc_shows_its_pool_but_not_its_wounds_or_armour():
    table = duel(thug={"armour": "Steelplate", "weapons": "Plain blade"}, thug_pool=2)
    table.do(SetOption(by=GM, name="npc numbers", value="no"))
    assert GAME.in_a_line(table.view, table.view[2]) == "2 dice · Plain blade"
    table.attack(6, 6, 6, 6)
    table.answer("Thug", action="dodge")
    assert "Jax hits Thug unarmed." in table.told
    assert not any(secret in table.told for secret in ("Steelplate", "damage", "47"))


def test_a_hidden_marksman_aims_unseen_and_appears_when_he_shoots():
    table = duel()
    table.npc("Sniper", hidden=True, focus=12, weapons="Crossbow")
    table.answer("Sniper", action="aim", target="Jax")
    assert table.told == ""
    table.answer("Sniper", action="attack", target="Jax", amount=2)
    assert "Sniper appears" in table.told
