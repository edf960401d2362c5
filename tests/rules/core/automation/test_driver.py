import pytest

from rules.core import Orders
from rules.core import commands as do
from rules.core.automation.driver import MOST_AUTOMATIC_ANSWERS
from rules.core.automation.state import Plan, PreparedNarration, Tactic, Targeting
from rules.core.commands.automation import SetTactic
from rules.core.engine.apply import apply
from rules.core.engine.revisions import before_result
from tests.rules.core.brawls import ANN, HIT, MAPPED_BRAWL, MISS, idle, pub, punch, refused, undo
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import GM


def plan_for_bo(table, **terms):
    table.automation("Bo").plan = Plan(
        draft={"action": "punch", "target": table["Thug 1"].key}, **terms
    )


def ann_waits(table, *dice):
    table.answer("Ann", action="wait", dice=dice)


def test_declare_and_roll_lasts_one_turn():
    table, draft = pub(), {"action": "punch", "target": "Thug 1"}
    table.do(do.Answer(by=ANN, wait=table.wait("Ann").id, draft=draft, then_roll=True), [HIT])
    idle(table, 3)
    table.answer("Ann", draft)
    assert table.waiting == [("Ann", "roll")]


def test_standing_orders_roll_and_only_what_happened_is_told():
    table = pub()
    table.automation("Ann").orders = Orders(roll_for_me=True)
    table.answer("Ann", action="punch", target="Thug 1", dice=[HIT])
    assert table.told == "Ann swings at Thug 1.\nAnn punches \nAnn hits Thug 1."
    assert table.waiting == [("Bo", "declare")]


def test_a_plain_summary_stands_in_for_required_narration():
    table = pub(require_narration="yes")
    table.automation("Ann").orders = Orders(plain_summary=True)
    punch(table, "Ann", "Thug 1", HIT)
    assert table.told.endswith("Ann hits Thug 1.")
    assert table.waiting == [("Bo", "declare")]


def test_a_plan_takes_one_whole_turn_inside_the_command_that_reached_it():
    table = pub()
    plan_for_bo(table, prose="Bo charges.")
    ann_waits(table, HIT)
    assert "Bo charges.\nBo swings at Thug 1.\nBo acts as planned." in table.told
    assert table["Thug 1"].status.grit == 2
    assert idle(table, 4) == ["Thug 1", "Thug 2", "Ann", "Bo"]


@pytest.mark.parametrize("required", ["yes", "no"])
@pytest.mark.parametrize(("face", "told", "untold"), [(HIT, "Pow", "Oof"), (MISS, "Oof", "Pow")])
def test_narration_written_ahead_follows_the_dice(required, face, told, untold):
    table = pub(require_narration=required)
    plan_for_bo(table, telling=PreparedNarration(on_hit="Pow", on_miss="Oof"))
    ann_waits(table, face)
    assert told in table.told
    assert untold not in table.told
    assert table.waiting == [("Thug 1", "declare")]


def test_a_plan_turns_to_its_fallback_only_when_its_target_is_gone():
    for grit, struck in ((3, "Thug 1"), (0, "Thug 2")):
        table = pub()
        plan_for_bo(table, fallback=table["Thug 2"].id)
        table.set("Thug 1", "grit", grit)
        ann_waits(table, HIT)
        assert f"Bo hits {struck}." in table.told


@pytest.mark.parametrize(
    ("terms", "hurt", "grit", "why"),
    [
        ({}, "Thug 1", 0, "cannot be chosen now"),
        ({"fallback": 3}, "Thug 1", 0, "cannot be chosen now"),
        ({"stop_below_health": 1.0}, "Bo", 2, "has been hurt since"),
        ({"stop_if_fallen": [4]}, "Thug 2", 0, "has fallen since"),
    ],
)
def test_a_plan_that_no_longer_stands_asks_the_player_and_keeps_its_prose(terms, hurt, grit, why):
    table = pub()
    plan_for_bo(table, prose="Bo charges.", **terms)
    table.set(hurt, "grit", grit)
    ann_waits(table)
    assert table.waiting == [("Bo", "declare")]
    assert why in table.automation("Bo").plan.halted
    assert table.automation("Bo").plan.prose == "Bo charges."
    assert "charges" not in table.told


