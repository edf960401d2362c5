from fractions import Fraction

import pytest

from rules.core import Effect, Presence
from rules.core.access.summary import summarise
from rules.core.automation.state import Plan, Tactic
from rules.core.automation.tactics import tactical_draft
from rules.core.commands import AddEffect
from rules.core.engine.waits import future_wait
from rules.core.model.text import plain
from tests.rules.aprpg import fights as aprpg
from tests.rules.core.brawls import refused
from tests.rules.flamepunk import fights as flamepunk
from tests.rules.post_roll_post import fights as prp
from tests.rules.runic_flux import fights as flux
from tests.support.rules_harness import GM

CURE = {"name": "Cure", "success": {"healing": 2}, "uses": 1}
BOLT = {"name": "Bolt", "check": "attack", "success": {"harm": 3}}
FIREBALL = {
    **{"name": "Fireball", "whom": "an area", "range": "far", "check": "resist", "recharge": 2},
    **{"success": {"harm": "2d6"}, "failure": {"harm": 1}},
}
VENOM = {
    **{"name": "Venom", "check": "resist"},
    "success": {"condition": {"name": "Poisoned", "harm": 1, "rounds": 2}},
}


def odds(table, name, draft):
    wait = table.wait(name)
    return wait.question.odds(wait.view, wait.subject, wait.fill(draft).result)


def tactic(table, name):
    wait = table.wait(name)
    return [e.shown for e in wait.fill(tactical_draft(wait, Tactic())).entries][:2]


def battlefield(*, ally_at="A1"):
    """Ana at A5 has a Fireball. Two Orcs stand side by side, and a third hides behind them."""
    table = prp.Table(prp.GAME)
    table.map(12, 9)
    table.join("Ana", square="A5", powers=[FIREBALL])
    table.join("Bo", square=ally_at)
    table.npc("Orc", square="F5")
    table.npc("Ogre", square="G5")
    table.npc("Lurker", square="G6", hidden=True)
    table.begin()
    return table


def test_an_area_shares_one_roll_catches_the_unseen_in_secret_and_recharges():
    table = battlefield()
    draft = prp.draft_of(table["Ana"], prp.act("Fireball", "F5"))
    assert odds(table, "Ana", draft).summary == "Works on each 6 times in 10"
    assert odds(table, "Ana", draft).means["Harm to Orc"] == Fraction(59 * 7 + 41, 100)
    assert "use Fireball at F5 on Orc and Ogre" in plain(table.wait("Ana").fill(draft).review)
    table.answer("Ana", draft, dice=[3, 4, 59, 60, 1])
    assert [table.lost(name) for name in ("Orc", "Ogre", "Lurker")] == [7, 1, 7]
    assert "Ogre resists Ana's Fireball, and takes 1 damage." in table.told
    assert "unseen" not in table.told
    assert "Lurker" not in table.told
    table.tell("Ana")
    with refused("recharging until round"):
        future_wait(table.fight, table["Ana"]).fill(draft)
    table.set("Ana", "powers used", "none")
    assert future_wait(table.fight, table["Ana"]).fill(draft).next is None


def test_a_power_for_a_whole_side_names_none_of_it_that_is_hidden():
    table = prp.duel(orc={"powers": [CURE | {"whom": "your side"}]})
    table.npc("Lurker", hidden=True)
    table.turn("Ana", "defend")
    table.declare("Orc", "Cure")
    assert table.told == "Orc tries to use Cure on Orc."


def test_an_amendment_keeps_every_die_where_it_was():
    table = battlefield()
    table.answer(
        "Ana", prp.draft_of(table["Ana"], prp.act("Fireball", "F5")), dice=[3, 4, 1, 60, 99]
    )
    table.amend(spared="Orc", difficulty="hard", bonus=1)
    assert [table.lost(name) for name in ("Orc", "Ogre", "Lurker")] == [0, 8, 2]
    assert table["Ana"].powers_used.popitem()[1].times == 1


def test_tactics_lay_a_blast_on_a_crowd_and_never_on_a_friend():
    assert tactic(battlefield(ally_at="F4"), "Ana") == ["Fireball", "F6"]
    table = battlefield(ally_at="F4")
    table.join("Cy", square="F6")
    assert tactic(table, "Ana")[0] != "Fireball"


def test_prp_an_attack_can_ignore_a_guard_and_take_both_actions():
    table = prp.duel({"powers": [BOLT | {"forbids": "block", "price": 2}]})
    table.set("Orc", "defending", "yes")
    with refused("Bolt takes 2 actions"):
        table.declare("Ana", "defend", prp.act("Bolt", "Orc"))
    assert odds(table, "Ana", prp.act("Bolt", "Orc")).chances == {"Hits Orc": Fraction(51, 100)}
    table.answer("Ana", prp.act("Bolt", "Orc"))
    table.roll("Ana", 50)
    assert table.lost("Orc") == 3


def test_prp_a_power_spends_what_is_carried_and_a_weapon_poisons():
    bomb = {"name": "Lob", "success": {"harm": 2}, "spends": {"bomb": 1}}
    fang = {"name": "Fang", "damage": "1", "on hit": VENOM}
    table = prp.duel({"powers": [bomb], "items": [{"name": "Bomb"}], "weapons": [fang]})
    table.turn("Ana", prp.act("Lob", "Orc"), prp.attack("Orc"), dice=[50, 59])
    table.turn("Orc", "defend")
    assert table.lost("Orc") == 2 + 1 + 1
    assert "Lob" not in table.offered("Ana")


