import pytest

from rules.core import Phase
from rules.core import commands as do
from rules.core.automation.state import Tactic
from rules.core.commands.absence import SetAutopilot
from rules.core.commands.automation import SetTactic
from rules.core.engine.apply import apply
from tests.rules.core.brawls import ANN, HIT, dazed, idle, last_blow, pub, punch, refused, undo
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import GM


def saved(table):
    return table.fight.model_dump_json()


def rules_state(table):
    return table.fight.model_dump(exclude={"epoch"})


def test_advance_undo_advance_ticks_an_effect_once():
    table = pub()
    dazed(table, "Ann", rounds=3)
    idle(table, 3)
    before = saved(table)
    idle(table)
    undo(table, before)
    assert (table.fight.round, table["Ann"].effects[0].rounds) == (1, 3)
    idle(table)
    assert (table.fight.round, table["Ann"].effects[0].rounds) == (2, 2)


def test_undoing_a_kill_brings_everything_back_even_after_the_end():
    table = pub()
    table.set("thugs", "grit", 1)
    table.set("Thug 2", "presence", "fled")
    dazed(table, "Thug 1", rounds=2)
    table.answer("Ann", action="punch", target="Thug 1")
    before, state = saved(table), rules_state(table)
    table.roll("Ann", HIT)
    table.answer("The GM", action="end")
    undo(table, before)
    assert rules_state(table) == state
    assert table.waiting == [("Ann", "roll")]


def test_no_button_from_before_an_undo_works_after_it():
    table = pub()
    before, buttons = saved(table), []
    for _ in range(2):
        buttons.append(table.wait("Ann").id)
        idle(table)
        undo(table, before)
    for button in buttons:
        with refused("the fight has moved on"):
            table.do(do.Answer(by=ANN, wait=button, draft={"action": "wait"}))


def test_undo_keeps_todays_gm_table_options_and_pause_but_not_the_games_options():
    table = pub()
    before = saved(table)
    table.do(do.SetOption(by=GM, name="difficulty", value="6"))
    table.do(do.SetOption(by=GM, name="turn deadline", value="off"))
    table.do(do.Pause(by=GM))
    table.do(do.Handover(by=GM, to=7))
    undo(table, before)
    fight = table.fight
    assert (fight.gm, fight.table.turn_deadline, fight.phase) == (7, None, Phase.PAUSED)
    assert fight.options.difficulty == 4


@pytest.mark.parametrize(
    ("command", "undoable"),
    [
        (do.SetOption(by=GM, name="difficulty", value="6"), True),
        (do.End(by=GM), True),
        (do.SetOption(by=GM, name="invite only", value="yes"), False),
        (do.Pause(by=GM), False),
        (do.Handover(by=GM, to=7), False),
    ],
)
def test_undo_steps_over_what_it_would_not_restore(command, undoable):
    assert apply(pub().fight, command, ScriptedDice()).undoable is undoable


@pytest.mark.parametrize("turns", [1, 3], ids=["in the round", "across rounds"])
def test_narration_already_posted_is_not_owed_again(turns):
    table = pub()
    punch(table, "Ann", "Thug 1", HIT)
    idle(table, turns - 1)
    before = saved(table)
    idle(table)
    table.answer("Ann", kind="narrate", prose="A left hook.")
    undo(table, before)
    assert table.fight.untold == []


def test_amending_keeps_the_die_and_lands_the_result_again():
    table = pub()
    punch(table, "Ann", "Thug 1", 3)
    table.amend(difficulty=3)
    assert "(Difficulty: 3). The dice stand." in table.told
    assert [die.face for die in table.rolls[0].dice] == [3]
    assert table["Thug 1"].status.grit == 2
    assert [untold.success for untold in table.fight.untold] == [True]

    table.amend(difficulty=5)
    assert table["Thug 1"].status.grit == 3
    assert table.waiting == [("Bo", "declare")]


