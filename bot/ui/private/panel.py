"""Any form as a private panel: a question at a time, and a review once nothing is missing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Final

import discord
from discord import ButtonStyle

from bot.services.drafts import SavedDraft
from bot.services.shown import Shown
from bot.ui.channel.prose import excerpt
from bot.ui.message import (
    ID_LENGTH,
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
from bot.ui.private.odds import odds_line, odds_lines
from bot.ui.text import bold, markdown, small, squeeze
from rules.core.forms.form import Draft, Entry, FieldKind, FormField, Progress
from rules.core.forms.prominence import changeable, most_wanted_first
from rules.core.model.text import plain

UNCHANGED: Final = "="
"""The value of a review's present answer in its menu. Under its own key, a client could go on
showing it as picked, in place of the caption."""

_MOST_BUTTONS: Final = 10
_ROWS: Final = 5
_BUTTONS_IN_A_ROW: Final = 5


@dataclass
class PanelLayout:
    title: str
    intro: Sequence[str] = ()
    """Lines of markdown."""
    submits: Mapping[str, str] = field(default_factory=lambda: {"ok": "Confirm"})
    """The buttons that finish it, by key, the usual one first."""
    presets: Mapping[str, Draft] = field(default_factory=dict)
    """Whole answers in one tap, by label."""
    extras: Sequence[Button] = ()
    rarities: Mapping[str, Button] = field(default_factory=dict)
    """Seldom wanted, so only among the details: each button under a line of markdown on it."""
    start_over: str = "Start over"
    """The label of the button that clears the answers so far."""
    takes_prose: bool = False
    write_and_submit: str = ""
    """The label of a button that asks for prose, and then finishes in the usual way."""
    all_odds: bool = False
    """The review has every figure, and not just a line."""
    if_rolls: Mapping[bool, "PanelLayout"] = field(default_factory=dict)
    """Takes this one's place once the form has said whether its answer leads to a roll."""
    only_if: Mapping[str, Callable[[Progress], bool]] = field(default_factory=dict)
    """By key, the `submits` that not every answer has."""


def field_in_hand(draft: SavedDraft, progress: Progress) -> FormField | None:
    focused = (entry.field for entry in progress.entries if entry.field.name == draft.state.focus)
    return next(focused, progress.next)


def panel_message(layout: PanelLayout, shown: Shown, *, details: bool = False) -> Message:
    if shown.progress.rolls is not None:
        layout = layout.if_rolls.get(shown.progress.rolls, layout)
    if asked := field_in_hand(shown.draft, shown.progress):
        lines, rows = _question(layout, shown, asked)
    else:
        lines, rows = _details(layout, shown) if details else _review(layout, shown)
    description = squeeze([*layout.intro, *lines])
    embed = discord.Embed(title=heading(layout.title), description=description, colour=PRIVATE)
    return Message(embeds=[embed], rows=rows)


# One question


def _question(layout: PanelLayout, shown: Shown, asked: FormField) -> tuple[list[str], list[Row]]:
    draft, progress = shown.draft, shown.progress
    so_far = [e for e in progress.entries if e.given or e.field.default is None]
    lines = [*_answers(so_far), *_notes(progress), *_prose(shown), f"### {markdown(asked.label)}"]
    if progress.draft or draft.state.focus:
        steps = [Button("Back", custom_id("back", draft.id)), _start_over(layout, draft)]
    else:
        steps = _presets(layout, draft)
    rows = _answer_rows(shown, asked)
    return lines, rows + button_rows([*steps, *layout.extras], most_rows=_ROWS - len(rows))


def _answer_rows(shown: Shown, asked: FormField) -> list[Row]:
    draft, ticket = shown.draft, shown.ticket_for(asked.name)

    def answer_button(text: str, answer: str) -> Button:
        return Button(text, custom_id("put", ticket, asked.name, answer), ButtonStyle.primary)

    buttons = [answer_button(option.label, option.key) for option in asked.options]
    fits_buttons = (
        asked.kind is not FieldKind.SUBSET
        and len(buttons) <= _MOST_BUTTONS
        and not any(option.detail for option in asked.options)
        and all(len(button.id) <= ID_LENGTH for button in buttons)
    )
    page_count = ceil(len(asked.options) / MENU_LENGTH)
    page = draft.state.page % max(page_count, 1)
    rows = button_rows(buttons) if fits_buttons else [_menu(shown, asked, asked.label, page)]
    tools = []
    if page_count > 1:
        turn = custom_id("page", draft.id, (page + 1) % page_count)
        tools.append(Button(f"More ({page + 1}/{page_count})", turn))
    if asked.kind is FieldKind.SUBSET and asked.low == 0:
        tools.append(answer_button("None", ""))
    if page_count > 1 or asked.typed:
        style = ButtonStyle.secondary if asked.options else ButtonStyle.primary
        tools.append(Button("Type it", custom_id("type", ticket, asked.name), style))
    return rows + button_rows(tools)


def _menu(shown: Shown, asked: FormField, placeholder: str, page: int = 0) -> Menu:
    options = asked.options[page * MENU_LENGTH : (page + 1) * MENU_LENGTH]
    several = asked.kind is FieldKind.SUBSET
    items = [MenuItem(option.label, option.key, option.detail) for option in options]
    return Menu(
        placeholder,
        custom_id("pick", shown.ticket_for(asked.name), asked.name),
        items,
        least=min(max(asked.low, 1), len(items)) if several else 1,
        most=min(asked.high, len(items)) if several else 1,
    )


# The review


