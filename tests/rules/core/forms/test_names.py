import pytest

from rules.core.board.movement import relative_key
from rules.core.commands import Hide, Remove
from rules.core.forms.form import Option, fill
from rules.core.forms.names import find, fold
from rules.core.forms.selection import find_combatant, find_group
from rules.core.model.text import plain, spans
from rules.refusal import Refusal
from tests.rules.core.brawls import BRAWL, pub, refused
from tests.support.rules_harness import GM, RulesHarness


def table_of(*players):
    table = RulesHarness(BRAWL)
    for name in players:
        table.join(name)
    return table


def group(table, typed):
    return [who.name for who in find_group(table.fight, typed)]


def test_a_whole_name_beats_a_longer_one_and_a_shared_start_asks_which():
    table = table_of("Daniel", "Dan")
    assert table["dan"].name == "Dan"
    assert table["dani"].name == "Daniel"
    with refused("“da” could be Daniel or Dan. Which do you mean?"):
        table["da"]


@pytest.mark.parametrize("typed", ["K’ra", " k'RA ", "Ｋ'ra", "K'ra\u200b", "K`ra"])
def test_spellings_that_look_alike_are_one_character(typed):
    table = table_of("K'ra", "K'rana")
    assert table[typed].name == "K'ra"
    with refused("is already in this fight"):
        table.join(typed)


def test_accents_tell_names_apart_but_need_not_be_typed():
    assert find("zoe", ["Zoë", "Zoey"], str, "hero") == "Zoë"
    assert find("zoe", ["Zoë", "Zoe"], str, "hero") == "Zoe"
    assert fold("Zoe\u0308") == fold("ZOË")


def test_a_later_word_matches_only_when_no_name_starts_that_way():
    assert find("ogre", ["Old Ogre", "Progress"], str, "foe") == "Old Ogre"
    assert find("ogre", ["Old Ogre", "Ogre Mage"], str, "foe") == "Ogre Mage"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Danial", "Did you mean Daniel?"), ("xyz", "Choose from Daniel or Bo."), ("", "Choose from")],
)
def test_an_unknown_name_is_never_guessed(typed, advice):
    with refused(f"There is no hero called “{typed}”. {advice}"):
        find(typed, ["Daniel", "Bo"], str, "hero")


def test_a_long_list_of_candidates_is_cut_short():
    with refused("Orc 8 or 32 more."):
        find("orc", [f"Orc {n}" for n in range(1, 41)], str, "foe")


@pytest.mark.parametrize(
    "name", ["**Rex**", "@everyone", "[a](https://a.example) [b](https://b.example)", "🐉"]
)
def test_a_name_reaches_events_as_typed_and_marked_as_a_name(name):
    table = table_of(name)
    assert ("name", name) in spans(table.events[0].text)
    assert table[name].name == name


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("everyone", ["Ann", "Bo", "Thug 1", "Thug 2"]),
        ("players", ["Ann", "Bo"]),
        ("NPCS", ["Thug 1", "Thug 2"]),
        ("foes", ["Thug 1", "Thug 2"]),
        ("thug", ["Thug 1", "Thug 2"]),
        ("thugs", ["Thug 1", "Thug 2"]),
        ("b, thug 2, Bo,", ["Bo", "Thug 2"]),
        ("c:1", ["Ann"]),
    ],
)
def test_groups(typed, names):
    assert group(pub(), typed) == names


def test_a_set_includes_its_unnumbered_first_member_and_any_letter_case():
    table = table_of()
    for name in ("Wolf", "Wolf", "wolf"):
        table.npc(name)
    assert group(table, "wolfs") == ["Wolf", "Wolf 2", "wolf 3"]
    assert group(table, "wolf") == ["Wolf"]


def test_a_name_with_a_comma_is_one_name():
    assert group(table_of("Ann", "Ann, the Bold"), "ann, the bold") == ["Ann, the Bold"]


def test_namesakes_are_never_chosen_between_silently():
    table = table_of()
    table.npc("Shade", hidden=True)
    table.join("Shade")
    with refused("Which do you mean?"):
        group(table, "shade")
    assert find_combatant(table.view.roster, "shade").owner == 2


def gnolls(count=10):
    table = table_of("Ann")
    table.npc("Gnoll", count=count)
    table.begin()
    return table


def refusal_of(table, target):
    with pytest.raises(Refusal) as refusal:
        table.answer("Ann", action="punch", target=target)
    return plain(str(refusal.value))


@pytest.mark.parametrize("typed", ["Gnoll 1", "gnoll-1", " GNOLL  1"])
def test_the_name_of_someone_down_is_refused_and_not_passed_on(typed):
    table = gnolls()
    table.set("Gnoll 1", "grit", 0)
    assert refusal_of(table, typed) == "Gnoll 1 is out of the fight. Pick another."


def test_the_name_of_someone_hidden_is_refused_as_if_they_had_never_been():
    hidden, removed = gnolls(), gnolls()
    hidden.do(Hide(by=GM, who="Gnoll 1"))
    removed.do(Remove(by=GM, who="Gnoll 1"))
    assert refusal_of(hidden, "Gnoll 1") == refusal_of(removed, "Gnoll 1")
    assert "called “Gnoll 1”. Choose from Gnoll 2," in refusal_of(hidden, "Gnoll 1")


def test_several_names_where_one_is_wanted_are_refused_in_the_words_typed():
    table = gnolls(count=3)
    assert refusal_of(table, "Gnoll 1, Gnoll 2").startswith("Only one target")
    assert "called “Gnoll 1, Imp”" in refusal_of(table, "Gnoll 1, Imp")


def test_a_whole_name_is_not_taken_for_the_start_of_another():
    table = table_of("Ann")
    for name in ("Annika", "Ogre", "Ogre Mage"):
        table.npc(name)
    table.begin()
    table.set("Ogre", "presence", "fled")
    assert refusal_of(table, "ogre") == "Ogre is out of the fight. Pick another."
    assert refusal_of(table, "Ann") == "Ann cannot be chosen for that. Pick another."
    with refused("is out of the fight"):
        relative_key("toward ogre", table.view, table["Ann"])
    assert relative_key("toward og", table.view, table["Ann"]) == "toward:c:4"


@pytest.mark.parametrize(("typed", "found"), [("1", "Old Gnoll 1"), ("gnoll 1", "Old Gnoll 1")])
def test_a_number_matches_whole_within_a_name(typed, found):
    assert find(typed, ["Old Gnoll 1", "Gnoll 10", "Gnoll 11"], str, "foe") == found


def test_the_unnumbered_first_of_a_set_is_number_one():
    table = gnolls(count=1)
    table.npc("Gnoll")
    assert [table[typed].name for typed in ("Gnoll 1", "Gnoll 2")] == ["Gnoll", "Gnoll 2"]
    table.answer("Ann", action="punch", target="gnoll 1")
    assert "Gnoll." in table.told


def test_a_barred_option_is_refused_however_its_name_is_spelt():
    options = [Option("a", "Épée", 1, barred="It is broken."), Option("b", "Épée of Fire", 2)]
    with refused("It is broken."):
        fill(lambda ask: ask.choice("using", "With", options), {"using": "epee"})


def test_the_removed_and_the_unnamed_cannot_be_selected():
    table = pub()
    table.do(Remove(by=GM, who="Thug 1"))
    assert group(table, "thugs") == ["Thug 2"]
    with refused("There is no combatant"):
        group(table, "c:3")
    with refused("Name a combatant"):
        group(table, " , ")
