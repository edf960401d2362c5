import pytest

from bot.registry import Registry
from rules.core.forms.form import fill
from rules.core.forms.settings import find_setting, setting_form, settings_of
from tests.rules.core.brawls import refused
from tests.rules.core.sheets import GEAR, SPEAR, Hero, Weapon
from tests.support.rules_harness import RulesHarness


def setting(hero, name):
    return find_setting(name, settings_of(hero, GEAR))


def menu(hero, draft):
    return fill(lambda ask: setting_form(ask, settings_of(hero, GEAR)), draft)


def reachable(hero, draft):
    """The name of every setting that some path through the menu ends at."""
    asked = menu(hero, draft).next
    if asked.name == "value":
        return [asked.label.lower().replace(" › ", " ")]
    return [name for o in asked.options for name in reachable(hero, draft | {asked.name: o.key})]


def test_a_setting_carries_its_value_help_and_bounds_and_bookkeeping_has_none():
    found = setting(Hero(), "hit_points")
    assert (found.current, found.help, found.bounds) == ("5", "Harm that it can take.", (0, 20))
    with refused("There is no value called “turns”"):
        setting(Hero(), "turns")


@pytest.mark.parametrize(
    ("typed", "luck"), [("2", 2), ("+1", 2), ("−2", -1), ("=-2", -2), ("+9", 3), ("-9", -3)]
)
def test_a_sign_adjusts_a_number_within_its_bounds(typed, luck):
    hero = Hero(luck=1)
    setting(hero, "luck").adjust(typed)
    assert hero.luck == luck


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("luck", "4", "Luck can be at most 3"),
        ("luck", "", "not a whole number"),
        ("ward", "+1", "no number to change yet"),
        ("stance", "high", "There is no choice called “high”"),
        ("weapons add", "SPEAR", "already one called Spear"),
        ("weapons add", " ", "name cannot be empty"),
        ("weapons spear damage", "10", "damage can be at most 9"),
        ("skills add", "swim", "there already"),
    ],
)
def test_a_refused_value_changes_nothing(name, typed, cause):
    hero = Hero(weapons=[SPEAR], skills={"Swim": 2})
    with refused(cause):
        setting(hero, name).adjust(typed)
    assert hero == Hero(weapons=[SPEAR], skills={"Swim": 2})


def test_gear_is_added_changed_and_removed_without_touching_the_catalogue():
    hero = Hero()
    for name, typed in [
        ("weapons add", "spear"),
        ("weapons add", "Pan"),
        ("weapons spear damage", "5"),
        ("weapons remove", "pa"),
        ("sidearm", "dagger"),
    ]:
        setting(hero, name).set(typed)
    assert hero.weapons == [Weapon(name="Spear", damage=5, reach=2)]
    assert (hero.sidearm.damage, SPEAR.damage) == (2, 3)
    setting(hero, "sidearm").set("None")
    assert hero.sidearm is None


def test_a_named_number_starts_at_its_least():
    hero = Hero()
    setting(hero, "skills add").set("Swim")
    setting(hero, "skills swim").adjust("+2")
    assert hero.skills == {"Swim": 3}
    setting(hero, "skills remove").set("swim")
    assert hero.skills == {}


def test_the_menu_goes_a_heading_at_a_time():
    draft = {"setting0": "weapons", "setting1": "Spear", "setting2": "damage", "value": "4"}
    assert menu(Hero(weapons=[SPEAR]), draft).result == ("weapons Spear damage", "4")


def test_the_menu_reaches_every_setting_even_with_repeated_or_awkward_names():
    hero = Hero(weapons=[SPEAR, SPEAR], sidearm=SPEAR, skills={"add": 1, "Remove": 2})
    names = [found.name.lower() for found in settings_of(hero, GEAR)]
    assert reachable(hero, {}) == names
    assert len(set(names)) == len(names)
    setting(hero, "weapons spear (2) damage").set("9")
    setting(hero, "weapons remove").set("spear")
    assert [weapon.damage for weapon in hero.weapons] == [9]


@pytest.mark.parametrize(
    ("game", "field"), [("flamepunk", "wounds"), ("post-roll-post", "hit_points")]
)
def test_hp_is_the_health_that_is_left(game, field):
    table = RulesHarness(Registry()[game])
    table.npc("Orc")
    table.set("Orc", "HP", 2)
    assert getattr(table["Orc"].status, field) == 2


@pytest.mark.parametrize(("game", "name"), [("aprpg", "harm"), ("runic-flux", "damage level")])
def test_hp_is_not_taken_for_a_number_that_runs_the_other_way(game, name):
    table = RulesHarness(Registry()[game])
    table.npc("Orc")
    with refused(f"It counts “{name}” up from 0"):
        table.set("Orc", "hp", 2)