def test_stop_conditions_that_are_not_met_stop_nothing():
    table = pub()
    plan_for_bo(table, stop_below_health=1.0, stop_if_fallen=[1])
    ann_waits(table, HIT)
    assert table.waiting == [("Thug 1", "declare")]


def test_a_plan_cannot_strike_someone_who_has_hidden_since():
    table = pub()
    plan_for_bo(table)
    table.do(do.Hide(by=GM, who="Thug 1"))
    ann_waits(table)
    assert table.waiting == [("Bo", "declare")]
    assert "Thug 1" not in table.automation("Bo").plan.halted


def test_a_plan_that_watches_an_undone_arrival_asks_the_player():
    table = pub()
    before = table.fight.model_dump_json()
    table.join("Cy")
    plan_for_bo(table, stop_if_fallen=[table["Cy"].id])
    undo(table, before)
    ann_waits(table)
    assert table.waiting == [("Bo", "declare")]


def test_a_plan_does_not_pass_to_whoever_arrives_after_its_target_was_undone():
    table = pub()
    before = table.fight.model_dump_json()
    table.npc("Bouncer")
    table.automation("Bo").plan = Plan(draft={"action": "punch", "target": table["Bouncer"].key})
    undo(table, before)
    table.join("Cy")
    ann_waits(table)
    assert table.waiting == [("Bo", "declare")]


@pytest.mark.parametrize(
    ("tactic", "struck"),
    [
        (Tactic(targeting=Targeting.NEAREST), "Near"),
        (Tactic(targeting=Targeting.WEAKEST), "Weak"),
        (Tactic(targeting=Targeting.ATTACKER), "Bo"),
        (Tactic(targeting=Targeting.NAMED, named=1), "Ann"),
        (Tactic(targeting=Targeting.NAMED, named=4), "Near"),
    ],
)
def test_tactics_pick_their_target_and_never_an_ally(tactic, struck):
    table = pub(ruleset=MAPPED_BRAWL)
    table.map(8, 6)
    table.join("Weak")
    table.join("Near", square="G4")
    table.set("Weak", "grit", 2)
    table.automation("Thug 1").tactic = tactic
    idle(table)
    table.answer("Bo", action="punch", target="Thug 1")
    table.roll("Bo", HIT, MISS)
    assert f"Thug 1 misses {struck}." in table.told
    assert "Thug 1 acts on tactics." in table.told


def test_a_tactic_that_only_proposes_waits_for_the_gm():
    table = pub()
    table.automation("Thug 1").tactic = Tactic(propose=True)
    assert idle(table, 3) == ["Ann", "Bo", "Thug 1"]


def test_autopilot_knows_only_what_its_player_does():
    table = pub()
    table.do(do.Hide(by=GM, who="thugs"))
    table.automation("Bo").autopilot = True
    ann_waits(table)
    assert table.told.splitlines() == ["Ann waits.", "Bo waits.", "Bo acts on autopilot."]


def test_nothing_automatic_ends_a_fight_or_runs_in_a_pause():
    table = pub()
    table.do(do.Remove(by=GM, who="Thug 2"))
    table.do(do.Pause(by=GM))
    table.automation("Ann").autopilot = table.automation("Bo").autopilot = True
    table.set("Thug 1", "grit", 1)
    table.do(do.Resume(by=GM), [HIT])
    assert table.waiting == [("The GM", "ruling")]


def test_a_fight_that_runs_itself_stops_after_a_whole_round_until_a_person_answers():
    table = pub(begin=False)
    table.automation("Ann").autopilot = table.automation("Bo").autopilot = True
    table.automation("Thug 1").tactic = table.automation("Thug 2").tactic = Tactic()
    table.begin([MISS] * 8)
    assert (table.fight.round, table.waiting) == (3, [("Ann", "declare")])
    table.set("Ann", "grit", 2)
    assert table.waiting == [("Ann", "declare")]
    table.answer("Ann", action="wait", dice=[MISS] * 7)
    assert table.fight.round == 5


