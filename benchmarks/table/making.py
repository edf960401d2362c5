"""Making a character through SimCord, to count the taps."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

import discord
import simcord

from benchmarks.table.playing import Finger
from bot.demo.controls import controls, reply_in
from bot.demo.server import DemoServer
from bot.services.library.entries import Kind
from rules.core.campaign.changes import differences

_NAME: Final = "Newcomer"
_MENU_TAPS: Final = 2


class Recipe(NamedTuple):
    """Two stats, a skill and its level, a weapon and armour."""

    steps: list[str | dict[str, str]]
    """A button or a menu's option to press, or what to change in the modal that is open."""
    changes: list[str]
    """How each of the sheet's differences from a new one must then begin."""


RECIPES: Final = {
    "flamepunk": Recipe(
        [
            *("Stats", {"Focus": "7", "Pyros": "5"}),
            *("Training", {"Close combat": "expert"}),
            *("Weapons", "Hellsword", "Armour", "Steelplate"),
        ],
        [
            *("focus 6 → 7", "pyros 6 → 5", "close combat untrained → expert"),
            *("gains Hellsword", "gains Steelplate"),
        ],
    ),
    # The two stats are on different pages, which is the worst case.
    "runic-flux": Recipe(
        [
            *("Strength, Agility, Vitality", {"Strength": "6"}),
            *("Perception, Technical, Knowledge", {"Perception": "5"}),
            *("Skills", "Heavy Melee", {"Level": "3"}),
            *("Weapons", "Claymore", "Armour", "Plate"),
        ],
        [
            *("strength 4 → 6", "perception 4 → 5", "gains Heavy Melee (level 3)"),
            *("gains Claymore", "gains Plate"),
        ],
    ),
    # It has no armour, so the character can take more Harm instead.
    "aprpg": Recipe(
        [
            *("Skills", {"Strong": "2", "Swift": "1", "Skills": "Sly 2"}),
            *("Attacks", "Maul", "Harm, speed", {"Capacity": "10"}),
        ],
        ["strong 0 → 2", "swift 0 → 1", "Sly (skills) 0 → 2", "gains Maul", "capacity 8 → 10"],
    ),
    "post-roll-post": Recipe(
        [
            *("Stats", {"Strength": "12", "Dexterity": "8"}),
            *("Skills", {"Skills": "Aiming: 10\nMelee 15"}),
            *("Weapons", "Cutlass", "Items", "Shield"),
        ],
        [
            "strength 5 → 12",
            "dexterity 5 → 8",
            "Melee (skills) 0 → 15",
            "gains Cutlass",
            "gains Shield",
        ],
    ),
}


async def count_making_taps(server: DemoServer) -> int:
    """From the reply to /character create. Typing is not counted."""
    player, ruleset = server.players[0], server.ruleset
    recipe, finger = RECIPES[ruleset.id], Finger(player)
    result = await player.slash(server.channel, "character create", name=_NAME)
    for step in recipe.steps:
        if isinstance(step, str):
            result = await _press(finger, reply_in(result), step)
        else:
            menus = (label for label, control in _boxes(result) if "options" in control)
            finger.taps += _MENU_TAPS * len(step.keys() & set(menus))
            result = await finger.submit_modal(result, filled_in(result, step))
    saved = await server.bot.libraries.of(server.guild.id, player.id).find(_NAME, Kind.CHARACTER)
    made = differences(ruleset.default_sheet(npc=False), saved.card.recruit.sheet)
    if len(made) != len(recipe.changes) or not all(map(str.startswith, made, recipe.changes)):
        raise RuntimeError(f"The taps made another character: {made}")
    return finger.taps


def filled_in(shown: simcord.InteractionResult, changes: Mapping[str, str]) -> dict[str, Any]:
    """What a client submits for a modal: all as it opened, but for `changes`, by label."""
    boxes = dict(_boxes(shown))
    values = {label: _opening_value(control) for label, control in boxes.items()}
    for label, text in changes.items():
        values[label] = text.splitlines() if "options" in boxes[label] else text
    return {boxes[label]["custom_id"]: value for label, value in values.items()}


def _boxes(shown: simcord.InteractionResult) -> Iterator[tuple[str, Any]]:
    assert shown.modal, "no modal is open"
    return ((part["label"], part["component"]) for part in shown.modal["components"])


def _opening_value(control: Any) -> Any:
    if "options" in control:
        return [option["value"] for option in control["options"] if option.get("default")]
    return control.get("value") or ""


async def _press(finger: Finger, message: discord.Message, label: str) -> Any:
    for control in controls(message):
        if isinstance(control, discord.Button) and control.label == label:
            return await finger.click(message, custom_id=control.custom_id)
        for option in getattr(control, "options", ()):
            if option.label == label:
                return await finger.select(message, [option.value], custom_id=control.custom_id)
    raise RuntimeError(f"The editor has nothing called {label}")
