"""Brawl, and the few lines that most tests of the core start with."""

import re

import pytest

from rules.core.rights import Caller
from rules.refusal import Refusal
from tests.support.brawl import Brawl
from tests.support.tabletop import Tabletop

BRAWL = Brawl()
MAPPED_BRAWL = Brawl()
MAPPED_BRAWL.uses_board = True

ANN, BO, STRANGER = Caller(user=1), Caller(user=2), Caller(user=9)
MANAGER = Caller(user=50, manager=True)
HIT, MISS = 6, 1


def pub(*, begin=True, ruleset=BRAWL, **options):
    """Ann and Bo against Thug 1 and Thug 2, who act in that order. All have 3 Grit."""
    table = Tabletop(ruleset, **options)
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
