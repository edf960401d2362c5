import pytest

from rules.core.board.movement import in_reach, knock_back, route_form, walk
from rules.core.commands import SetMap
from rules.core.engine.play import Play
from rules.core.forms.form import fill
from tests.rules.core.brawls import BRAWL, MAPPED_BRAWL, pub, refused
from tests.support.dice import ScriptedDice
from tests.support.rules_harness import GM, RulesHarness, words_of


def yard(walls=""):
    """Ann at C3 and a Thug at G3, on a map of 8 by 6."""
    table = RulesHarness(MAPPED_BRAWL)
    table.map(8, 6, walls)
    table.join("Ann", square="C3")
    table.npc("Thug", square="G3")
    return table


def planned(table, typed, steps=3, **more):
    view = table.view
    draft = {"target": typed} | more
    return fill(lambda ask: route_form(ask, view, view[1], steps), draft)


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("e 4", "E4"),
        ("north 2", "C1"),
        ("2 N", "C1"),
        ("right, 15 ft", "F3"),
        ("10ft. south-east", "E5"),
        ("1 square south", "C4"),
        ("1 square se", "D4"),
        ("2 squares e", "E3"),
        ("south west 2", "A5"),
    ],
)
def test_a_move_in_words(typed, end):
    progress = planned(yard(), typed)
    assert progress.result[-1] == end
    assert planned(yard(), progress.draft["target"]).result == progress.result


def test_a_move_through_menus():
    assert planned(yard(), "east", amount="2").result == ("D3", "E3")
    assert planned(yard(), "square", **{"target.square": "D4"}).result == ("D4",)
    assert planned(yard(), "stay").result == ()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("J1", "J1 is off the map, which runs from A1 to H6."),
        ("B3", "B3 is a wall."),
        ("G3", "Someone is already at G3."),
        ("H6", "There is no way from C3 to H6 within 3 squares."),
        ("north 3", "at most 2 squares (10 ft) north"),
        ("east 7 ft", "in whole squares"),
        ("west", "The way west is blocked."),
    ],
)
def test_an_impossible_move_says_why(typed, cause):
    with refused(cause):
        planned(yard("B3"), typed)


def test_toward_stops_on_arrival_and_goes_round_a_wall():
    assert len(planned(yard(), "toward thug", steps=9).result) == 3
    assert planned(yard("D1-D5"), "toward:c:2").result[-1] == "D6"


@pytest.mark.parametrize("typed", ["toward thu", "Towards Thug", "toward:c:2"])
def test_toward_takes_part_of_a_name_and_a_distance(typed):
    assert planned(yard(), typed, amount="2").result == ("D3", "E3")


def test_toward_cannot_name_the_hidden():
    table = yard()
    table.npc("Lurker", hidden=True, square="E3")
    with refused("There is no combatant called “lurker”. Choose from Thug."):
        planned(table, "toward lurker")


def test_away_gets_as_far_as_it_can():
    assert planned(yard(), "away:c:2", steps=2).result[-1][0] == "A"


def test_a_move_into_someone_hidden_is_accepted_and_stops_short():
    table = yard()
    table.npc("Lurker", hidden=True, square="E3")
    route, play = planned(table, "east 3").result, Play(table.fight, ScriptedDice())
    assert route == ("D3", "E3", "F3")
    assert walk(play, table["Ann"], route) == 1
    assert words_of(play.events) == "Ann moves from C3 to D3, and stops short: the way is blocked."


def test_a_wall_built_since_the_route_was_planned_stops_it():
    table = yard("D3")
    assert walk(Play(table.fight, ScriptedDice()), table["Ann"], ("D3", "E3")) == 0
    assert table["Ann"].square == "C3"


@pytest.mark.parametrize(
    ("source", "walls", "end"),
    [("G3", "", "A3"), ("G3", "A3", "B3"), ("G4", "", "A3"), ("B2", "", "F6"), ("C2", "", "C6")],
)
def test_knock_back_goes_straight_away_until_an_obstacle(source, walls, end):
    table = yard(walls)
    table.set("Thug", "square", source)
    knock_back(Play(table.fight, ScriptedDice()), table["Ann"], table["Thug"], 3)
    assert table["Ann"].square == end


def test_reach_needs_range_and_sight_unless_there_is_no_map():
    assert in_reach(yard().fight, "C3", "G3", 4)
    assert not in_reach(yard().fight, "C3", "G3", 3)
    assert not in_reach(yard("E3").fight, "C3", "G3", 4)
    assert in_reach(pub().fight, None, None, 1)


def test_a_new_map_puts_sides_at_opposite_edges_and_can_be_taken_away():
    table = pub(ruleset=MAPPED_BRAWL)
    table.map(8, 6)
    squares = [who.square for who in table.fight.roster]
    assert [square[0] for square in squares] == ["A", "A", "H", "H"]
    assert len(set(squares)) == 4
    table.do(SetMap(by=GM, board=None))
    assert {who.square for who in table.fight.roster} == {None}


def test_a_changed_map_moves_only_those_who_lost_their_square():
    table = yard()
    table.map(5, 6)
    assert (table["Ann"].square, table["Thug"].square) == ("C3", "E3")


def test_a_map_needs_room_for_everyone_and_a_game_that_uses_one():
    with refused("no free square left"):
        pub(ruleset=MAPPED_BRAWL).map(2, 2, "A1")
    with refused("Brawl does not measure squares"):
        RulesHarness(BRAWL).map(5, 5)
