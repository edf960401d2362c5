import pytest

from rules.core import Effect, Presence, Until
from rules.core.access.projection import project_events
from rules.core.access.summary import summarise
from rules.core.automation.state import Tactic
from rules.core.commands import AddEffect, RemoveEffect
from rules.core.model.events import FactKind, Said
from tests.releases.brawl_0_1_0 import Brawl as OldBrawl
from tests.rules.aprpg import fights as aprpg
from tests.rules.core.brawls import HIT, idle, pub, punch, refused, undo
from tests.rules.flamepunk import fights as flamepunk
from tests.rules.post_roll_post import fights as prp
from tests.rules.runic_flux import fights as flux
from tests.support.rules_harness import GM


def afflict(table, who, name="Burning", *, source=None, dice=(), **fields):
    table.do(AddEffect(by=GM, who=who, effect=Effect(name=name, **fields), source=source), dice)


def facts(events):
    return [fact for event in events if isinstance(event, Said) for fact in event.facts]


def test_it_ticks_at_each_of_its_round_ends_and_undo_restores_it():
    table = pub()
    afflict(table, "Ann", harm=1, rounds=2)
    assert table.told == "Ann gains Burning (1 damage a round, 2 rounds)."
    idle(table, 3)
    before = table.fight.model_dump_json()
    idle(table)
    assert table.told.endswith("Ann takes 1 damage from Burning.\nRound 2")
    undo(table, before)
    assert (table["Ann"].status.grit, table["Ann"].effects[0].rounds) == (3, 2)
    idle(table, 9)
    assert (table["Ann"].status.grit, table["Ann"].effects) == (1, [])


@pytest.mark.parametrize("game", [None, OldBrawl()])
def test_a_tick_fells_whoever_was_next_and_its_source_gets_the_credit(game):
    table = pub(ruleset=game) if game else pub()
    afflict(table, "Ann", harm=3, source="Thug 2")
    idle(table, 4)
    assert (table["Ann"].presence, table.waiting) == (Presence.OUT, [("Bo", "declare")])
    # Release 0.1.0's example takes out the fallen itself, and names nobody for it.
    credits = [(fact.kind, fact.actor) for fact in facts(table.events)]
    assert credits == [("harm", 4), ("defeat", None if game else 4)]


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        (Until.TURN_STARTS, 3),
        (Until.TURN_ENDS, 4),
        (Until.SOURCE_TURN_STARTS, 1),
        (Until.SOURCE_TURN_ENDS, 2),
    ],
)
def test_each_end_comes_on_its_turn(until, turns):
    table = pub()
    idle(table)
    afflict(table, "Ann", until=until, source="Thug 1")
    idle(table, turns - 1)
    assert table["Ann"].effects
    idle(table)
    assert "Burning wears off Ann." in table.told


def test_an_end_on_the_sources_turn_needs_a_source_and_does_not_outlast_its_fall():
    table = pub()
    with refused("Say whose turn ends it"):
        afflict(table, "Ann", until=Until.SOURCE_TURN_ENDS)
    afflict(table, "Ann", until=Until.SOURCE_TURN_ENDS, source="Thug 1")
    table.set("Thug 1", "grit", 0)
    idle(table, 3)
    assert table["Ann"].effects == []


def test_one_that_sees_no_rounds_end_ticks_once_as_it_goes():
    table = pub()
    afflict(table, "Bo", harm=1, until=Until.TURN_ENDS)
    idle(table, 8)
    assert table["Bo"].status.grit == 2


def test_a_stun_costs_turns_until_it_is_shaken_off():
    table = pub()
    afflict(table, "Bo", "Stunned", bars=["acting"], shake_off="ordinary")
    table.answer("Ann", action="wait", dice=[3])
    assert "Bo cannot act (Stunned)." in table.told
    assert "Bo fails to shake off Stunned." in table.told
    assert idle(table, 2) == ["Thug 1", "Thug 2"]
    table.answer("Ann", action="wait", dice=[4])
    assert idle(table, 4) == ["Thug 1", "Thug 2", "Ann", "Bo"]


def test_when_nobody_can_act_the_gm_lets_each_round_pass_or_frees_someone():
    table = pub()
    afflict(table, "everyone", "Frozen", bars=["acting"])
    table.answer("The GM", kind="ruling")
    assert (table.fight.round, table.waiting) == (2, [("The GM", "ruling")])
    table.do(RemoveEffect(by=GM, who="Bo", name="Frozen"))
    assert table.waiting == [("Bo", "declare")]


def test_the_strongest_ward_absorbs():
    table = pub()
    afflict(table, "Thug 1", "Ward", absorbs=1)
    punch(table, "Ann", "Thug 1", HIT)
    assert (table["Thug 1"].status.grit, "Ward absorbs all of it." in table.told) == (3, True)


def test_a_secret_one_is_the_gms_alone():
    table = pub()
    table.set("Thug 1", "grit", 1)
    afflict(table, "Thug 1", "Regrowth", harm=-1, secret=True)
    afflict(table, "Ann", "Curse", harm=3, secret=True, source="Thug 2")
    assert table.told == ""
    assert "Regrowth" not in summarise(table.view).model_dump_json()
    idle(table, 4)
    assert table["Thug 1"].status.grit == 2
    assert table.told == "Thug 2 waits.\nAnn takes 3 damage.\nAnn is floored.\nRound 2"
    seen = facts(project_events(table.events, gm=False))
    assert [(f.kind, f.actor, f.using) for f in seen] == [
        (FactKind.HARM, None, ""),
        (FactKind.DEFEAT, None, ""),
    ]


