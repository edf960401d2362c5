"""Brawl, and the few lines that most tests of the core start with."""

import re

import pytest

from rules.core import Effect
from rules.core.access.rights import Caller
from rules.core.commands import AddEffect, Remove
from rules.core.engine.revisions import restore
from rules.refusal import Refusal
from tests.support.brawl import Brawl
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import GM, RulesHarness

BRAWL = Brawl()
MAPPED_BRAWL = Brawl()
MAPPED_BRAWL.uses_board = True

ANN, BO, STRANGER = Caller(user=1), Caller(user=2), Caller(user=9)
MANAGER = Caller(user=50, manager=True)
HIT, MISS = 6, 1


def pub(*, begin=True, ruleset=BRAWL, **options):
    """Ann and Bo against Thug 1 and Thug 2, who act in that order. All have 3 Grit."""
    table = RulesHarness(ruleset, **options)
    table.join("Ann")
    table.join("Bo")
    table.npc("Thug", count=2)
    if begin:
        table.begin()
    return table


def punch(table, who, target, face):
    table.answer(who, action="punch", target=target)
    table.roll(who, face)


def idle(table, turns=1):
    """Whoever is up waits, `turns` times. Returns their names."""
    names = []
    for _ in range(turns):
        ((name, _),) = table.waiting
        table.answer(name, action="wait")
        names.append(name)
    return names


def refused(words):
    return pytest.raises(Refusal, match=re.escape(words))


def dazed(table, who, rounds=None):
    table.do(AddEffect(by=GM, who=who, effect=Effect(name="Dazed", modifier=-1, rounds=rounds)))


def last_blow(face=HIT):
    """Ann has just floored the only foe."""
    table = pub()
    table.do(Remove(by=GM, who="Thug 2"))
    table.set("Thug 1", "grit", 1)
    punch(table, "Ann", "Thug 1", face)
    return table


def undo(table, snapshot):
    outcome = restore(table.fight, snapshot, table.automations, ScriptedDice())
    table.fight, table.automations, table.events = (
        outcome.fight,
        outcome.automations,
        outcome.events,
    )
