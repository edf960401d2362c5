from typing import Annotated

from pydantic import Field

from rules.core import INTERNAL, SELDOM_USED, Item, Model
from rules.core.forms.sheet_text import sheet_lines
from rules.core.model.fields import Shape, fields_of, visible_fields
from tests.rules.core.sheets import Hero, Weapon


class Wand(Item):
    charges: int = 3
    last_spell: Annotated[int | str | None, INTERNAL] = None


class Wizard(Model):
    hat: Annotated[str, SELDOM_USED] = "pointed"
    wands: list[Wand] = Field(default_factory=list)
    familiar: Hero = Hero()


def by_name(model):
    return {field.name: field for field in fields_of(model)}


def test_a_number_has_its_label_help_default_and_bounds():
    field = by_name(Hero)["hit_points"]
    assert (field.label, field.help) == ("hit points", "Harm that it can take.")
    assert (field.kind, field.optional, field.shape) == (int, False, Shape.SCALAR)
    assert (field.default, field.bounds) == (5, (0, 20))


def test_lists_dicts_and_models_say_what_they_hold():
    weapons, sidearm, skills = map(by_name(Hero).get, ("weapons", "sidearm", "skills"))
    assert (weapons.shape, weapons.entry.shape) == (Shape.LIST, Shape.ITEM)
    assert (sidearm.shape, sidearm.kind, sidearm.optional) == (Shape.ITEM, Weapon, True)
    assert (skills.shape, skills.key.kind, skills.entry.bounds) == (Shape.DICT, str, (1, 5))
    assert by_name(Wizard)["familiar"].shape is Shape.MODEL


def test_a_default_may_come_from_a_factory():
    assert by_name(Wizard)["wands"].default == []


def test_bookkeeping_may_be_of_any_type_and_is_never_shown():
    assert [field.name for field in visible_fields(Wand)] == ["name", "charges"]
    wizard = Wizard(wands=[Wand(name="Ash", charges=2, last_spell="light")])
    assert sheet_lines(wizard) == ["Wands: Ash (charges 2)"]


def test_a_seldom_used_field_shows_once_changed():
    assert sheet_lines(Wizard()) == []
    assert sheet_lines(Wizard(hat="flat")) == ["Hat flat"]
