from rules.core import commands as do
from rules.core.automation.state import Tactic
from rules.core.commands.automation import SetPlan
from tests.rules.core.brawls import BO, HIT, MISS, idle, pub, punch, undo
from tests.support.rules_harness import GM

PUNCH = {"action": "punch", "target": "Thug 1"}


def test_a_second_post_answers_to_its_own_turn_and_not_to_an_earlier_one_left_untold():
    table = pub()
    idle(table)
    punch(table, "Bo", "Thug 1", HIT)
    table.do(SetPlan(by=BO, who="Bo", draft=PUNCH, on_hit="Pow", on_miss="Oof"))
    idle(table, 2)
    table.answer("Ann", action="wait", dice=[MISS])
    assert "Oof" in table.told
    assert "Pow" not in table.told


def test_an_npcs_second_post_written_ahead_is_posted():
    table = pub()
    draft = {"action": "punch", "target": "Ann"}
    table.do(SetPlan(by=GM, who="Thug 1", draft=draft, on_hit="Pow"))
    idle(table)
    table.answer("Bo", action="wait", dice=[HIT])
    assert "Pow" in table.told


def test_the_nearest_foe_is_a_fallback_and_an_ally_never_is():
    table = pub()
    table.do(SetPlan(by=BO, who="Bo", draft=PUNCH | {"fallback": "nearest"}))
    table.do(do.Remove(by=GM, who="Thug 1"))
    table.answer("Ann", action="wait", dice=[HIT])
    assert "Bo hits Thug 2." in table.told


def test_a_target_that_was_the_only_choice_is_still_the_plans_target():
    table = pub()
    table.do(do.Remove(by=GM, who="Thug 2"))
    table.do(do.Remove(by=GM, who="Ann"))
    table.answer("Bo", action="wait")
    table.do(SetPlan(by=BO, who="Bo", draft={"action": "punch"}))
    table.join("Cy")
    table.answer("Thug 1", action="wait")
    table.answer("Cy", action="wait", dice=[HIT])
    assert "Bo hits Thug 1." in table.told


def test_a_runs_credit_comes_before_the_next_rounds_heading():
    table = pub()
    table.automation("Thug 1").tactic = table.automation("Thug 2").tactic = Tactic()
    idle(table)
    table.answer("Bo", action="wait", dice=[MISS, MISS])
    assert table.told.endswith("Thug 1 and Thug 2 act on tactics.\nRound 2")


def test_undo_gives_back_only_the_plans_whose_turns_it_takes_back():
    table = pub()
    table.do(SetPlan(by=BO, who="Bo", draft=PUNCH, prose="Bo charges."))
    before = table.fight.model_dump_json()
    table.answer("Ann", action="wait", dice=[MISS])
    after = table.fight.model_dump_json()
    idle(table)
    undo(table, after)
    assert table.automation("Bo").plan is None
    undo(table, before)
    assert table.automation("Bo").plan.prose == "Bo charges."


def test_undo_does_not_show_the_last_players_plan_to_the_next():
    table = pub()
    table.do(SetPlan(by=BO, who="Bo", draft=PUNCH, prose="Bo charges.", on_hit="Unposted."))
    before = table.fight.model_dump_json()
    table.answer("Ann", action="wait", dice=[MISS])
    table.do(do.Reassign(by=GM, who="Bo", to=7))
    undo(table, before)
    assert table.automation("Bo").plan is None
