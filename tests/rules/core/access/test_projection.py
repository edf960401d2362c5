import pytest

from rules.core import Effect, Presence, Refusal
from rules.core import commands as do
from rules.core.access.projection import health_in_words, project, project_events
from rules.core.access.summary import summarise
from tests.rules.core.brawls import ANN, HIT, idle, pub, punch
from tests.support.rules_harness import GM, words_of


def ambush(**options):
    table = pub(**options)
    table.npc("Lurker", hidden=True)
    return table


def facts(table, name, *, gm=False):
    standings = summarise(project(table.fight, gm=gm)).standings
    return next(standing.facts for standing in standings if standing.name == name)


def test_a_hidden_npc_is_in_no_view_menu_or_arrival_notice():
    table = ambush()
    assert table.told == ""
    assert "Lurker joins" in words_of(project_events(table.events, gm=True))
    assert "Lurker" not in table.view.model_dump_json()
    assert list(table.offered("Ann", action="punch")) == ["Thug 1", "Thug 2", "Bo"]


@pytest.mark.parametrize("guess", ["Lurke", "Lurkr", "l", "c:5"])
def test_guessing_at_a_hidden_npc_is_refused_as_if_it_were_not_there(guess):
    def refusals(table):
        draft = {"action": "punch", "target": guess}
        for command in (
            do.Answer(by=ANN, wait=table.wait("Ann").id, draft=draft),
            do.Leave(by=ANN, who=guess, how=Presence.FLED),
            do.Reassign(by=ANN, who=guess, to=ANN.user),
        ):
            with pytest.raises(Refusal) as refusal:
                table.do(command)
            yield str(refusal.value)

    assert list(refusals(ambush())) == list(refusals(pub()))


@pytest.mark.parametrize(
    "command",
    [
        do.SetValue(by=GM, who="Lurker", name="grit", value="0"),
        do.SetValue(by=GM, who="Lurker", name="name", value="Shade"),
        do.AddEffect(by=GM, who="Lurker", effect=Effect(name="Hasted")),
        do.Remove(by=GM, who="Lurker"),
    ],
)
def test_what_the_gm_does_to_the_hidden_is_not_told(command):
    table = ambush()
    table.do(command)
    assert table.events
    assert table.told == ""


def test_a_hidden_npc_waits_in_silence_and_appears_when_it_strikes():
    table = ambush()
    idle(table, 4)
    table.answer("Lurker", action="wait", prose="It holds its breath.")
    assert table.told == "Round 2"
    idle(table, 4)
    table.answer("Lurker", action="punch", target="Ann", prose="It leaps.")
    assert table.told.splitlines() == ["It leaps.", "Lurker appears!", "Lurker swings at Ann."]


def test_hiding_again_leaves_no_trace_in_the_view():
    table = pub()
    idle(table, 2)
    punch(table, "Thug 1", "Ann", HIT)
    table.do(do.Hide(by=GM, who="Thug 1"))
    assert "Thug 1" not in table.view.model_dump_json()
    assert table.view[1].last_hit_by is None
    assert table["Ann"].last_hit_by == 3


def test_without_npc_numbers_players_get_words_and_totals():
    table = pub(npc_numbers="no")
    table.set("Thug 1", "sheet muscle", 2)
    assert table.told == "The GM adjusts Thug 1, who is unhurt."
    punch(table, "Ann", "Thug 1", HIT)
    assert facts(table, "Thug 1") == ["scratched"]
    assert facts(table, "Thug 1", gm=True) == ["Grit 2/3"]
    assert facts(table, "Ann") == ["Grit 3/3"]
    assert table.view[3].sheet.muscle == 0

    idle(table)
    punch(table, "Thug 1", "Ann", 3)
    (seen,) = project_events(table.rolls, gm=False)
    assert (seen.total, seen.dice, seen.modifiers) == (5, [], [])
    assert project_events(table.rolls, gm=True)[0].dice[0].face == 3


def test_projecting_changes_nothing():
    table = ambush(npc_numbers="no")
    before = table.fight.model_dump_json()
    summarise(table.view)
    assert table.fight.model_dump_json() == before


@pytest.mark.parametrize(
    ("health", "word"),
    [
        (1, "unhurt"),
        (0.99, "scratched"),
        (2 / 3, "scratched"),
        (0.65, "hurt"),
        (1 / 3, "hurt"),
        (0.32, "badly hurt"),
        (0.01, "badly hurt"),
        (0, "down"),
    ],
)
def test_health_is_told_in_thirds(health, word):
    assert health_in_words(health) == word


def test_a_view_does_not_tell_that_someone_hidden_is_up_or_has_declared():
    table = ambush()
    idle(table, 4)
    assert (table.fight.turns_started, table.view.turns_started) == ([table["Lurker"].id], [])
    table.answer("Lurker", action="punch", target="Ann")
    table.do(do.Hide(by=GM, who="Lurker"))
    assert (table.fight.turns_taken, table.view.turns_taken) == ([table["Lurker"].id], [])
