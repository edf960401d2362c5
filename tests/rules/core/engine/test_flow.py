"""Narration, pausing, skipping and the ending."""

from rules.core import Phase, WaitKind
from rules.core import commands as do
from rules.core.engine.waits import open_waits
from rules.core.model.text import plain
from tests.rules.core.brawls import HIT, MISS, idle, last_blow, pub, punch, refused
from tests.support.rules_harness import GM


def narrations(table):
    waits = open_waits(table.fight)
    return [(wait.who.name, wait.need) for wait in waits if wait.kind is WaitKind.NARRATE]


def test_the_mechanics_land_at_once_and_narration_can_come_late():
    table = pub()
    punch(table, "Ann", "Thug 1", HIT)
    assert table["Thug 1"].status.grit == 2
    assert table.waiting == [("Bo", "declare")]
    assert narrations(table) == [("Ann", "owed")]

    idle(table)
    table.answer("Ann", prose="A left hook.")
    assert table.told.splitlines() == ["A left hook."]
    assert narrations(table) == []
    assert table.waiting == [("Thug 1", "declare")]


def test_one_post_tells_all_that_is_untold():
    table = pub()
    punch(table, "Ann", "Thug 1", HIT)
    idle(table, 3)
    punch(table, "Ann", "Thug 2", MISS)
    notes = table.wait("Ann", "narrate").fill({}).notes
    assert list(map(plain, notes)) == ["Ann hits Thug 1.", "Ann misses Thug 2."]
    table.answer("Ann", prose="One of two.")
    assert (table.told, narrations(table)) == ("One of two.", [])


def test_optional_narration_lapses_after_a_round():
    table = pub()
    punch(table, "Ann", "Thug 1", HIT)
    idle(table, 6)
    assert narrations(table) == [("Ann", "owed")]
    idle(table)
    assert narrations(table) == []


def test_narration_needs_words_and_has_a_stated_limit():
    table = pub()
    punch(table, "Ann", "Thug 1", HIT)
    with refused("This needs your words."):
        table.answer("Ann", prose=" \n")
    with refused("up to 6000 characters, not 6001"):
        table.answer("Ann", prose="a" * 6001)


def test_required_narration_holds_the_next_turn_for_players_but_not_npcs():
    table = pub(require_narration="yes")
    idle(table)
    punch(table, "Bo", "Thug 1", HIT)
    assert table.waiting == [("Bo", "narrate")]
    table.answer("Bo", prose="Thud.")
    punch(table, "Thug 1", "Bo", HIT)
    assert table.waiting == [("Thug 2", "declare")]
    assert narrations(table) == [("The GM", "offer")]


def test_required_narration_ends_with_its_teller():
    table = pub(require_narration="yes")
    punch(table, "Ann", "Thug 1", HIT)
    table.do(do.Remove(by=GM, who="Ann"))
    assert table.waiting == [("Bo", "declare")]


def test_a_pause_stops_play_but_not_narration():
    table = pub()
    punch(table, "Ann", "Thug 1", HIT)
    table.do(do.Pause(by=GM))
    with refused("The fight is paused."):
        idle(table)
    table.answer("Ann", prose="Meanwhile.")
    table.do(do.Resume(by=GM))
    assert idle(table) == ["Bo"]


def test_a_skip_passes_the_turn_and_says_so():
    table = pub()
    table.do(do.Skip(by=GM, wait=table.wait("Ann").id))
    assert table.told.splitlines() == ["Ann waits.", "Ann is skipped by the GM."]
    assert table.waiting == [("Bo", "declare")]


def test_with_one_side_left_the_gm_ends_it_and_narration_still_works():
    table = last_blow()
    assert table.waiting == [("The GM", "ruling")]
    table.answer("The GM", action="end")
    assert table.fight.phase is Phase.ENDED
    assert "over after 1 round" in table.told
    table.answer("Ann", prose="And stay down.")
    assert table.told == "And stay down."
    with refused("That fight is over."):
        table.npc("Latecomer")


def test_a_gm_who_goes_on_is_asked_again_only_after_another_side_has_come_and_gone():
    table = last_blow()
    table.answer("The GM", action="on")
    assert idle(table, 3) == ["Bo", "Ann", "Bo"]
    table.npc("Bouncer")
    table.set("Bouncer", "grit", 0)
    assert table.waiting == [("The GM", "ruling")]


def test_a_fight_cannot_go_on_with_nobody_left():
    table = pub()
    table.set("everyone", "grit", 0)
    with refused("Nobody is left to take a turn."):
        table.answer("The GM", action="on")


def test_a_hidden_enemy_keeps_the_fight_going():
    table = pub()
    table.do(do.Hide(by=GM, who="thugs"))
    assert table.waiting == [("Ann", "declare")]
