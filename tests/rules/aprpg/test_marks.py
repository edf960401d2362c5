import pytest

from rules.core import Refusal
from rules.core.access.projection import project, project_events
from rules.core.access.summary import summarise
from rules.core.commands import Reveal
from rules.core.engine.waits import open_waits
from rules.core.model.text import plain
from tests.rules.aprpg.fights import attack, dice, duel, field, harms, marked, turns, up
from tests.support.hidden_values import player_output
from tests.support.rules_harness import GM


def marks(view):
    return [fact for s in summarise(view).standings for fact in s.facts if "marks" in fact]


def ambush(walls=""):
    """Asha is next to the Goon, and a hidden Marksman is 8 squares off."""
    table = field(walls=walls)
    table.npc("Marksman", square="K5", hidden=True, attacks=["Rifle"], speed=0)
    table.begin()
    turns(table, 3)
    return table


def test_ap_09_an_enemy_moves_and_marks_and_deals_no_harm():
    table = field(goon_at="J5")
    table.begin()
    marked(table)
    assert (table["Goon"].square[0], harms(table)) == ("D", (0, 0))
    assert marks(table.view) == ["marks Asha"]


def test_ap_09_an_enemy_moves_no_further_than_its_speed():
    table = field(goon_at="J5", goon={"speed": 3})
    table.begin()
    turns(table, 1)
    with pytest.raises(Refusal, match="within 3 squares"):
        table.answer("Goon", action="attack", to="F5")
    table.answer("Goon", action="attack")
    assert table["Goon"].square[0] == "G"


def test_ap_09_a_new_mark_replaces_the_old():
    table = duel()
    table.join("Bram")
    marked(table)
    turns(table, 1)
    table.answer("Goon", action="attack", target="Bram")
    assert turns(table, 2) == "Asha Goon"
    turns(table, 1)
    assert table.waiting == [("Bram", "react")]


def test_ap_10_each_mark_strikes_once_on_top_of_the_exchange():
    table = duel()
    table.npc("Ogre", attacks=["Maul"])
    table.set("Ogre", "mark", "Asha")
    table.set("Goon", "mark", "Asha")
    attack(table, 7)
    table.answer("Asha", action="take")
    assert harms(table, "Asha") == (4,)
    table.answer("Asha", action="take")
    assert (harms(table, "Asha"), turns(table, 3)) == ((7,), "Goon Asha Ogre")


def test_ap_10_a_felled_enemy_does_not_strike():
    table = marked(duel(goon={"capacity": 2}))
    attack(table, 7)
    assert (table.waiting, harms(table, "Asha")) == ([("The GM", "ruling")], (2,))


def test_ap_10_a_mark_out_of_reach_waits():
    table = field()
    table.begin()
    marked(table).answer("Asha", action="attack", move="after", to="A5")
    table.roll("Asha", 3, 4)
    assert (up(table), marks(table.view)) == ("Goon", ["marks Asha"])


@pytest.mark.parametrize(
    ("engaged", "total", "strikes"), [("strike", 7, True), ("spent", 7, False), ("spent", 10, True)]
)
def test_ap_10_engaged_marks(engaged, total, strikes):
    table = marked(duel(options={"engaged_marks": engaged}))
    attack(table, total)
    if total == 10:
        table.answer("Asha", free="hurt")
    assert (table.waiting == [("Asha", "react")]) is strikes
    assert not marks(table.view)


@pytest.mark.parametrize(("evasion", "further"), [(10, 0), (8, 1), (5, 2)])
def test_ap_11_a_hidden_marksman_strikes_after_the_exchange(evasion, further):
    table = ambush()
    table.answer("Marksman", action="attack", target="Asha")
    attack(table, 7)
    assert harms(table) == (2, 2)
    assert "Marksman appears at K5" in table.told
    table.answer("Asha", action="evade", dice=dice(evasion))
    assert harms(table) == (2, 2 + further)


