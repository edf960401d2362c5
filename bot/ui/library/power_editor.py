"""A sheet's powers in the editor: all of them, a weapon's presets, and one with its pages."""

from typing import Final

import discord
from discord import ButtonStyle

from bot.ui.library.sheet_editor import SheetView
from bot.ui.message import (
    MENU_LENGTH,
    PRIVATE,
    Button,
    Menu,
    MenuItem,
    Message,
    Row,
    custom_id,
    heading,
)
from bot.ui.text import bold, escape, small, squeeze
from rules.core.forms.power_edits import NEW_POWER, PowerPlace, takes_powers
from rules.core.powers.power import MOST_POWERS, Power
from rules.core.powers.wording import power_in_words

_WHAT_POWERS_ARE: Final = (
    "A power is a spell, a poison or a knack that referees itself. "
    "Start from the nearest kind: everything about it can be changed."
)
_PRESET_ADVICE: Final = {
    "heal": "Mends wounds, or cures a condition",
    "blast": "Deals harm: a fireball, a breath, a bolt",
    "poison": "Deals harm each round: venom, burning, bleeding",
    "stun": "Stops someone acting, moving or reacting",
    "ward": "Takes some harm off each blow",
    "regenerate": "Heals its owner each round, with no action",
}


def powers_buttons(address: str, sheet: object) -> list[Button]:
    return [Button("Powers", custom_id("powers", address))] if takes_powers(sheet) else []


def powers_message(view: SheetView, note: str = "") -> Message:
    """`note` is markdown."""
    places = PowerPlace.every(view.ruleset, view.sheet)
    held = [place for place in places if place.held]
    lines = [f"- {bold(p.power.name)}: {escape(_what_it_does(p, p.power))}" for p in held]
    rows: list[Row] = []
    if sum(not place.on_weapon for place in held) < MOST_POWERS:
        new = PowerPlace.at(view.ruleset, view.sheet, NEW_POWER)
        rows.append(_presets_menu(view, new, "Make a power…"))
    else:
        lines += ["", small(f"A sheet holds {MOST_POWERS} powers, besides those on weapons.")]
    menus = {
        "Give a weapon's hits a power…": [
            MenuItem(place.weapon.name, place.key)
            for place in places
            if place.weapon and not place.held
        ],
        "Change or remove a power…": [
            MenuItem(place.power.name, place.key, _what_it_does(place, place.power))
            for place in held
        ],
    }
    rows += [
        Menu(caption, custom_id("power", view.address, number), items[:MENU_LENGTH])
        for number, (caption, items) in enumerate(menus.items())
        if items
    ]
    rows.append([Button("Back to the sheet", custom_id("sheet", view.address))])
    return _message(f"Powers of {view.title}", lines or [_WHAT_POWERS_ARE], note, rows)


def power_message(view: SheetView, place: PowerPlace, note: str = "") -> Message:
    """On a weapon that has none, the presets."""
    back = Button("Back to powers", custom_id("powers", view.address), ButtonStyle.primary)
    if place.weapon and not place.held:
        lines = [f"What does a hit with {bold(place.weapon.name)} also do?"]
        return _message(
            view.title, lines, note, [_presets_menu(view, place, "Start from…"), [back]]
        )
    rows: list[Row] = [
        [Button(p.title, custom_id("power-page", view.address, place.key, p.key)) for p in row]
        for row in place.pages
    ]
    remove = Button(
        "Remove", custom_id("power-remove", view.address, place.key), ButtonStyle.danger
    )
    does = _what_it_does(place, place.power)
    lines = [f"### {escape(place.power.name)}", escape(does[0].upper() + does[1:])]
    return _message(view.title, lines, note, [*rows, [back, remove]])


def power_sentence(place: PowerPlace, power: Power) -> str:
    return power_in_words(place.ruleset, power, place.weapon.name if place.weapon else "")


def _what_it_does(place: PowerPlace, power: Power) -> str:
    return power_sentence(place, power).removeprefix(f"{power.name}: ")


def _presets_menu(view: SheetView, place: PowerPlace, caption: str) -> Menu:
    items = [MenuItem(power.name, key, _PRESET_ADVICE[key]) for key, power in place.presets.items()]
    return Menu(caption, custom_id("power-new", view.address, place.key), items)


def _message(title: str, lines: list[str], note: str, rows: list[Row]) -> Message:
    text = squeeze([*lines, "", *note.split("\n")] if note else lines)
    embed = discord.Embed(title=heading(title), description=text, colour=PRIVATE)
    return Message(embeds=[embed], rows=rows)
