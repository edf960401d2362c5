from random import Random

import pytest

from bot.registry import Registry
from rules.core import commands as do
from rules.core.campaign.changes import change_sentences
from rules.core.campaign.character import Character
from rules.core.campaign.importing import imported
from rules.core.engine.apply import apply
from rules.core.files.coercion import read_model
from rules.core.files.prep import portable
from rules.dice import RandomDice
from rules.refusal import Refusal
from tests.support.rules_harness import GM

FP, PR = Registry()["flamepunk"], Registry()["post-roll-post"]


def character(ruleset, status=None, **sheet):
    read = read_model(ruleset.sheet, sheet, ruleset.gear)
    return Character(ruleset, read, ruleset.fresh_status(read).model_copy(update=status or {}))


def recruit(one):
    return one.written_to(one.ruleset.recruit_type(name="Ash", sheet=one.sheet))


def test_changes_to_different_fields_of_one_weapon_both_stand():
    base = character(FP, weapons=[{"name": "Pan"}, {"name": "Pot"}])
    by_gm = character(FP, weapons=[{"name": "Pan", "bonus": "2"}, {"name": "Lid"}])
    own = character(FP, weapons=[{"name": "Pot"}, {"name": "pan", "hands": "2"}], focus="7")
    merged = own.changed(base, by_gm).sheet
    assert [(w.name, w.bonus, w.hands) for w in merged.weapons] == [("pan", 2, 2), ("Lid", 0, 1)]
    assert merged.focus == 7


def test_harm_from_two_fights_adds_up_and_stops_at_nothing_left():
    base, first, second = (character(FP, {"wounds": left}) for left in (12, 9, 8))
    assert first.changed(base, second).status.wounds == 12 - 3 - 4
    assert first.changed(base, character(FP, {"wounds": 1})).status.wounds == 0


def test_a_bigger_sheet_keeps_the_size_of_an_injury():
    hurt = character(PR, {"hit_points": 14})
    assert hurt.with_sheet(character(PR, hit_points="30").sheet).status.hit_points == 24


@pytest.mark.parametrize(
    ("joined_with", "ended_with", "keeps"), [(20, 20, 20), (20, 12, 12), (14, 24, 14), (14, 30, 20)]
)
def test_a_maximum_raised_for_one_fight_leaves_no_injury(joined_with, ended_with, keeps):
    base = character(PR, {"hit_points": joined_with})
    ended = character(PR, {"hit_points": ended_with}, hit_points="30")
    assert ended.back_on_sheet_of(base).status.hit_points == keeps


def test_loot_that_was_partly_used_is_counted_once():
    base, potions = character(PR), [{"name": "Tonic", "count": "3"}]
    after = character(PR, {"carried": {"Tonic": 2}}, items=potions)
    kept = base.changed(base, after)
    assert kept.status.carried == {"Tonic": 2}
    assert change_sentences(base, kept) == [
        "Now carrying 2 Tonic.",
        "Sheet: gains Tonic (count 3).",
    ]


def test_a_ninth_weapon_is_refused():
    full = character(FP, weapons=[{"name": f"Knife {n}"} for n in range(8)])
    with pytest.raises(Refusal, match="at most 8"):
        full.changed(character(FP), character(FP, weapons=["Crossbow"]))


def test_a_weapon_swapped_while_injured_is_in_hand():
    hurt = character(FP, {"wounds": 5}, weapons=[{"name": "Pan"}])
    status = hurt.with_sheet(character(FP, weapons=["Crossbow"]).sheet).status
    assert (status.held, status.wounds) == (["Crossbow"], 5)


@pytest.mark.parametrize("replacing", [True, False])
def test_a_weapon_swapped_in_an_exported_file_can_be_used(replacing):
    old = recruit(character(PR, {"hit_points": 14}, weapons=[{"name": "Pike"}]))
    sheet = character(PR, weapons=[{"name": "Sling", "shots": "1"}]).sheet
    in_file = portable(PR, old.model_copy(update={"sheet": sheet}))
    status = imported(PR, in_file, old if replacing else None).status
    assert (status.carried["Sling"], status.loaded, status.hit_points) == (1, {"Sling": 1}, 14)
    assert ("Pike" in status.carried) is not replacing


def test_a_file_changes_an_injury_only_by_giving_another():
    old = recruit(character(FP, {"wounds": 5}))
    assert imported(FP, recruit(character(FP)), old).status.wounds == 5
    assert imported(FP, recruit(character(FP, {"wounds": 9})), old).status.wounds == 9


def test_a_sheet_value_that_the_gm_sets_before_play_keeps_the_injury_and_arms_the_character():
    hurt = recruit(character(FP, {"wounds": 5}, weapons=[]))
    commands = [
        do.Join(by=GM, recruit=hurt, player=1),
        do.SetValue(by=GM, who=hurt.name, name="sheet focus", value="7"),
        do.SetValue(by=GM, who=hurt.name, name="sheet weapons add", value="Crossbow"),
    ]
    fight = FP.new_fight("Test", GM.user)
    for command in commands:
        fight = apply(fight, command, RandomDice(Random(0))).fight
    assert (fight[1].status.wounds, fight[1].status.held) == (13 - 7, ["Crossbow"])


@pytest.mark.parametrize(
    ("game", "status", "sentence"),
    [
        ("flamepunk", {"wounds": 6, "blinded": True}, "Now 6/12 Wounds left, blinded."),
        ("runic-flux", {"damage_level": 3, "prone": True}, "Now Fallen, knocked over."),
        ("aprpg", {"harm": 2}, "Now Harm 2/8."),
        ("post-roll-post", {"hit_points": 14}, "Now 14/20 HP."),
    ],
)
def test_an_injury_is_told_in_the_fights_own_words(game, status, sentence):
    ruleset = Registry()[game]
    assert change_sentences(character(ruleset), character(ruleset, status)) == [sentence]


def test_a_power_is_told_in_words_and_a_secret_one_only_by_name():
    curse = {"condition": {"name": "Doomed", "harm": "1", "secret": "yes"}}
    powers = [{"name": "Zap", "success": {"harm": "2"}}, {"name": "Hex", "success": curse}]
    (told,) = change_sentences(character(FP), character(FP, powers=powers))
    assert told.startswith("Sheet: gains the power Zap: ")
    assert told.endswith("; gains the power Hex.")
