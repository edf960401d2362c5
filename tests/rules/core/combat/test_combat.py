"""The combat layer, as each game uses it."""

from random import Random

import pytest

from bot.registry import Registry
from rules.core import Consequence, Play, Presence, apply_consequence
from rules.core.access.projection import project_events
from rules.core.automation.state import AutomationState, Tactic
from rules.core.commands import Begin, ContinueChain, End, Hide, Join, Open, Remove
from rules.core.commands.absence import SetAutopilot
from rules.core.commands.automation import SetTactic
from rules.core.engine.apply import apply
from rules.core.files.coercion import read_model
from rules.core.model.events import Fact, Said, Tone
from rules.dice import RandomDice
from tests.rules.core.brawls import HIT, MISS, idle, pub, punch, refused
from tests.support.brawl import Brawl
from tests.support.rules_harness import GM, RulesHarness

GAMES = Registry()
each_game = pytest.mark.parametrize("game", ["flamepunk", "runic-flux", "aprpg", "post-roll-post"])


def facts(events, *, gm=True):
    told = (event for event in project_events(events, gm=gm) if isinstance(event, Said))
    return [fact.model_dump(exclude_defaults=True) for said in told for fact in said.facts]


def improvise(table, kind, amount, on, by):
    play = Play(table.fight, RandomDice(Random(0)))
    result = Consequence(kind=kind, subjects=[table[on].id], amount=amount)
    apply_consequence(play, result, table[by])
    return play.events


def duel(game, **options):
    table = RulesHarness(GAMES[game], **options)
    table.join("Ann")
    table.npc("Thug", count=2)
    table.fight = apply(table.fight, Begin(by=GM), RandomDice(Random(0))).fight
    return table


def test_a_hit_records_who_whom_with_what_how_much_and_who_fell():
    table = pub()
    table.set("Thug 1", "grit", 1)
    punch(table, "Ann", "Thug 1", HIT)
    assert facts(table.events) == [
        {"kind": "attack", "actor": 1, "target": 3, "using": "Fist", "success": True},
        {"kind": "harm", "actor": 1, "target": 3, "using": "Fist", "amount": 1},
        {"kind": "defeat", "actor": 1, "target": 3},
    ]


def test_a_miss_is_recorded_and_credits_nobody():
    table = pub()
    punch(table, "Ann", "Thug 1", MISS)
    assert [(fact["kind"], fact["success"]) for fact in facts(table.events)] == [("attack", False)]
    assert table["Thug 1"].last_hit_by is None


def test_players_get_no_amount_against_a_veiled_npc():
    table = pub(npc_numbers="no")
    punch(table, "Ann", "Thug 1", HIT)
    assert facts(table.events)[1]["amount"] == 1
    assert facts(table.events, gm=False)[1] == {
        "kind": "harm",
        "actor": 1,
        "target": 3,
        "using": "Fist",
    }


def test_a_fact_in_a_public_sentence_does_not_name_the_hidden_even_after_a_reveal():
    table = pub()
    table.do(Hide(by=GM, who="Thug"))
    play = Play(table.fight, RandomDice(Random(0)))
    play.record(play.say("A thud."), Fact(kind="harm", actor=3, target=4, using="Cosh", amount=2))
    play.reveal(table["Thug 1"])
    assert facts(play.events, gm=False) == [{"kind": "harm"}, {"kind": "discovery"}]


def test_a_sentence_stored_without_facts_still_reads():
    assert Said.model_validate_json('{"kind":"said","text":"Hit.","secret":false}').facts == []


@each_game
def test_improvised_harm_is_credited_and_can_fell_and_healing_brings_back(game):
    table = duel(game)
    assert facts(improvise(table, "damage", 100, "Thug 1", by="Ann")) == [
        {"kind": "harm", "actor": 1, "target": 2, "amount": 100},
        {"kind": "defeat", "actor": 1, "target": 2},
    ]
    assert (table["Thug 1"].presence, table["Thug 1"].last_hit_by) == (Presence.OUT, 1)
    assert facts(improvise(table, "healing", 1, "Thug 1", by="Thug 2")) == [
        {"kind": "healing", "actor": 3, "target": 2, "amount": 1}
    ]
    assert (table["Thug 1"].fighting, table["Thug 1"].last_hit_by) == (True, 1)


@each_game
def test_nobody_is_their_own_attacker(game):
    table = duel(game)
    improvise(table, "damage", 1, "Ann", by="Ann")
    assert table["Ann"].last_hit_by is None


@each_game
def test_harming_someone_in_view_ends_hiding_and_healing_the_hidden_does_not(game):
    table = duel(game)
    table["Thug 1"].hidden = table["Thug 2"].hidden = True
    assert project_events(improvise(table, "healing", 1, "Thug 2", by="Thug 1"), gm=False) == []
    improvise(table, "damage", 1, "Ann", by="Thug 1")
    assert not table["Thug 1"].hidden