def test_flamepunk_counts_a_rounds_dice_as_one_turn():
    table = flamepunk.duel()
    afflict(table, "Jax", "Shaken", harm=1, shake_off="hard")
    table.answer("Jax", action="set-aside", amount=1)
    table.answer("Jax", action="set-aside", amount=5, dice=[5, 5, 5])
    assert (table.damage("Jax"), len(table["Jax"].effects), table.fight.round) == (1, 1, 2)
    table.answer("Jax", action="set-aside", amount="all", dice=[1, 1, 6])
    assert table["Jax"].effects == []


def test_flamepunk_bars_moves_and_defences():
    table = flamepunk.duel(thug_pool=2)
    afflict(table, "everyone", "Webbed", bars=["moving", "reacting"])
    assert "Move" not in table.offered("Jax")
    table.attack(6, 6)
    assert (table.damage(), table.pool("Thug")) == (4, 2)


def test_flamepunk_a_move_against_a_secret_bar_fails_and_costs_its_dice():
    table = flamepunk.duel()
    afflict(table, "Jax", "Rooted", bars=["moving"], secret=True)
    table.move(6, 6, target="withdraw")
    assert (table.range(), table.pool("Jax"), "Rooted" in table.told) == ("Melee", 4, False)


def test_runic_flux_ticks_before_initiative_and_a_hold_waits_out_nothing():
    table = flux.fight("Ann", "Bo", "Orc")
    afflict(table, "Bo", harm=4)
    afflict(table, "Ann", "Dazed", modifier=-3, until=Until.TURN_ENDS)
    table.answer("Ann", action="hold")
    flux.sit_out(table, "Bo", "Orc")
    assert table["Ann"].effects
    table.answer("Ann", action="pass", dice=[3, 2])
    assert (table["Ann"].effects, table["Bo"].fate, len(table.rolls)) == ([], "dying", 2)


def test_aprpg_a_stunned_enemy_neither_strikes_nor_hits_back():
    table = aprpg.marked(aprpg.duel())
    afflict(table, "Goon", "Stunned", bars=["acting", "reacting"], until=Until.TURN_ENDS)
    aprpg.attack(table, 8)
    assert (aprpg.harms(table), aprpg.up(table), table["Goon"].effects) == ((2, 0), "Asha", [])
    assert "marks" not in table.told


def test_aprpg_a_lone_enemy_has_many_turns_and_one_roll_a_round():
    table = aprpg.field()
    table.join("Bea")
    table.begin()
    afflict(table, "Goon", harm=1, shake_off="ordinary")
    aprpg.turns(table, 1)
    table.answer("Goon", action="wait", dice=[3, 4])
    assert aprpg.turns(table, 2) == "Bea Goon"
    assert (table.fight.round, aprpg.harms(table)) == (2, (1, 0))


def test_post_roll_post_asks_no_post_of_the_stunned():
    table = prp.duel()
    afflict(table, "Ana", "Stunned", bars=["acting"], shake_off="ordinary", dice=[60])
    assert (table.waiting, table["Ana"].effects) == ([("Orc", "declare")], [])
    assert table.fight.untold == []


def test_post_roll_post_asks_no_post_of_the_gm_when_every_npc_is_stunned():
    table = prp.duel()
    afflict(table, "Orc", "Stunned", bars=["acting"], rounds=2)
    table.turn("Ana", "defend")
    assert (table.fight.round, table.waiting) == (2, [("Ana", "declare")])


def test_putting_one_on_again_brings_no_second_tick_in_the_round():
    table = aprpg.field()
    table.join("Bea")
    table.begin()
    for _ in range(2):
        afflict(table, "Goon", harm=1, until=Until.TURN_ENDS)
        aprpg.turns(table, 2)
    assert (table.fight.round, aprpg.harms(table)) == (2, (1, 0))
    afflict(table, "Goon", harm=1, until=Until.TURN_ENDS)
    aprpg.turns(table, 2)
    afflict(table, "Goon", harm=1)
    aprpg.turns(table, 2)
    assert (table.fight.round, aprpg.harms(table)) == (3, (2, 0))


def test_flamepunk_a_lost_turn_loses_its_dice():
    table = flamepunk.duel(thug={"focus": 6}, thug_pool=3)
    afflict(table, "Thug", "Stunned", bars=["acting"], until=Until.TURN_ENDS)
    table.answer("Jax", action="set-aside", amount="all")
    assert "Thug loses 3 dice." in table.told
    assert (table.fight.round, table.pool("Thug")) == (2, 3)


def test_tactics_do_not_play_on_without_end_against_a_player_who_can_never_act():
    table = aprpg.duel()
    afflict(table, "Asha", "Stone", bars=["acting", "reacting"], absorbs=100)
    table.automation("Goon").tactic = Tactic()
    table.answer("Goon", action="wait")
    assert (table.fight.round, table.automations.chain) == (10, None)
    assert table.waiting == [("Goon", "declare")]


def test_runic_flux_an_action_without_thinking_starts_a_turn_like_any_other():
    table = flux.fight("Ann", "Orc")
    table.answer("Ann", action="pass")
    flux.take(table, "Ann", "Act without thinking", action="attack", target="Orc")
    afflict(table, "Ann", "Dazed", bars=["acting"], until=Until.TURN_STARTS)
    table.answer("Orc", action="pass", dice=[5, 2])
    assert (table["Ann"].effects, table.waiting) == ([], [("Orc", "react")])


def test_flamepunk_one_who_is_stunned_before_rolling_does_not_roll():
    table = flamepunk.duel()
    table.answer("Jax", action="attack", target="Thug", amount=2)
    afflict(table, "Jax", "Stunned", bars=["acting"], rounds=1)
    assert ("Jax loses 6 dice." in table.told, table.fight.round) == (True, 2)