def _review(layout: PanelLayout, shown: Shown) -> tuple[list[str], list[Row]]:
    """Each answer is a control that names it: the main ones menus, the next a row of buttons."""
    draft, progress, odds = shown.draft, shown.progress, shown.odds
    more = Button("Odds and more" if odds else "More", custom_id("details", draft.id))
    finish = button_rows([*_submits(layout, shown), more, *layout.extras])
    menus, buttons = _share_out(progress, _ROWS - len(finish))
    rows: list[Row] = [_review_menu(shown, entry) for entry in menus]
    rows += button_rows(
        Button(_caption(entry, progress), custom_id("change", draft.id, entry.field.name))
        for entry in buttons
    )
    if progress.review:
        unseen = [e for e in changeable(progress) if e.given and e not in menus + buttons]
        lines = [markdown(progress.review), *_answers(unseen)]
    else:
        lines = _answers(progress.entries)
    lines += [*_notes(progress), *shown.remarks]
    if odds:
        lines += odds_lines(odds) if layout.all_odds else [odds_line(odds)]
    return lines + _prose(shown), rows + finish


def _review_menu(shown: Shown, entry: Entry) -> Menu:
    menu = _menu(shown, entry.field, _caption(entry, shown.progress))
    present = entry.answer if menu.most == 1 else None
    items = [replace(i, value=UNCHANGED) if i.value == present else i for i in menu.items]
    return replace(menu, items=items)


def _share_out(progress: Progress, rows: int) -> tuple[list[Entry], list[Entry]]:
    """The answers that get a menu, and those that get a button, each in the form's order."""
    wanted = most_wanted_first(progress)
    menus = [entry for entry in wanted if _fits_a_menu(entry.field)]
    if len(menus) < len(wanted) or len(menus) > rows:
        menus = menus[: rows - 1]
    buttons = [entry for entry in wanted if entry not in menus][:_BUTTONS_IN_A_ROW]
    entries = progress.entries
    return [e for e in entries if e in menus], [e for e in entries if e in buttons]


def _fits_a_menu(asked: FormField) -> bool:
    may_be_empty = asked.kind is FieldKind.SUBSET and asked.low == 0
    return 1 < len(asked.options) <= MENU_LENGTH and not may_be_empty


def _caption(entry: Entry, progress: Progress) -> str:
    """A phone cuts a long one short, so a sub-form's heading is left out unless it is needed."""
    label, short = entry.field.label, entry.field.label.rpartition(": ")[2]
    if sum(other.field.label.rpartition(": ")[2] == short for other in progress.entries) == 1:
        label = short
    return f"{label.rstrip('?')}: {entry.shown or 'none'}"


def _submits(layout: PanelLayout, shown: Shown) -> list[Button]:
    draft, needed = shown.draft, shown.progress.prose_needed
    prose, ask_for_prose = draft.state.prose, custom_id("prose", draft.id)
    if needed and not prose:
        return [Button(needed, ask_for_prose, ButtonStyle.primary)]
    ways = {
        text: custom_id("submit", shown.ticket, key)
        for key, text in layout.submits.items()
        if key not in layout.only_if or layout.only_if[key](shown.progress)
    }
    if layout.write_and_submit and not prose:
        write = custom_id("write", shown.ticket, next(iter(layout.submits)))
        ways = {layout.write_and_submit: write, **ways}
    buttons = [
        Button(text, id, ButtonStyle.secondary if index else ButtonStyle.success)
        for index, (text, id) in enumerate(ways.items())
    ]
    only_way_to_write = layout.write_and_submit and len(layout.submits) == 1 and not prose
    if (layout.takes_prose or needed) and not only_way_to_write:
        buttons.append(Button("Edit prose" if prose else "Add prose", ask_for_prose))
    return buttons


def _details(layout: PanelLayout, shown: Shown) -> tuple[list[str], list[Row]]:
    draft, progress = shown.draft, shown.progress
    lines = [*_answers(progress.entries), *_notes(progress)]
    lines += odds_lines(shown.odds) if shown.odds else []
    lines += [f"\n{line}" for line in layout.rarities]
    items = [MenuItem(e.field.label, e.field.name, e.shown) for e in changeable(progress)]
    menu = Menu("Change an answer", custom_id("focus", draft.id), items[:MENU_LENGTH])
    steps = [Button("Back", custom_id("review", draft.id), ButtonStyle.primary)]
    steps += [*_presets(layout, draft), _start_over(layout, draft), *layout.rarities.values()]
    return lines, [menu, *button_rows(steps)] if items else button_rows(steps)


# Shared by the screens


def _answers(entries: Sequence[Entry]) -> list[str]:
    return [
        f"{markdown(entry.field.label.rstrip('?'))}: {bold(plain(entry.shown))}"
        for entry in entries
        if entry.shown and not _goes_without_saying(entry)
    ]


def _goes_without_saying(entry: Entry) -> bool:
    """A default to which there is no alternative, unless it is the weapon about to be used."""
    asked = entry.field
    return (
        asked.default is not None and asked.forced is not None and not asked.name.endswith("using")
    )


def _notes(progress: Progress) -> list[str]:
    return [small(markdown(note)) for note in dict.fromkeys(progress.notes) if note]


def _prose(shown: Shown) -> list[str]:
    prose = shown.draft.state.prose
    return [f"> {excerpt(prose, 600)}"] if prose else []


def _presets(layout: PanelLayout, draft: SavedDraft) -> list[Button]:
    return [Button(text, custom_id("preset", draft.id, text)) for text in layout.presets]


def _start_over(layout: PanelLayout, draft: SavedDraft) -> Button:
    return Button(layout.start_over, custom_id("reset", draft.id))