@each_game
def test_a_whole_fight_s_facts_account_for_every_hit_and_fall(game):
    ruleset, dice = GAMES[game], RandomDice(Random(3))
    fight, automations, events = (
        ruleset.new_fight("Test", GM.user),
        AutomationState[ruleset.orders](),
        [],
    )
    commands = [Open(by=GM, sample=True)]
    commands += [Join(by=GM, recruit=h, player=n) for n, h in enumerate(ruleset.sample.heroes, 1)]
    commands += [SetTactic(by=GM, who="NPCs", tactic=Tactic()), Begin(by=GM)]
    for command in commands + [SetAutopilot(by=GM, who="Players")] * 8:
        while command:
            outcome = apply(fight, command, dice, automations)
            fight, automations, events = outcome.fight, outcome.automations, events + outcome.events
            command = automations.chain and ContinueChain(by=GM)
    blows = [e for e in events if isinstance(e, Said) and e.tone is Tone.OUTCOME]
    blows = [said for said in blows if " hits " in said.text or " misses " in said.text]
    assert blows
    for said in blows:
        assert (said.facts[0].kind, said.facts[0].success) == ("attack", " hits " in said.text)
    fallen = [fact for fact in facts(events) if fact["kind"] == "defeat"]
    out = [who.id for who in fight.roster if who.presence is Presence.OUT]
    assert sorted(fact["target"] for fact in fallen) == out != []
    harm = {(f["actor"], f["target"]) for f in facts(events) if f["kind"] == "harm"}
    assert all((fact["actor"], fact["target"]) in harm for fact in fallen)


@pytest.mark.parametrize(
    ("game", "field", "number"),
    [
        ("flamepunk", "weapons", "bonus"),
        ("runic-flux", "skills", "level"),
        ("aprpg", "attacks", "harm"),
        ("post-roll-post", "items", "count"),
    ],
)
def test_a_name_listed_twice_is_refused_but_a_stored_sheet_with_one_opens(game, field, number):
    sheet = {field: [{"name": "Aim", number: 1}, {"name": "aim", number: 4}]}
    with refused(f"{field}: aim is listed twice"):
        read_model(GAMES[game].sheet, sheet)
    assert len(getattr(GAMES[game].sheet.model_validate(sheet), field)) == 2


def watching_turns(game):
    class Watched(type(game)):
        def turn_started(self, play, who):
            self.seen.append(f"+{who.name}")

        def turn_ended(self, play, who):
            self.seen.append(f"-{who.name}")

    Watched.__module__ = type(game).__module__
    watched = Watched()
    watched.seen = []
    return watched


def test_a_turn_starts_when_its_owner_is_up_and_ends_once_its_dice_have_landed():
    game = watching_turns(Brawl())
    table = pub(ruleset=game)
    table.answer("Ann", action="punch", target="Thug 1")
    assert game.seen == ["+Ann"]
    table.roll("Ann", HIT)
    idle(table)
    assert game.seen == ["+Ann", "-Ann", "+Bo", "-Bo", "+Thug 1"]
    table.do(Remove(by=GM, who="Thug 1"))
    table.do(End(by=GM))
    assert game.seen[5:] == ["+Thug 2"]


def test_those_tied_for_a_turn_start_once_and_a_free_action_does_not_end_it():
    game = watching_turns(GAMES["flamepunk"])
    table = RulesHarness(game)
    table.join("Ann", weapons="Plain blade")
    table.join("Bo")
    table.npc("Thug")
    table.begin()
    table.answer("Ann", action="holster")
    assert game.seen == ["+Ann", "+Bo"]
    table.answer("Ann", action="set-aside", amount=6)
    assert game.seen == ["+Ann", "+Bo", "-Ann"]


def test_letting_another_go_first_keeps_the_turn():
    game = watching_turns(GAMES["aprpg"])
    table = RulesHarness(game)
    table.join("Ann")
    table.join("Bo")
    table.npc("Thug")
    table.begin()
    table.answer("Ann", action="later")
    table.answer("Bo", action="wait")
    table.answer("Thug", action="wait")
    assert game.seen == ["+Ann", "+Bo", "-Bo", "+Thug", "-Thug"]


def test_healing_does_not_bring_back_one_who_was_put_out_with_health_left():
    table = pub()
    table.set("Thug 1", "grit", 2)
    table.set("Thug 1", "presence", "out")
    improvise(table, "healing", 1, "Thug 1", by="Thug 2")
    assert (table["Thug 1"].status.grit, table["Thug 1"].presence) == (3, Presence.OUT)
