"""Drafts in a 0.1.0 database name their panels and subjects in exactly these forms."""

import pytest

from bot.framework import subjects
from rules.core.model.steps import WaitKind

STORED = [
    (subjects.AnswerSubject(7, 3, "player_turn"), "answer", "7:3:player_turn"),
    (subjects.WhoseSubject(7, WaitKind.DECLARE, roll=True), "whose", "7:declare:1"),
    (subjects.WhoseSubject(7, WaitKind.REACT), "whose", "7:react:0"),
    (subjects.PlanSubject(7, 3), "plan", "7:3"),
    (subjects.OddsSubject(7, 3), "odds", "7:3"),
    (subjects.OrdersSubject(7, "c:3,c:4"), "orders", "7:c:3,c:4"),
    (subjects.SavedOrdersSubject(12), "saved_orders", "12"),
    (subjects.JoinSubject(7, 2**62 + 1, ""), "join", "7:4611686018427387905:"),
    (subjects.JoinSubject(7, 55, "Act 2: Rebels"), "join", "7:55:Act 2: Rebels"),
    (subjects.JoinSubject(7, 55, "007"), "join", "7:55:007"),
    (subjects.CardSubject(12), "card", "12"),
    (subjects.GmValuesSubject(7, "c:3,c:4"), "tracked", "7:c:3,c:4"),
    (subjects.AmendSubject(7), "amend", "7"),
    (subjects.OptionsSubject(7), "options", "7"),
    (subjects.ServerSubject(), "server", ""),
]


@pytest.mark.parametrize(("subject", "panel", "stored"), STORED)
def test_a_subject_is_written_and_read_in_its_stored_form(subject, panel, stored):
    assert (subject.panel, subject.stored()) == (panel, stored)
    assert type(subject).read(stored) == subject


def test_a_subject_is_read_as_typed_values():
    whose = subjects.WhoseSubject.read("7:react:0")
    assert whose.fight == 7
    assert whose.kind is WaitKind.REACT
    assert whose.roll is False


async def test_every_panel_has_its_stored_form_pinned(harness):
    assert {panel for _, panel, _ in STORED} == set(harness.bot.panel_builders)