def test_flamepunk_an_attack_is_rolled_from_the_pool_and_can_forbid_a_dodge():
    bolt = BOLT | {"range": "touch", "price": 2, "spends": {"Pyros": 2}, "forbids": "dodge"}
    table = flamepunk.duel({"powers": [bolt]}, {"close_combat": "proficient"}, thug_pool=2)
    with refused("give 2 to 6"):
        table.answer("Jax", action="Bolt", amount=1)
    table.answer("Jax", action="Bolt", amount=2)
    table.roll("Jax", 1, 5)
    assert table.shortcuts("Thug") == ["Parry: no hit, costs 1 die", "Take it: Bolt"]
    table.answer("Thug", action="take")
    assert (table.damage(), table.pool("Jax"), table["Jax"].status.pyros) == (3, 4, 4)


def test_flamepunk_a_push_is_one_band_and_a_heal_takes_its_price():
    shove = {"name": "Shove", "check": "resist", "success": {"push": 3}}
    table = flamepunk.duel({"powers": [CURE | {"price": 3}, shove]})
    assert odds(table, "Jax", {"action": "Shove"}).chances == {"Works on Thug": Fraction(4, 9)}
    table.answer("Jax", action="Shove", dice=[4, 4])
    table.set("Jax", "wounds", 3)
    assert (table.range(), tactic(table, "Jax")) == ("Short", ["Cure", "Jax"])
    table.answer("Jax", action="Cure", target="Jax")
    assert (table["Jax"].status.wounds, table.pool("Jax")) == (5, 2)


def test_runic_flux_healing_needs_no_ruling_and_brings_back_the_dying():
    table = flux.fight("Ann", "Bo", "Orc", Ann={"powers": [CURE]})
    table.set("Bo", "damage level", 4)
    with refused("Only one power"):
        table.answer("Ann", {"action": "Cure", "target": "Bo", "2.action": "Cure"})
    table.answer("Ann", action="Cure", target="Bo")
    assert (table["Bo"].presence, table["Bo"].status.damage_level) == (Presence.FIGHTING, 2)
    assert table.waiting == [("Bo", "declare")]


@pytest.mark.parametrize(
    ("sheet", "draft"),
    [
        ({"powers": [BOLT | {"forbids": "block"}]}, {"action": "Bolt"}),
        ({"weapons": [{"name": "Gun", "forbids": "block"}]}, {"action": "attack", "using": "Gun"}),
    ],
)
def test_runic_flux_an_attack_can_forbid_a_block(sheet, draft):
    table = flux.fight("Ann", "Orc", Ann=sheet)
    table.answer("Ann", draft)
    table.roll("Ann")
    assert set(table.offered("Orc")) == {"Evade", "Evade, half-hearted", "No reaction"}


def test_runic_flux_one_felled_by_a_power_in_a_tie_still_acts():
    wave = BOLT | {"forbids": "dodge, block", "success": {"harm": 4}}
    table = flux.fight("Ann", "Orc", initiative=(3, 3), Ann={"powers": [wave]})
    table.answer("Ann", action="Bolt")
    table.roll("Ann", 3, 3)
    assert (table.waiting, table["Orc"].fighting) == ([("Orc", "declare")], True)
    table.answer("Orc", action="pass")
    assert table["Orc"].fate == "dead"


def test_aprpg_a_players_attack_draws_harm_back_unless_it_forbids_a_block():
    for forbids, taken in (([], 2), (["block"], 0)):
        table = aprpg.duel(powers=[BOLT | {"forbids": forbids}])
        assert odds(table, "Asha", {"action": "Bolt"}).chances == {"Hits Goon": Fraction(21, 36)}
        table.answer("Asha", action="Bolt")
        table.roll("Asha", 3, 4)
        assert aprpg.harms(table) == (3, taken)


def test_aprpg_an_enemys_attack_strikes_at_once_and_is_evaded_by_half():
    table = aprpg.duel(goon={"powers": [BOLT | {"success": {"harm": "1d6"}}]})
    aprpg.turns(table, 1)
    table.answer("Goon", action="Bolt", dice=[5])
    table.answer("Asha", action="evade", dice=[4, 4])
    assert (aprpg.harms(table), aprpg.up(table)) == ((0, 2), "Asha")


def test_aprpg_a_planned_touch_walks_up_to_its_target():
    table = aprpg.field(goon_at="M5", powers=[CURE | {"range": "touch"}])
    table.join("Bea", square="G5")
    table.set("Bea", "harm", 3)
    draft = future_wait(table.fight, table["Asha"]).fill({"action": "Cure", "target": "Bea"}).draft
    table.automation("Asha").plan = Plan(draft=draft)
    table.begin()
    assert (table["Bea"].status.harm, table["Asha"].square[0]) == (1, "F")


def test_what_is_always_on_works_in_secret_from_the_start():
    regrowth = {"name": "Regrowth", "harm": -2, "secret": True}
    power = {"name": "Troll", "whom": "yourself", "always on": True}
    table = aprpg.duel(goon={"powers": [power | {"success": {"condition": regrowth}}]})
    assert "Regrowth" not in table.told + summarise(table.view).model_dump_json()
    table.set("Goon", "harm", 5)
    aprpg.turns(table, 2)
    assert (aprpg.harms(table), "heals" in table.told) == ((3, 0), False)


def test_a_weapons_power_sets_off_no_other():
    sting = {"name": "Sting", "success": {"harm": 1}}
    both = {"attacks": [{"name": "Barb", "harm": 1, "on hit": sting}]}
    table = aprpg.duel(goon=both, **both)
    aprpg.attack(table, 8)
    assert aprpg.harms(table) == (2, 2)


def test_a_condition_with_no_room_is_told_and_holds_nothing_up():
    table = aprpg.duel(powers=[VENOM])
    for number in range(12):
        table.do(AddEffect(by=GM, who="Goon", effect=Effect(name=f"Curse {number}")))
    table.answer("Asha", action="Venom", dice=[1, 1])
    assert "so Poisoned does not take" in table.told
