"""The sheet editor: the sheet above, a button for each part of it, and a modal for each page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final

import discord
from discord import ButtonStyle

from bot.ui.library.sheets import item_text
from bot.ui.message import (
    MENU_LENGTH,
    PRIVATE,
    Button,
    Menu,
    MenuItem,
    Message,
    Row,
    button_rows,
    custom_id,
    heading,
)
from bot.ui.text import bold, escape, label, small, squeeze
from rules.core.forms.boxes import NOT_SET, Box, BoxAnswer, checksum
from rules.core.forms.sheet_edits import ItemList, boxes_on
from rules.core.forms.sheet_pages import has_other_values, item_lists, pages_of
from rules.core.model.base import Item
from rules.core.model.text import clean
from rules.core.ruleset import AnyRuleset

OWN: Final = "own"
"""In place of a standard item's key: one that the user makes up."""
_MOST_BUTTONS: Final = 10


@dataclass(frozen=True)
class SheetView:
    address: str
    """Whose sheet it is, in the controls' ids."""
    title: str
    ruleset: AnyRuleset
    sheet: Any
    lines: Callable[[str], list[str]]
    """The sheet as markdown, given the name of any list that is open."""
    buttons: Sequence[Button]
    """They follow the sheet's own. One with the label of a part takes that part's place."""
    other_values: Button | None = None
    """Shown only if the pages and the menus cannot reach everything."""

    def list_named(self, name: str) -> ItemList:
        return ItemList.of(self.sheet, name, self.ruleset.gear)


def editor_message(view: SheetView, list_name: str = "", key: str = "", note: str = "") -> Message:
    """With that list's menus, or that item's pages. `note` is markdown."""
    lines, rows = view.lines(list_name), _part_rows(view, list_name)
    if list_name:
        listed = view.list_named(list_name)
        if key in listed.items and len(listed.pages) > 1:
            lines += _item_lines(view, listed, listed.items[key])
            rows = _item_rows(view, listed, key)
        else:
            lines += [small(escape(listed.spec.help))] if listed.spec.help else []
            rows += _list_rows(view, listed)
    # Below the sheet, which on a phone is where the eye and the buttons are.
    if note:
        lines += ["", *note.split("\n")] if lines and lines[-1] else note.split("\n")
    embed = discord.Embed(title=heading(view.title), description=squeeze(lines), colour=PRIVATE)
    return Message(embeds=[embed], rows=rows)


def _part_rows(view: SheetView, open_list: str) -> list[Row]:
    model = type(view.sheet)
    order = list(model.model_fields)
    parts = [(p.within or p.fields[0].name, p.title, p.key) for p in pages_of(model)]
    parts += [(spec.name, spec.heading, spec.name) for spec in item_lists(model)]
    stand_ins = [b for b in view.buttons if b.text in (title for _, title, _ in parts)]
    parts = [part for part in parts if part[1] not in (b.text for b in stand_ins)]
    parts.sort(key=lambda part: order.index(part[0]))
    other = [view.other_values] if view.other_values and _out_of_reach(view) else []
    extras = list(dict.fromkeys([*stand_ins, *other, *view.buttons]))
    if len(parts) + len(extras) > _MOST_BUTTONS:
        options = [MenuItem(title, key) for _, title, key in parts[:MENU_LENGTH]]
        menu = Menu("Part of the sheet…", custom_id("sheet-parts", view.address), options)
        return [menu, *button_rows(extras, most_rows=1)]
    buttons = [
        Button(
            title,
            custom_id("sheet-part", view.address, key),
            ButtonStyle.primary if key == open_list else ButtonStyle.secondary,
        )
        for _, title, key in parts
    ]
    return button_rows([*buttons, *extras])


def _out_of_reach(view: SheetView) -> bool:
    model = type(view.sheet)
    lengths = [len(getattr(view.sheet, spec.name) or ()) for spec in item_lists(model)]
    parts = len(lengths) + len(pages_of(model))
    return has_other_values(model) or max([parts, *lengths]) > MENU_LENGTH


def _list_rows(view: SheetView, listed: ItemList) -> list[Row]:
    def options(items: Mapping[str, Item]) -> list[MenuItem]:
        return [
            MenuItem(item.name, key, item_text(view.ruleset, view.sheet, item))
            for key, item in items.items()
        ]

    def menu(caption: str, action: str, items: list[MenuItem]) -> Menu:
        return Menu(caption, custom_id(action, view.address, listed.spec.name), items[:MENU_LENGTH])

    what, held = listed.spec.label, listed.items
    rows: list[Row] = []
    if offered := {key: item for key, item in listed.standard.items() if key not in held}:
        own = MenuItem("One of your own…", OWN, "Name it and set its numbers")
        rows.append(menu(f"Add to {what}…", "sheet-add", [own, *options(offered)]))
    else:
        new = custom_id("sheet-new", view.address, listed.spec.name)
        rows.append([Button(f"Add to {what}", new, ButtonStyle.success)])
    if held:
        rows.append(menu(f"Change something in {what}…", "sheet-item", options(held)))
        rows.append(menu(f"Remove from {what}…", "sheet-remove", options(held)))
    return rows


def _item_lines(view: SheetView, listed: ItemList, item: Item) -> list[str]:
    """Every value, the defaults included, a line for each page."""
    lines = [f"### {escape(item.name)}", escape(item_text(view.ruleset, view.sheet, item))]
    for page in listed.pages:
        values = (
            f"{escape(box.label.lower())} {bold(', '.join(box.text.splitlines()) or NOT_SET)}"
            for box in boxes_on(page, item)
            if box.name != "name"
        )
        lines.append(f"- {', '.join(values)}")
    return lines


def _item_rows(view: SheetView, listed: ItemList, key: str) -> list[Row]:
    name = listed.spec.name
    pages = (
        Button(page.title, custom_id("sheet-page", view.address, name, key, page.key))
        for page in listed.pages
    )
    back = Button("Back", custom_id("sheet-part", view.address, name), ButtonStyle.primary)
    return [*button_rows(pages, most_rows=4), [back]]


def page_modal(title: str, id: str, boxes: Iterable[Box]) -> discord.ui.Modal:
    """Each control's id says what it opened with, so that only what is touched gets saved."""
    modal = discord.ui.Modal(title=label(title, 45), custom_id=id)
    for box in boxes:
        control = _control(box, f"{box.name}|{checksum(box.text)}")
        advice = label(box.help, 100) if box.help.strip() else None
        modal.add_item(
            discord.ui.Label(text=label(box.label, 45), description=advice, component=control)
        )
    modal.stop()
    return modal


def answers_in(submitted: Any) -> dict[str, BoxAnswer]:
    """From the data of a submitted `page_modal`."""
    answers = {}
    for control in (part["component"] for part in submitted["components"]):
        name, _, opened_with = control["custom_id"].partition("|")
        text = control.get("value") or "\n".join(sorted(control.get("values") or ()))
        answers[name] = BoxAnswer(clean(text), opened_with)
    return answers


def _control(box: Box, id: str) -> discord.ui.Item[Any]:
    if not box.choices:
        return discord.ui.TextInput(
            custom_id=id,
            style=discord.TextStyle.paragraph if box.several else discord.TextStyle.short,
            default=box.text or None,
            required=box.required,
        )
    picked = box.text.split("\n")
    return discord.ui.Select(
        custom_id=id,
        options=[
            discord.SelectOption(
                label=word[0].upper() + word[1:], value=word, default=word in picked
            )
            for word in box.choices
        ],
        min_values=int(box.required),
        max_values=len(box.choices) if box.several else 1,
        required=box.required,
    )