def test_amending_a_kill_reopens_the_fight():
    table = last_blow(face=4)
    table.amend(difficulty=5)
    assert table["Thug 1"].fighting
    assert table.waiting == [("Bo", "declare")]


def test_an_amendment_must_change_something_legally():
    table = last_blow()
    with refused("That changes nothing."):
        table.amend(difficulty=4)
    with refused("give 2 to 6"):
        table.amend(difficulty=9)


def test_amending_leaves_a_paused_fight_paused():
    table = pub()
    punch(table, "Ann", "Thug 1", 3)
    table.do(do.Pause(by=GM))
    table.amend(difficulty=3)
    assert (table.fight.phase, table["Thug 1"].status.grit) == (Phase.PAUSED, 2)


def thugs_miss_ann():
    """Bo has punched Thug 1, who has 1 Grit, with a 3. Then the Thugs threw a 1 and a 2."""
    table = pub()
    table.set("Thug 1", "grit", 1)
    table.do(SetTactic(by=GM, who="NPCs", tactic=Tactic()))
    idle(table)
    table.answer("Bo", action="punch", target="Thug 1")
    table.roll("Bo", 3, 1, 2)
    return table


def faces(table):
    return [roll.dice[0].face for roll in table.rolls]


def test_a_later_result_keeps_its_own_die_when_the_one_between_no_longer_happens():
    table = thugs_miss_ann()
    table.amend(index=0, difficulty=3)
    assert faces(table) == [3, 2]
    table.amend(index=0, difficulty=4)
    assert faces(table) == [3, 1, 2]


@pytest.mark.parametrize(("target", "new_dice", "face"), [("Ann", [], 1), ("Bo", [5], 5)])
def test_a_kept_die_goes_only_to_the_same_move(target, new_dice, face):
    table = thugs_miss_ann()
    table.do(SetTactic(by=GM, who="NPCs", tactic=None))
    table.amend(index=0, difficulty=5)
    table.answer("Thug 1", action="punch", target=target)
    if new_dice:
        table.roll("Thug 1", *new_dice)
    assert faces(table) == [face]


def test_an_undo_discards_a_kept_die_like_any_other():
    table = thugs_miss_ann()
    table.do(SetTactic(by=GM, who="NPCs", tactic=None))
    table.amend(index=0, difficulty=5)
    before = saved(table)
    table.answer("Thug 1", action="punch", target="Ann")
    undo(table, before)
    punch(table, "Thug 1", "Ann", 6)
    assert faces(table) == [6]


def test_players_read_the_same_amendment_whether_or_not_someone_is_hidden():
    told = []
    for lurker in (False, True):
        table = pub()
        if lurker:
            table.npc("Lurker", hidden=True)
        punch(table, "Ann", "Thug 1", 3)
        table.amend(difficulty=3)
        told.append(table.told)
    assert told[0] == told[1]
    assert "(Difficulty: 3). The dice stand. It was: Ann misses Thug 1." in told[1]


def test_a_declaration_that_brings_someone_out_of_hiding_cannot_be_withdrawn():
    table = pub()
    idle(table, 2)
    punching = {"action": "punch", "target": "Ann"}
    declare = do.Answer(by=GM, wait=table.wait("Thug 1").id, draft=punching)
    assert apply(table.fight, declare, ScriptedDice()).withdrawable
    table.do(do.Hide(by=GM, who="Thug 1"))
    assert not apply(table.fight, declare, ScriptedDice()).withdrawable


@pytest.mark.parametrize("index", [0, -1])
def test_an_amendment_does_not_send_a_table_on_autopilot_further(index):
    table = pub()
    table.do(SetTactic(by=GM, who="NPCs", tactic=Tactic()))
    table.do(SetAutopilot(by=GM, who="Players"), [1] * 8)
    table.amend(index=index, difficulty=5)
    assert (table.fight.round, table.waiting) == (3, [("Ann", "declare")])
