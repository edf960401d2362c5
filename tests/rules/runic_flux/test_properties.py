from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule, run_state_machine_as_test

from rules.core.engine.waits import open_waits
from rules.runic_flux import RunicFlux
from rules.runic_flux.state import Action, ActionKind, Declaration
from tests.support.fight_machine import FightMachine, fight_machine
from tests.support.random_play import random_draft
from tests.support.rules_harness import words_of

ENDS_WITHIN = 2000
TEAMWORK = ("deliver", "support", "combo", "hold", "protect")
EAGERNESS = {"narrate": 0.001, "rash": 0.01, "act_now": 0.03, "jump_in": 0.1}
"""Holders who took every offer would never see a trigger or a last call."""
MILESTONES = {
    "a tie": "is up, at the same time as",
    "wounds kept back": "The tied turns are over",
    "a jump-in": "may jump in",
    "a trigger": "was holding for",
    "a last call": "Last call",
    "a part promised": "Combo, and will add",
    "a part rolled": " adds ",
    "a delivery": "deliver the Combo on",
    "an action without thinking": "acts without thinking",
}
# Teamwork has every rule of the plain machine, so the default run needs only that one.
TestProperties = pytest.mark.slow(fight_machine(RunicFlux(), ends_within=ENDS_WITHIN))

seeds = st.integers(0, 2**32).map(Random)


def other_rash_actions(fight, random):
    for fixed in (fight.state.rash, fight.state.fixed):
        for who in fixed:
            fixed[who] = Declaration(actions=[Action(deed=ActionKind.STAND)] * random.randint(1, 3))


class Teamwork(FightMachine):
    """The shared machine, also leaning towards what uniform choices seldom reach."""

    ruleset, ends_within, vary = RunicFlux(), ENDS_WITHIN, (other_rash_actions,)
    resource, reached = "stun", set()

    @initialize(random=seeds, powers=st.booleans())
    def set_up(self, random, powers):
        super().set_up(random=random, keep_map=False, powers=powers)
        self.people_work_together(random=random)

    @rule(random=seeds)
    def people_work_together(self, random):
        for _ in range(40):
            if not self.active or len(self.fight.sides) < 2:
                return
            waits = open_waits(self.fight)
            (wait,) = random.choices(waits, [EAGERNESS.get(w.question.tag, 1) for w in waits])
            menu = wait.fill({}).next
            wanted = [o.key for o in menu.options if o.key in TEAMWORK] if menu else []
            lean = {"action": random.choice(wanted)} if wanted and random.random() < 0.7 else {}
            if lean.get("action") == "hold":
                lean["target"] = random.choice(wait.view.opponents(wait.who) or [wait.who]).key
            draft = random_draft(lambda d, w=wait, lean=lean: w.fill(d | lean), random, fiddle=0.4)
            self.run(self.answer(wait, draft | lean))

    def answer(self, wait, draft):
        self.notice(wait.prompt())
        return super().answer(wait, draft)

    def accept(self, outcome, before):
        self.notice(words_of(outcome.events))
        super().accept(outcome, before)

    def notice(self, text):
        self.reached.update(name for name, words in MILESTONES.items() if words in text)


def test_the_shared_properties_hold_through_ties_jump_ins_and_combos():
    usual = TestProperties.settings
    shorter = settings(usual, max_examples=usual.max_examples // 2, stateful_step_count=20)
    run_state_machine_as_test(Teamwork, settings=shorter)
    assert Teamwork.reached == set(MILESTONES)
