"""The sheets that the editor works on: a library's, a reward's, or those of combatants."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.framework.request import Request
from bot.services.library.card_edits import change_sheet
from bot.services.library.rewards import change_reward, reward_in_hand
from bot.ui.library.entries import card_lines, unreached_text
from bot.ui.library.power_editor import powers_buttons
from bot.ui.library.rewards import reward_buttons, reward_lines
from bot.ui.library.sheet_editor import SheetView, answers_in, editor_message
from bot.ui.library.sheets import combatants_at, notes_lines, sheet_text
from bot.ui.message import Button, custom_id, handed_back
from bot.ui.text import bold, markdown, small
from rules.core.commands import EditSheets
from rules.core.forms.boxes import BoxAnswer
from rules.core.forms.form import whole_number
from rules.core.forms.selection import find_group
from rules.core.forms.sheet_edits import Edited
from rules.core.model.combatant import key_of
from rules.core.model.text import listed

Edit = Callable[[Any], Edited]

_REWARD = "r"
_SHEETS_DIFFER = "Their sheets differ, and this is the first. A change reaches them all."


@dataclass(frozen=True)
class EditedSheet:
    view: SheetView
    save: Callable[[Edit], Awaitable[tuple[Edited, str]]]
    """Makes the edit. Returns it, with any markdown about where it did not reach."""


async def sheet_at(request: Request, address: str) -> EditedSheet:
    """Checks the user's rights, so they are checked at every tap."""
    if address.isdigit():
        return await _in_library(request, address)
    if address.startswith(_REWARD):
        return await _as_reward(request, address)
    return await _in_fight(request, address)


def reward_address(fight_id: int | str, entry_id: int | str) -> str:
    return f"{_REWARD}{fight_id}.{entry_id}"


async def open_editor(request: Request, address: int | str, note: str = "") -> None:
    view = (await sheet_at(request, str(address))).view
    await request.reply(editor_message(view, note=note))


def modal_answers(request: Request) -> dict[str, BoxAnswer]:
    """What was typed is handed back if the whole request fails."""
    answers = answers_in(request.interaction.data)
    request.prose = "\n".join(answer.text for answer in answers.values() if answer.touched)
    return answers


def refusal_lines(edited: Edited) -> list[str]:
    return [f"{bold('Not saved:')} {markdown(why)}" for why in edited.refused.values()]


async def hand_back_refused(request: Request, edited: Edited, note: str) -> None:
    """What was typed and refused, unless it is only a number or the note quotes it."""
    answers = answers_in(request.interaction.data) if edited.refused else {}
    typed = (answers[name].text for name in edited.refused)
    lost = (text for text in typed if text not in note and whole_number(text) is None)
    await request.reply(*handed_back("\n\n".join(lost)))


async def _in_library(request: Request, address: str) -> EditedSheet:
    saved = await request.library.numbered(int(address), or_maker=True)

    async def save(edit: Edit) -> tuple[Edited, str]:
        edited = await change_sheet(request.library, saved, edit)
        return edited, unreached_text(await request.fight_updates.send(saved))

    buttons = [
        *powers_buttons(address, saved.card.recruit.sheet),
        Button("Name, picture", custom_id("profile", saved.id)),
        Button("Done", custom_id("card", saved.id)),
    ]
    other = Button("Other values", custom_id("card-values", saved.id))
    sheet = saved.card.recruit.sheet
    lines = partial(card_lines, saved)
    view = SheetView(address, saved.name, saved.ruleset, sheet, lines, buttons, other)
    return EditedSheet(view, save)


async def _as_reward(request: Request, address: str) -> EditedSheet:
    fight_id, entry_id = address.removeprefix(_REWARD).split(".")
    await request.load_fight_as_gm(fight_id)
    saved = await request.bot.rewards.numbered(request.guild_id, request.user, entry_id)
    reward = reward_in_hand(saved.ruleset, saved.card, request.user)

    async def save(edit: Edit) -> tuple[Edited, str]:
        return await change_reward(request.library, saved, edit), ""

    buttons = [*powers_buttons(address, reward.after), *reward_buttons(fight_id, saved, reward)]
    title, lines = f"A reward for {saved.name}", partial(reward_lines, saved.ruleset, reward)
    return EditedSheet(SheetView(address, title, saved.ruleset, reward.after, lines, buttons), save)


async def _in_fight(request: Request, address: str) -> EditedSheet:
    fight_id, ids = combatants_at(address)
    loaded = await request.load_fight_as_gm(fight_id)
    keys = ",".join(map(key_of, ids))
    first, *others = find_group(loaded.fight, keys)

    async def save(edit: Edit) -> tuple[Edited, str]:
        edited = edit(first.sheet)
        if edited.sheet != first.sheet:
            by = request.caller(loaded)
            change = EditSheets(by=by, who=keys, before=first.sheet, after=edited.sheet)
            await request.run(loaded, change)
        return edited, ""

    def lines(last_list: str) -> list[str]:
        differ = any(other.sheet != first.sheet for other in others)
        warning = [small(_SHEETS_DIFFER)] if differ else []
        sheet = sheet_text(loaded.ruleset, first.sheet, last_list)
        return [*sheet, *notes_lines(first.notes), *warning]

    title = listed(who.name for who in (first, *others))
    values = Button("Other values", custom_id("gm-values", address))
    buttons = [*powers_buttons(address, first.sheet), values]
    view = SheetView(address, title, loaded.ruleset, first.sheet, lines, buttons, values)
    return EditedSheet(view, save)
