import pytest

from rules.core.board.grid import read_square
from rules.core.board.tokens import labels_for
from rules.core.forms.selection import find_combatant, find_group
from rules.post_roll_post import PostRollPost
from rules.refusal import Refusal
from tests.rules.core.brawls import MAPPED_BRAWL
from tests.support.rules_harness import RulesHarness


def table_with(*names):
    table = RulesHarness(MAPPED_BRAWL)
    table.map(8, 6)
    for name in names:
        table.npc(name)
    return table


def labels(fight):
    return {fight[id].name: label for id, label in labels_for(fight.roster).items()}


def test_labels_are_short_and_no_squares_and_each_finds_its_owner():
    wanted = {
        "Thug 1": "Th1",
        "Thug 12": "Th12",
        "Thief 2": "Ti2",
        "Jade": "JD",
        "Jake": "JK",
        "Jo Marsh": "JM",
        "Émile": "EM",
        "Q": "Q",
        "X 1": "X",
        "Ørjan Łoś": "ØŁ",
        "Straße": "ST",
        "Гоблин 7": "Го7",
        "Ωμέγα": "ΩΜ",
        "🐉": "#1",
        "竜": "#2",
    }
    view = table_with(*wanted).view
    assert labels(view) == wanted
    for name, label in wanted.items():
        assert read_square(label) is None
        assert find_combatant(view.roster, label.lower()).name == name
    assert [who.name for who in find_group(view, "Th1, JK")] == ["Thug 1", "Jake"]


def test_a_label_takes_nothing_that_could_mean_another():
    view = table_with("Alan Lee", "Al", "Jade", "Jake").view
    assert labels(view)["Alan Lee"] == "AA"
    assert find_combatant(view.roster, "al").name == "Al"
    with pytest.raises(Refusal, match="could be Jade or Jake"):
        find_combatant(view.roster, "ja")


def test_the_hidden_change_no_label_and_only_the_gm_can_type_theirs():
    table = table_with()
    table.npc("Lurker", hidden=True)
    table.npc("Lucy")
    assert labels(table.view) == {"Lucy": "LU"}
    assert labels(table.fight) == {"Lucy": "LU", "Lurker": "LR"}
    assert [table[label].name for label in ("LU", "LR")] == ["Lucy", "Lurker"]
    with pytest.raises(Refusal, match="no combatant called “LR”"):
        find_combatant(table.view.roster, "LR")

    table.npc("Lu", hidden=True)
    assert labels(table.view) == {"Lucy": "LU"}
    assert table["LU"].name == "Lu"


def test_without_a_map_there_are_no_labels():
    table = RulesHarness(MAPPED_BRAWL)
    table.npc("Jo Marsh")
    with pytest.raises(Refusal, match="no combatant"):
        table["JM"]


@pytest.mark.parametrize(
    ("action", "typed", "meant"),
    [("attack", "go2", "c:3"), ("move", "away from Go1", "away:c:2")],
)
def test_a_turn_takes_a_label_for_a_name(action, typed, meant):
    table = RulesHarness(PostRollPost())
    table.map(8, 6)
    table.join("Jade", square="B2")
    table.npc("Goon 1", square="C2")
    table.npc("Goon 2", square="C3")
    table.begin()
    assert table.wait("Jade").fill({"action": action, "target": typed}).draft["target"] == meant
