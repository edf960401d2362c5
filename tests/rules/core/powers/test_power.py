import pytest

from bot.registry import Registry
from rules.core import Power
from rules.core.files.coercion import read_model
from rules.core.files.contents import contents_type
from rules.core.files.export import read_file, write_file
from rules.core.powers.presets import presets
from rules.core.powers.wording import power_in_words
from tests.rules.core.brawls import refused
from tests.support.rules_harness import RulesHarness

GAMES = Registry()
IDS = ["flamepunk", "runic-flux", "aprpg", "post-roll-post"]


@pytest.mark.parametrize("game", [GAMES[id] for id in IDS], ids=IDS)
def test_every_preset_travels_in_a_file_on_a_sheet_and_on_a_weapon(game):
    every, sheet = presets(game), game.default_sheet(npc=True).model_dump()
    arms = "attacks" if "attacks" in sheet else "weapons"
    sheet |= {"powers": list(every.values()), arms: [{"name": "Fang", "on_hit": every["poison"]}]}
    troll = game.recruit_type(name="Troll", sheet=sheet)
    data = write_file(game, contents_type(game)(npcs=[troll]))
    (read,) = read_file(data, "troll.yaml", GAMES.find)[1].npcs
    assert list(every) == ["heal", "blast", "poison", "stun", "ward", "regenerate"]
    assert game.powers(read.sheet) == list(every.values())
    assert game.weapon_powers(read.sheet) == {"Fang": every["poison"]}


def test_a_power_reads_back_in_its_games_units():
    fireball = {
        **{"name": "Fireball", "whom": "an area", "radius": 2, "range": "far", "uses": 2},
        **{"check": "resist", "skill": "Dexterity", "difficulty": "hard"},
        **{"success": {"harm": "3D6 + 1", "push": 1}, "failure": {"harm": 4}},
    }
    assert power_in_words(GAMES["post-roll-post"], read_model(Power, fireball)) == (
        "Fireball: anyone within 10 ft of a square within 50 ft takes 3d6+1 damage and is pushed "
        "5 ft, unless it resists with Dexterity (hard), in which case it takes 4 damage. "
        "It takes 1 action and has 2 uses a fight."
    )


def test_a_players_powers_are_told_as_they_join():
    table = RulesHarness(GAMES["aprpg"])
    table.join("Ana", attacks=[{"name": "Fang", "on hit": presets(table.ruleset)["poison"]}])
    assert (
        "Ana's power · Poison: when Fang hits, the target gains Poisoned (1 Harm a round, "
        "3 rounds), unless it resists." in table.told
    )


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"powers": [{"name": "X", "success": {"harm": "lots"}}]}, "dice like 2d6+1"),
        ({"powers": [{"name": "X", "spends": {"Mana": 1}}]}, "can spend Pyros, not Mana"),
        ({"powers": [{"name": "X", "always on": "yes"}]}, "only puts a condition on yourself"),
        ({"powers": [f"Spell {n}" for n in range(9)]}, "8"),
        ({"weapons": [{"name": "W", "on hit": {"name": "X", "check": "attack"}}]}, "hit already"),
    ],
)
def test_what_cannot_work_is_refused_with_its_cause(sheet, words):
    with refused(words):
        read_model(GAMES["flamepunk"].sheet, sheet)
