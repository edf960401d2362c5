from itertools import combinations
from random import Random

import pytest

from rules.core.board.grid import Board, read_squares, squares_apart
from rules.core.files.coercion import read_model
from tests.rules.core.brawls import refused


def board(walls=""):
    return Board(width=5, height=5, walls=read_squares(walls))


def test_squares_and_blocks_are_read_as_people_type_them():
    assert read_squares("c3 – C1; e04, B2:a1 c2") == [
        *("C1", "C2", "C3", "E4"),
        *("A1", "A2", "B1", "B2"),
    ]
    assert read_squares(" ") == []


@pytest.mark.parametrize("typed", ["c", "c3-", "a1-b2-c3", "aa1", "3c"])
def test_anything_else_is_refused(typed):
    with refused(f"“{typed}” is neither a square"):
        read_squares(typed)


def test_walls_in_a_file_are_read_the_same_way():
    data = {"width": "5", "height": "5"}
    assert read_model(Board, data | {"walls": "b2, C01-C2"}).walls == ["B2", "C1", "C2"]
    with refused("wall at F1 is not a square from A1 to E5."):
        read_model(Board, data | {"walls": "F1"})
    with refused("For walls, “door” is neither a square like C4 nor a block like C3-C6."):
        read_model(Board, data | {"walls": "door"})


def test_a_diagonal_is_one_square():
    assert [squares_apart("A1", there) for there in ("A1", "B2", "D2", "B12")] == [0, 1, 3, 11]


def test_routes_go_round_walls_and_people_and_no_further_than_allowed():
    assert set(board().routes("A1", 1)) == {"A1", "A2", "B1", "B2"}
    assert board("B1-B2").routes("A1", 4)["C1"] == ("A2", "B3", "C2", "C1")
    assert "C1" not in board("B1-B2").routes("A1", 3)
    assert "C1" not in board("B1-B4").routes("A1", 25, blocked={"B5"})


def test_nothing_passes_between_walls_that_meet_at_a_corner():
    fence = board("A3 B2 C1")
    near = {"A1", "A2", "B1"}
    assert set(fence.routes("A1", 25)) == near
    for here in near:
        assert {there for there in fence.floor() if fence.in_sight(here, there)} == near


@pytest.mark.parametrize(
    ("walls", "there", "clear"),
    [
        ("", "E4", True),
        ("C1", "E1", False),
        ("C3", "E5", False),
        ("B1", "C3", True),
        ("B1", "C2", True),
        ("B1 B2", "C2", False),
    ],
)
def test_sight_from_the_corner(walls, there, clear):
    assert board(walls).in_sight("A1", there) is clear


def test_whoever_can_see_can_be_seen():
    random = Random(1)
    for _ in range(3):
        room = board(" ".join(random.sample(list(board().floor()), 6)))
        for one, other in combinations(room.floor(), 2):
            assert room.in_sight(one, other) == room.in_sight(other, one)
