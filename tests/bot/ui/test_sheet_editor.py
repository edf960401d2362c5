from pydantic import create_model

from bot.ui.library.sheet_editor import SheetView, editor_message
from bot.ui.library.sheets import sheet_text
from bot.ui.message import Button, Menu
from rules.core import Model
from rules.runic_flux.game import RunicFlux
from rules.runic_flux.sheet import Sheet, Skill, Spell, Weapon

GAME = RunicFlux()


def view_of(sheet, *buttons):
    def lines(last):
        return sheet_text(GAME, sheet, last) if isinstance(sheet, Sheet) else []

    return SheetView("1", "Ash", GAME, sheet, lines, buttons, Button("Other values", "other"))


def test_a_full_sheet_of_marked_up_names_fits_and_ends_with_the_open_list():
    def many(kind, count):
        return [kind(name=f"{n:02}" + "*_" * 29) for n in range(count)]

    sheet = Sheet(skills=many(Skill, 20), weapons=many(Weapon, 8), spells=many(Spell, 12))
    message = editor_message(view_of(sheet), "skills", note="Saved.")
    shown = message.embeds[0].description
    assert len(shown) <= 4096
    assert len(message.rows) == 5
    assert "*_" not in shown
    assert shown.index("**Spells**") < shown.index("**Skills**") < shown.index("Saved.")


def test_too_many_pages_for_buttons_become_a_menu():
    wide = create_model("Wide", __base__=Model, **{f"stat_{n}": (int, 0) for n in range(60)})
    (menu,) = editor_message(view_of(wide())).rows
    assert isinstance(menu, Menu)
    assert len(menu.items) == 60 // 5


def test_a_button_with_a_parts_label_takes_its_place():
    rows = editor_message(view_of(Sheet(), Button("Spells", "spellbook"))).rows
    assert [b.id for row in rows for b in row if b.text == "Spells"] == ["spellbook"]