@pytest.mark.parametrize(("rounding", "taken"), [("down", 1), ("up", 2)])
def test_ap_11_half_harm_on_a_roll_with_swift(rounding, taken):
    table = marked(duel(swift=2, options={"half_harm": rounding}, goon={"attacks": ["Maul"]}))
    turns(table, 1)
    table.answer("Asha", action="evade", dice=dice(5))
    assert harms(table, "Asha") == (taken,)


def test_ap_11_evading_is_offered_with_its_chances():
    table = marked(duel(swift=2))
    turns(table, 1)
    # Of 36 rolls, 15 show 8 or more, and 15 show 5 to 7.
    assert table.shortcuts("Asha") == [
        "Evade: get hit 6 times in 10, mostly for half",
        "Take the hit",
    ]


def test_ap_11_guard_comes_after_halving_and_can_be_vetoed():
    table = marked(duel(traits=["Wary"], goon={"attacks": [{"name": "Axe", "harm": 5}]}))
    turns(table, 1)
    table.answer("Asha", action="evade", dice=dice(7))
    assert list(table.offered("Asha")) == [
        "Not invoked",
        "+1 to the roll",
        "Keep Your Guard Up",
        "Take Advantage",
    ]
    table.answer("Asha", action="guard")
    assert harms(table, "Asha") == (1,)
    table.amend(veto="Wary")
    assert harms(table, "Asha") == (2,)


def test_ap_11_declining_to_evade_keeps_the_carried_bonus():
    table = marked(duel())
    table.set("Asha", "carried", 2)
    turns(table, 1)
    table.answer("Asha", action="take")
    assert (harms(table, "Asha"), table["Asha"].status.carried) == ((2,), 2)


def public_record(table):
    waits = [wait.id for wait in open_waits(table.fight)]
    return project_events(table.events, gm=False), waits, player_output(table.fight)


def test_ap_12_a_secret_mark_looks_like_no_mark_until_it_strikes():
    records = []
    for deed in ({"action": "secret", "to": "stay"}, {"action": "move", "target": "stay"}):
        table = field(goon_at="J5")
        table.begin()
        table.set("Goon", "mark", "Asha")
        turns(table, 1)
        table.answer("Goon", deed)
        record = [public_record(table)]
        turns(table, 1)
        records.append([*record, public_record(table)])
    assert records[0] == records[1]


def test_ap_12_the_gm_sees_a_secret_mark_and_can_reveal_it():
    table = marked(duel(), "secret")
    assert marks(table.view) == []
    assert marks(project(table.fight, gm=True)) == ["marks Asha in secret"]
    table.set("Goon", "mark", "revealed")
    assert marks(table.view) == ["marks Asha"]


def test_ap_12_an_unseen_enemys_slot_is_only_the_gms_turn():
    table = ambush()
    wait = table.wait("Marksman")
    assert plain(wait.question.prompt(wait.view, wait.subject)) == "It is the GM's turn."
    assert summarise(table.view).headline[1] == "Enemies' track: Goon"
    table.answer("Marksman", action="attack", target="Asha", prose="He takes aim.")
    assert table.told == "Round 3"
    assert table["Marksman"].id not in table.view.state.acted


def test_ap_12_an_unseen_enemy_with_no_line_of_fire_stays_unseen():
    records = []
    for deed in ({"action": "attack", "target": "Asha"}, {"action": "wait"}):
        table = ambush(walls="H1-H9")
        table.answer("Marksman", deed)
        turns(table, 1)
        records.append(public_record(table))
    assert records[0] == records[1]


def test_ap_12_revealing_an_enemy_does_not_reveal_its_mark():
    table = ambush()
    table.answer("Marksman", action="attack", target="Asha")
    table.do(Reveal(by=GM, who="Marksman"))
    assert marks(table.view) == []


def test_ap_12_places_in_the_channel_do_not_count_the_unseen():
    table = ambush()
    table.set("Marksman", "place", 1)
    assert table.told == ""
    table.npc("Ogre")
    table.set("Ogre", "place", 1)
    assert "2 → 1" in table.told
