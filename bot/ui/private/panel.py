"""Any form as a private panel: one question at a time, then a review."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

import discord
from discord import ButtonStyle

from bot.services.drafts import SavedDraft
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
from bot.ui.text import bold, markdown, small, squeeze
from rules.core.forms.form import Draft, Entry, FieldKind, FormField, Progress
from rules.core.model.text import plain

_MOST_BUTTONS = 10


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
    takes_prose: bool = False


def field_in_hand(draft: SavedDraft, progress: Progress) -> FormField | None:
    focused = (entry.field for entry in progress.entries if entry.field.name == draft.state.focus)
    return next(focused, progress.next)


def panel_message(
    layout: PanelLayout, draft: SavedDraft, progress: Progress, remarks: Sequence[str] = ()
) -> Message:
    asked, prose = field_in_hand(draft, progress), draft.state.prose
    lines = list(layout.intro)
    lines += [
        f"{markdown(entry.field.label.rstrip('?'))}: {bold(plain(entry.shown))}"
        for entry in progress.entries
        if entry.shown and _worth_showing(entry)
    ]
    lines += [small(markdown(note)) for note in dict.fromkeys(progress.notes) if note]
    lines += remarks
    if prose:
        lines.append(f"> {excerpt(prose, 600)}")
    if asked:
        lines.append(f"### {markdown(asked.label)}")
        rows = _question_rows(draft, asked)
    else:
        rows = _review_rows(layout, draft, progress)
    rows += button_rows(_side_buttons(layout, draft, progress), most_rows=5 - len(rows))
    embed = discord.Embed(title=heading(layout.title), description=squeeze(lines), colour=PRIVATE)
    return Message(embeds=[embed], rows=rows)


def _worth_showing(entry: Entry) -> bool:
    """Of what was not asked, people still need to see which weapon they are about to use."""
    return entry.given or entry.field.default is None or entry.field.name.endswith("using")


def _question_rows(draft: SavedDraft, asked: FormField) -> list[Row]:
    def answer_button(text: str, answer: str) -> Button:
        return Button(text, custom_id("put", draft.id, asked.name, answer), ButtonStyle.primary)

    buttons = [answer_button(option.label, option.key) for option in asked.options]
    fits_buttons = (
        asked.kind is not FieldKind.SUBSET
        and len(buttons) <= _MOST_BUTTONS
        and not any(option.detail for option in asked.options)
        and all(len(button.id) <= ID_LENGTH for button in buttons)
    )
    rows = button_rows(buttons) if fits_buttons else [_menu(draft, asked)]
    tools = []
    page_count = ceil(len(asked.options) / MENU_LENGTH)
    if page_count > 1:
        page = draft.state.page % page_count
        turn = custom_id("page", draft.id, (page + 1) % page_count)
        tools.append(Button(f"More ({page + 1}/{page_count})", turn))
    if asked.kind is FieldKind.SUBSET and asked.low == 0:
        tools.append(answer_button("None", ""))
    listed_in_full = asked.kind is FieldKind.NUMBER and asked.options
    if page_count > 1 or (asked.typed and not listed_in_full):
        style = ButtonStyle.secondary if asked.options else ButtonStyle.primary
        tools.append(Button("Type it", custom_id("type", draft.id, asked.name), style))
    return rows + button_rows(tools)


def _menu(draft: SavedDraft, asked: FormField) -> Menu:
    page_count = ceil(len(asked.options) / MENU_LENGTH)
    start = draft.state.page % page_count * MENU_LENGTH
    options = asked.options[start : start + MENU_LENGTH]
    several = asked.kind is FieldKind.SUBSET
    items = [MenuItem(option.label, option.key, option.detail) for option in options]
    return Menu(
        asked.label,
        custom_id("pick", draft.id, asked.name),
        items,
        least=min(max(asked.low, 1), len(items)) if several else 1,
        most=min(asked.high, len(items)) if several else 1,
    )


def _review_rows(layout: PanelLayout, draft: SavedDraft, progress: Progress) -> list[Row]:
    changeable = [entry for entry in progress.entries if entry.field.forced is None]
    # What was never asked comes first: that is what people open this menu to find.
    changeable.sort(key=lambda entry: entry.field.default is None)
    items = [MenuItem(e.field.label, e.field.name, e.shown) for e in changeable[:MENU_LENGTH]]
    unasked = [e.field.label.rstrip("?") for e in changeable if e.field.default is not None]
    hint = f"Change or add: {', '.join(unasked)}" if unasked else "Change an answer"
    rows: list[Row] = [Menu(hint, custom_id("focus", draft.id), items)] if items else []
    if progress.prose_needed and not draft.state.prose:
        write = Button(progress.prose_needed, custom_id("prose", draft.id), ButtonStyle.primary)
        return [*rows, [write]]
    submits = [
        Button(
            text,
            custom_id("submit", draft.id, key),
            ButtonStyle.secondary if index else ButtonStyle.success,
        )
        for index, (key, text) in enumerate(layout.submits.items())
    ]
    if layout.takes_prose:
        write_label = "Edit prose" if draft.state.prose else "Add prose"
        submits.append(Button(write_label, custom_id("prose", draft.id)))
    return rows + button_rows(submits)


def _side_buttons(layout: PanelLayout, draft: SavedDraft, progress: Progress) -> list[Button]:
    if progress.draft or draft.state.focus:
        steps = [Button("Back", custom_id("back", draft.id))]
        steps.append(Button("Start over", custom_id("reset", draft.id)))
    else:
        steps = [Button(text, custom_id("preset", draft.id, text)) for text in layout.presets]
    return [*steps, *layout.extras]
