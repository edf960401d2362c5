import pytest

from rules.aprpg.game import Aprpg
from rules.core.forms.boxes import BoxAnswer, checksum
from rules.core.forms.settings import find_setting, settings_of
from rules.core.forms.sheet_edits import ItemList, boxes_on, with_page
from rules.core.forms.sheet_pages import PAGE_LENGTH, has_other_values, item_lists, pages_of
from rules.flamepunk.game import Flamepunk
from rules.post_roll_post.game import PostRollPost
from rules.refusal import Refusal
from rules.runic_flux.game import RunicFlux
from tests.rules.core.sheets import Hero, Weapon

FP, RF, AP, PR = GAMES = Flamepunk(), RunicFlux(), Aprpg(), PostRollPost()


def answers(model, **typed):
    """The page with those fields, as it opens, with them typed in."""
    page = next(p for p in pages_of(type(model)) if typed.keys() <= {f.name for f in p.fields})
    boxes = boxes_on(page, model)
    return page.key, {b.name: BoxAnswer(typed.get(b.name, b.text), checksum(b.text)) for b in boxes}


def edited(model, **typed):
    result = with_page(model, *answers(model, **typed))
    assert not result.refused
    return result.sheet


def summary(game, sheet, name):
    return game.item_summary(sheet, next(item for item in game.gear if item.name == name))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_page_fits_a_modal_and_reads_back_what_it_shows(game):
    sheets = [*game.templates.values(), *(hero.sheet for hero in game.sample.heroes)]
    held = [i for s in sheets for spec in item_lists(game.sheet) for i in getattr(s, spec.name)]
    for model in (*sheets, *held, *game.gear):
        for page in pages_of(type(model)):
            boxes = boxes_on(page, model)
            assert len(boxes) <= PAGE_LENGTH
            retyped = {b.name: BoxAnswer(b.text, "") for b in boxes if not b.several}
            result = with_page(model, page.key, retyped)
            assert (result.sheet, result.refused) == (model, {})


@pytest.mark.parametrize(
    "typed",
    ["Melee 15", "Melee: 15", "Melee +15", "Melee+15", " Melee  =  15 ,", "Melee 15\r\n\r\n"],
)
def test_a_skill_is_typed_with_its_rank(typed):
    assert edited(PR.sheet(), skills=typed).skills == {"Melee": 15}


def test_a_skill_named_like_a_speed_is_still_a_skill():
    sheet = edited(PR.sheet(), skills="Swimming 30, Area 51 4")
    assert (sheet.swimming, sheet.skills) == (10, {"Swimming": 30, "Area 51": 4})


def test_a_built_in_skill_typed_among_the_others_is_the_one_rolled():
    sheet = edited(AP.sheet(), skills="strong 3\nSly -1")
    assert (sheet.every_skill["strong"].value, sheet.skills) == (3, {"Sly": -1})
    with pytest.raises(Refusal, match="Swift is there already"):
        find_setting("skills add", settings_of(sheet)).set("Swift")


def test_a_second_trait_joins_the_first_which_keeps_its_comma():
    sheet = AP.sheet(traits=["Brave, mostly"])
    assert edited(sheet, traits="Brave, mostly\nLucky, Tall").traits == [
        "Brave, mostly",
        "Lucky",
        "Tall",
    ]


def test_lines_can_be_put_in_another_order():
    assert edited(AP.sheet(flaws=["Vain", "Rash"]), flaws="Rash\nVain").flaws == ["Rash", "Vain"]


def test_a_list_that_changed_under_an_open_box_is_not_overwritten():
    late = answers(AP.sheet(), traits="Lucky", flaws="Vain")
    result = with_page(AP.sheet(traits=["Brave"]), *late)
    assert (result.sheet.traits, result.sheet.flaws) == (["Brave"], ["Vain"])
    assert "changed while that box was open" in result.refused["traits"]


def test_a_number_out_of_bounds_is_refused_alone_and_an_empty_one_is_automatic():
    sheet = FP.sheet(wounds=30)
    result = with_page(sheet, *answers(sheet, focus="99", pyros="2", wounds=""))
    assert (result.sheet.full_wounds, list(result.refused)) == (6 + 2, ["focus"])


def test_an_item_is_renamed_in_its_place_but_not_to_anothers_name():
    hero = Hero(weapons=[Weapon(name="Axe"), Weapon(name="Bow")])
    weapons = ItemList.of(hero, "weapons", [])
    (axe, item), _ = weapons.items.items()
    renamed = weapons.with_changed(axe, *answers(item, name="Adze")).sheet
    assert [weapon.name for weapon in renamed.weapons] == ["Adze", "Bow"]
    with pytest.raises(Refusal, match="already one called bow"):
        weapons.with_changed(axe, *answers(item, name="bow"))


def test_armour_has_just_the_dice_given_against_just_the_kinds_picked():
    sheet = RF.sheet()
    armour = ItemList.of(sheet, "armour", RF.gear)
    _, typed = answers(armour.blank, name="Scales", dice="1", against="spell\nmelee")
    (scales,) = armour.with_new(typed).sheet.armour
    assert RF.item_summary(sheet, scales) == "+1D against melee and spell damage"


def test_a_slot_for_one_item_is_left_to_the_menu_of_every_value():
    assert has_other_values(Hero)
    assert not has_other_values(Weapon)


def test_gear_shows_the_numbers_that_this_character_rolls():
    trained = edited(FP.sheet(), ballistics="proficient")
    assert summary(FP, trained, "Crossbow") == "hits on 1–3, Long range, two hands"
    assert summary(RF, RF.sheet(strength=5, agility=3), "Claymore") == (
        "Wild +3 to hit (Heavy Melee + Agility), 4D +5 damage, "
        "too heavy below Strength 6 (usually −3)"
    )
    assert summary(AP, AP.sheet(swift=2), "Bow") == "2d6 +2 (Swift), 1 Harm, Far, quiet"
    assert summary(PR, PR.sheet(strength=9), "Bow").startswith(
        "1d100 +19 (Aiming + Strength), 1d6+1"
    )
