from collections.abc import Iterable, Sequence
from itertools import chain

from pydantic import BaseModel

from bot.ui.message import Button, custom_id
from bot.ui.text import bold, escape
from rules.core.forms.settings import Setting
from rules.core.forms.sheet_pages import item_lists
from rules.core.forms.sheet_text import value_lines
from rules.core.model.base import Item
from rules.core.model.combatant import AnyCombatant
from rules.core.powers.power import Power
from rules.core.powers.wording import power_in_words
from rules.core.ruleset import AnyRuleset

_LONGEST_ADDRESS = 30


def setting_lines(settings: Iterable[Setting]) -> list[str]:
    return [f"{escape(s.label)}: {bold(s.current)}" for s in settings if s.current]


def sheet_text(ruleset: AnyRuleset, sheet: BaseModel, last: str = "") -> list[str]:
    """Its values, a line on what each item does, and what the rules make of it all.

    The list named `last` ends it, even if empty, so that on a phone it is beside its menus.
    """
    blocks = {}
    for spec in item_lists(type(sheet)):
        items = getattr(sheet, spec.name) or ()
        entries = [
            ": ".join(filter(None, (item.name, item_text(ruleset, sheet, item)))) for item in items
        ]
        if_empty = ["None yet"] if spec.name == last else []
        blocks[spec.name] = _block(spec.heading, entries or if_empty)
    ending = blocks.pop(last, [])
    return [
        *map(escape, value_lines(sheet)),
        *chain(*blocks.values()),
        *_block("In a fight", ruleset.sheet_summary(sheet)),
        *ending,
    ]


def _block(title: str, entries: Sequence[str]) -> list[str]:
    # Without the empty line, whatever follows is drawn as part of the last entry.
    return [bold(title), *(f"- {escape(entry)}" for entry in entries), ""] if entries else []


def item_text(ruleset: AnyRuleset, sheet: BaseModel, item: Item) -> str:
    """What it does, as plain text."""
    if isinstance(item, Power):
        return power_in_words(ruleset, item).removeprefix(f"{item.name}: ")
    summary, power = ruleset.item_summary(sheet, item), getattr(item, "on_hit", None)
    return f"{summary}. {power_in_words(ruleset, power, item.name)}" if power else summary


def sheet_buttons(fight_id: int, combatants: Iterable[AnyCombatant]) -> list[Button]:
    """Opens the editor on them. A group too scattered for a button's id gets none."""
    ids = {who.id for who in combatants}
    starts, ends = (sorted(n for n in ids if n + step not in ids) for step in (-1, 1))
    runs = (f"{start}-{end}" for start, end in zip(starts, ends, strict=True))
    address = ".".join([str(fight_id), *runs])
    fits = len(address) <= _LONGEST_ADDRESS
    return [Button("Edit sheet", custom_id("sheet", address))] if fits else []


def combatants_at(address: str) -> tuple[int, list[int]]:
    """The fight and the ids that `sheet_buttons` wrote."""
    fight_id, *runs = address.split(".")
    spans = (map(int, run.split("-")) for run in runs)
    return int(fight_id), [n for start, end in spans for n in range(start, end + 1)]


def notes_lines(notes: str) -> list[str]:
    return [f"**Notes** {escape(notes)}"] if notes else []