def crowd():
    """Sixty in all, so a transaction's share is 240 / 60 = 4 answers: two NPCs' turns."""
    table = pub(begin=False)
    table.npc("Rat", count=56)
    table.do(SetTactic(by=GM, who="NPCs", tactic=Tactic()))
    table.begin()
    idle(table)
    table.answer("Bo", action="wait", dice=[MISS] * 2)
    return table


def test_a_long_chain_goes_on_a_share_at_a_time_until_a_person_is_needed():
    table = crowd()
    for turns in [2] * 28 + [0]:
        assert table.automations.chain
        table.do(do.ContinueChain(by=GM), [MISS] * turns)
    assert (table.automations.chain, table.waiting) == (None, [("Ann", "declare")])


def test_a_chain_that_would_never_end_stops_for_a_person():
    table = crowd()
    table.automations.chain.answers = MOST_AUTOMATIC_ANSWERS - 2
    table.do(do.ContinueChain(by=GM), [MISS])
    table.set("Ann", "grit", 2)
    assert (table.automations.chain, table.waiting) == (None, [("Rat 2", "declare")])


def test_a_pause_ends_a_chain_and_resuming_starts_another():
    table = crowd()
    table.do(do.Pause(by=GM))
    assert table.automations.chain is None
    table.do(do.Resume(by=GM), [MISS] * 2)
    assert table.automations.chain.answers == 4


def test_any_result_of_a_run_can_be_amended_with_its_own_dice():
    table = pub()
    table.npc("Rat")
    table.do(SetTactic(by=GM, who="NPCs", tactic=Tactic()))
    table.automation("Thug 2").plan = Plan(draft={"action": "punch", "target": "c:2"}, prose="Hah!")
    idle(table)
    table.answer("Bo", action="wait", dice=[HIT, 3, 2])
    point, fight = table.amend_point, table.fight
    assert [before_result(fight, point, n).steps[-1].face for n in range(3)] == [HIT, 3, 2]
    table.amend(index=1, difficulty=3)
    assert [who.status.grit for who in table.fight.combatants[:2]] == [2, 2]
    assert [roll.dice[0].face for roll in table.rolls] == [3, 2]
    assert table.waiting == [("Ann", "declare")]


def test_a_result_that_the_rules_no_longer_lead_to_is_refused():
    table = pub()
    table.do(SetTactic(by=GM, who="NPCs", tactic=Tactic()))
    idle(table)
    table.answer("Bo", action="wait", dice=[HIT, 3])
    table.amend_point.answers[0].draft["action"] = "kick"
    with refused("An upgrade has changed the rules"):
        table.amend(difficulty=3)


def test_a_declaration_can_be_withdrawn_only_until_an_automatic_answer_follows():
    table = pub()
    idle(table)
    waits = do.Answer(by=GM, wait=table.wait("Bo").id, draft={"action": "wait"})
    assert apply(table.fight, waits, ScriptedDice(), table.automations).withdrawable
    table.automation("Thug 1").plan = Plan(draft={"action": "wait"})
    followed = apply(table.fight, waits, ScriptedDice(), table.automations)
    assert (followed.throws, followed.withdrawable) == ([], False)


def test_a_wait_reopened_by_undo_is_answered_by_hand_and_orders_then_resume():
    table = pub()
    table.answer("Ann", action="punch", target="Thug 1")
    before = table.fight.model_dump_json()
    table.roll("Ann", HIT)
    table.automation("Ann").orders = Orders(roll_for_me=True)
    undo(table, before)
    table.set("Bo", "grit", 2)
    assert table.waiting == [("Ann", "roll")]
    table.roll("Ann", MISS)
    idle(table, 3)
    table.answer("Ann", action="punch", target="Thug 1", dice=[HIT])
    assert table.waiting == [("Bo", "declare")]


def test_a_newcomer_inherits_nothing_from_an_undone_arrival():
    table = pub()
    before = table.fight.model_dump_json()
    table.npc("Bouncer")
    table.automation("Bouncer").tactic = Tactic()
    undo(table, before)
    table.npc("Cook")
    assert table.automation("Cook").tactic is None


def test_a_change_of_hands_drops_the_last_players_plan():
    table = pub()
    plan_for_bo(table)
    table.do(do.Reassign(by=GM, who="Bo", to=7))
    ann_waits(table)
    assert table.waiting == [("Bo", "declare")]
