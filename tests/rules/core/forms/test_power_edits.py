from itertools import chain

import pytest

from rules.core import Effect, Power
from rules.core.files.coercion import read_model
from rules.core.forms.boxes import BoxAnswer, checksum
from rules.core.forms.power_edits import NEW_POWER, PowerPlace
from rules.core.forms.sheet_edits import item_key
from rules.core.model.fields import visible_fields
from rules.core.powers.power import Results
from rules.refusal import Refusal
from tests.rules.core.powers.test_power import GAMES

PRP = GAMES["post-roll-post"]
IDS = ["flamepunk", "runic-flux", "aprpg", "post-roll-post"]
EVERY_GAME = pytest.mark.parametrize("game", [GAMES[id] for id in IDS], ids=IDS)


def answers(boxes, power, typed):
    opened = {box.label: box.box(power) for box in boxes}
    assert typed.keys() <= opened.keys()
    return {
        box.name: BoxAnswer(typed.get(label, box.text), checksum(box.text))
        for label, box in opened.items()
    }


def make(game, preset, typed=None, sheet=None, at=NEW_POWER):
    place = PowerPlace.at(game, sheet or game.default_sheet(npc=False), at)
    power, boxes = place.starting(preset)
    return place.made(preset, answers(boxes, power, typed or {}))


def change(game, edited, page, typed):
    place = PowerPlace.at(game, edited.sheet, edited.item)
    return place.changed(page, answers(place.page(page).boxes, place.power, typed))


def power_of(edited, game=PRP):
    return PowerPlace.at(game, edited.sheet, edited.item).power


def test_every_value_of_a_power_is_on_some_page():
    edited = change(PRP, make(PRP, "stun"), "failure-does", {"Condition": "Dazed"})
    pages = chain(*PowerPlace.at(PRP, edited.sheet, edited.item).pages)

    def paths(model, prefix=""):
        for field in visible_fields(model):
            inner = field.kind in (Results, Effect)
            yield from (
                paths(field.kind, f"{prefix}{field.name}.") if inner else [prefix + field.name]
            )

    assert sorted(box.path for page in pages for box in page.boxes) == sorted(paths(Power))


@EVERY_GAME
def test_every_preset_saves_as_it_opens_and_every_page_fits_a_modal(game):
    sheet = game.default_sheet(npc=False)
    if not PowerPlace.every(game, sheet):
        sheet = read_model(game.sheet, {"weapons": "Crossbow"}, game.gear)
    for start in (PowerPlace.at(game, sheet, NEW_POWER), PowerPlace.every(game, sheet)[0]):
        for preset, power in start.presets.items():
            edited = make(game, preset, sheet=sheet, at=start.key)
            place = PowerPlace.at(game, edited.sheet, edited.item)
            assert (place.power, edited.refused) == (power, {})
            for boxes in (start.starting(preset)[1], *(p.boxes for p in chain(*place.pages))):
                assert 1 <= len(boxes) <= 5
                for box in boxes:
                    assert len(box.label) <= 45
                    assert len(box.help) <= 100
                    assert box.box(power).text or not box.box(power).required


@EVERY_GAME
def test_every_price_on_offer_can_be_paid(game):
    edited = make(game, "heal")
    prices = PowerPlace.at(game, edited.sheet, edited.item).page("cost").boxes[0].choices
    for words, price in prices.items():
        assert power_of(change(game, edited, "cost", {"Takes": words}), game).price == price


@pytest.mark.parametrize(
    ("page", "typed", "why"),
    [
        ("success", {"Harm": "lots"}, "For Harm, write a number up to 999, or up to 20 dice"),
        ("success", {"Push": "-1"}, "Push: “-1” will not do. Give a whole number, 0 to 10."),
        ("cost", {"Uses a fight": "0"}, "1 to 99, or leave it empty."),
        ("cost", {"Spends": "0 Pyros"}, "Spends must be at least 1, not 0."),
        ("cost", {"Spends": "2 mana"}, "Heal can spend Pyros, not mana."),
        ("cost", {"Always on": "yes"}, "A power that is always on only puts a condition on"),
        ("whom", {"Name": " "}, "Name cannot be empty."),
        ("whom", {"Name": "x" * 61}, "Name can have at most 60 characters, not 61."),
        ("success-does", {"Modifier": "-2"}, "Modifier belongs to a condition. Give the"),
    ],
)
def test_a_bad_value_is_refused_by_its_label_and_changes_nothing(page, typed, why):
    game = GAMES["flamepunk"]
    before = make(game, "heal")
    after = change(game, before, page, typed)
    (refusal,) = after.refused.values()
    assert why in refusal
    assert after.sheet == before.sheet


@pytest.mark.parametrize("typed", ["2 Bomb", "Bomb 2", " Bomb: 2 \n"])
def test_spending_is_read_either_way_round(typed):
    assert power_of(change(PRP, make(PRP, "heal"), "cost", {"Spends": typed})).spends == {"Bomb": 2}


def test_a_name_that_is_taken_costs_none_of_the_other_answers():
    first = make(PRP, "heal", {"Name": "Mend"})
    second = make(PRP, "heal", sheet=first.sheet)
    third = make(PRP, "heal", {"Name": "mend", "Healing": "3 D 4"}, second.sheet)
    assert [power.name for power in third.sheet.powers] == ["Mend", "Heal", "Heal 2"]
    assert power_of(third).success.healing == "3d4"
    assert "already one called mend" in third.refused["name"]


def test_a_condition_comes_and_goes_with_its_name_and_lasts_through_the_next_turn():
    edited = change(PRP, make(PRP, "blast"), "success-does", {"Condition": "Lit", "Modifier": "-2"})
    expected = Effect(name="Lit", modifier=-2, until="their next turn ends")
    assert power_of(edited).success.condition == expected
    edited = change(PRP, edited, "success-does", {"Condition": ""})
    assert power_of(edited).success.condition is None
    with pytest.raises(Refusal, match="Blast has changed since"):
        change(PRP, edited, "success-ends", {})


def test_a_full_sheet_and_an_armed_weapon_take_no_more():
    full = read_model(PRP.sheet, {"powers": list("ABCDEFGH"), "weapons": "Bite"}, PRP.gear)
    with pytest.raises(Refusal, match="A sheet holds 8 powers"):
        make(PRP, "heal", sheet=full)
    bite = f"weapons.{item_key('Bite')}"
    armed = make(PRP, "poison", sheet=full, at=bite)
    with pytest.raises(Refusal, match="Poison is there already"):
        make(PRP, "stun", sheet=armed.sheet, at=bite)
    assert PowerPlace.at(PRP, armed.sheet, bite).emptied().sheet == full
