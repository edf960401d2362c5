"""The taps that make and change powers. Like the sheet editor's, their ids say all they mean."""

from collections.abc import Callable, Iterable

from bot.cogs.shared.edited_sheets import (
    hand_back_refused,
    modal_answers,
    refusal_lines,
    sheet_at,
)
from bot.framework.cog import Cog, route
from bot.framework.request import Request
from bot.ui.library.power_editor import power_message, power_sentence, powers_message
from bot.ui.library.sheet_editor import SheetView, page_modal
from bot.ui.message import custom_id
from bot.ui.text import bold, escape
from rules.core.forms.power_boxes import PowerBox
from rules.core.forms.power_edits import PowerPlace
from rules.core.forms.sheet_edits import Edited
from rules.core.powers.power import Power


class PowerEditor(Cog):
    @route("powers")
    async def open(self, request: Request, address: str) -> None:
        await request.reply(powers_message((await sheet_at(request, address)).view))

    @route("power")
    async def picked(self, request: Request, address: str, menu: str) -> None:
        """`menu` only keeps two menus' ids apart."""
        view = (await sheet_at(request, address)).view
        await request.reply(power_message(view, _place(view, request.picked)))

    @route("power-new", opens_modal=True)
    async def new(self, request: Request, address: str, place: str) -> None:
        view, preset = (await sheet_at(request, address)).view, request.picked
        power, boxes = _place(view, place).starting(preset)
        modal_id = custom_id("power-made", address, place, preset)
        await _ask(request, f"New power: {preset}", modal_id, power, boxes)

    @route("power-made")
    async def made(self, request: Request, address: str, place: str, preset: str) -> None:
        answers = modal_answers(request)
        await _save(request, address, place, lambda at: at.made(preset, answers))

    @route("power-page", opens_modal=True)
    async def page(self, request: Request, address: str, place: str, page: str) -> None:
        at = _place((await sheet_at(request, address)).view, place)
        asked, modal_id = at.page(page), custom_id("power-set", address, place, page)
        await _ask(request, f"{asked.title} ({at.power.name})", modal_id, at.power, asked.boxes)

    @route("power-set")
    async def set_page(self, request: Request, address: str, place: str, page: str) -> None:
        answers = modal_answers(request)
        await _save(request, address, place, lambda at: at.changed(page, answers))

    @route("power-remove")
    async def remove(self, request: Request, address: str, place: str) -> None:
        opened = await sheet_at(request, address)
        ruleset, at = opened.view.ruleset, _place(opened.view, place)
        # Said in full, so that one removed by a slip can be made again.
        gone = f"{bold('Removed')} {escape(power_sentence(at, at.power))}"
        _, unreached = await opened.save(lambda s: PowerPlace.at(ruleset, s, place).emptied())
        view = (await sheet_at(request, address)).view
        await request.confirm(powers_message(view, f"{gone}\n{unreached}".strip()))


def _place(view: SheetView, key: str) -> PowerPlace:
    return PowerPlace.at(view.ruleset, view.sheet, key)


async def _ask(
    request: Request, title: str, modal_id: str, power: Power, boxes: Iterable[PowerBox]
) -> None:
    modal = page_modal(title, modal_id, (box.box(power) for box in boxes))
    await request.interaction.response.send_modal(modal)


async def _save(
    request: Request, address: str, place: str, edit: Callable[[PowerPlace], Edited]
) -> None:
    opened = await sheet_at(request, address)
    ruleset = opened.view.ruleset
    edited, unreached = await opened.save(lambda sheet: edit(PowerPlace.at(ruleset, sheet, place)))
    view = (await sheet_at(request, address)).view
    news = [bold("Saved.")] if edited.sheet != opened.view.sheet else []
    news += refusal_lines(edited)
    note = "\n".join([*(news or ["Nothing was changed."]), unreached]).strip()
    await request.confirm(power_message(view, _place(view, edited.item), note))
    await hand_back_refused(request, edited, note)
