"""The taps in the sheet editor. Their ids say all that they mean, so it keeps no draft."""

from pydantic import BaseModel

from bot.cogs.shared.edited_sheets import (
    Edit,
    hand_back_refused,
    modal_answers,
    open_editor,
    refusal_lines,
    sheet_at,
)
from bot.framework.cog import Cog, route
from bot.framework.request import Request
from bot.services.library.card_edits import Profile, change_profile
from bot.ui.library.entries import unreached_text
from bot.ui.library.sheet_editor import OWN, SheetView, editor_message, page_modal
from bot.ui.message import custom_id
from bot.ui.text import bold, markdown
from rules.core.campaign.changes import sheet_changes
from rules.core.forms.sheet_edits import Edited, ItemList, boxes_on, page_of, with_page
from rules.core.forms.sheet_pages import item_lists, pages_of


class SheetEditor(Cog):
    @route("sheet")
    async def open(self, request: Request, address: str) -> None:
        await open_editor(request, address)

    @route("sheet-parts", opens_modal=True)
    async def part_picked(self, request: Request, address: str) -> None:
        await self.part(request, address, request.picked)

    @route("sheet-part", opens_modal=True)
    async def part(self, request: Request, address: str, key: str) -> None:
        view = (await sheet_at(request, address)).view
        if key in (spec.name for spec in item_lists(type(view.sheet))):
            await request.acknowledge()
            await request.reply(editor_message(view, key))
        else:
            await _ask(request, view.title, view.sheet, key, custom_id("sheet-set", address, key))

    @route("sheet-set")
    async def set_page(self, request: Request, address: str, page: str) -> None:
        answers = modal_answers(request)
        await _save(request, address, lambda sheet: with_page(sheet, page, answers))

    @route("sheet-add", opens_modal=True)
    async def add(self, request: Request, address: str, name: str) -> None:
        view, key = (await sheet_at(request, address)).view, request.picked
        if key == OWN or view.list_named(name).standard_are_only_names:
            await _ask_for_new(request, view, name, key)
            return
        await request.acknowledge()
        await _save(request, address, lambda s: _list(view, s, name).with_standard(key), name)

    @route("sheet-new", opens_modal=True)
    async def new(self, request: Request, address: str, name: str) -> None:
        await _ask_for_new(request, (await sheet_at(request, address)).view, name, OWN)

    @route("sheet-made")
    async def made(self, request: Request, address: str, name: str) -> None:
        answers, view = modal_answers(request), (await sheet_at(request, address)).view
        await _save(
            request, address, lambda s: _list(view, s, name).with_new(answers), name, on_item=True
        )

    @route("sheet-item", opens_modal=True)
    async def item(self, request: Request, address: str, name: str) -> None:
        view, key = (await sheet_at(request, address)).view, request.picked
        listed = view.list_named(name)
        if len(listed.pages) == 1:
            await self.item_page(request, address, name, key, listed.pages[0].key)
            return
        listed.item(key)
        await request.acknowledge()
        await request.reply(editor_message(view, name, key))

    @route("sheet-page", opens_modal=True)
    async def item_page(
        self, request: Request, address: str, name: str, key: str, page: str
    ) -> None:
        item = (await sheet_at(request, address)).view.list_named(name).item(key)
        modal_id = custom_id("sheet-tune", address, name, key, page)
        await _ask(request, item.name, item, page, modal_id)

    @route("sheet-tune")
    async def set_item_page(
        self, request: Request, address: str, name: str, key: str, page: str
    ) -> None:
        answers, view = modal_answers(request), (await sheet_at(request, address)).view

        def edit(sheet: BaseModel) -> Edited:
            return _list(view, sheet, name).with_changed(key, page, answers)

        await _save(request, address, edit, name, on_item=True)

    @route("sheet-remove")
    async def remove(self, request: Request, address: str, name: str) -> None:
        view, key = (await sheet_at(request, address)).view, request.picked
        await _save(request, address, lambda sheet: _list(view, sheet, name).without(key), name)

    @route("profile", opens_modal=True)
    async def profile(self, request: Request, entry_id: str) -> None:
        saved = await request.library.numbered(int(entry_id), or_maker=True)
        profile, (page,) = Profile.of(saved.card), pages_of(Profile)
        await _ask(request, saved.name, profile, page.key, custom_id("profile-set", entry_id))

    @route("profile-set")
    async def set_profile(self, request: Request, entry_id: str) -> None:
        answers = modal_answers(request)
        saved = await request.library.numbered(int(entry_id), or_maker=True)
        await change_profile(request.library, saved, answers)
        request.prose = ""
        unreached = unreached_text(await request.fight_updates.send(saved))
        await open_editor(request, entry_id, f"**Saved.**\n{unreached}".strip())


def _list(view: SheetView, sheet: BaseModel, name: str) -> ItemList:
    """On the sheet as it is when saved, which may be newer than the view's."""
    return ItemList.of(sheet, name, view.ruleset.gear)


async def _ask(request: Request, title: str, model: BaseModel, page: str, modal_id: str) -> None:
    boxes = boxes_on(page_of(model, page), model)
    await request.interaction.response.send_modal(page_modal(title, modal_id, boxes))


async def _ask_for_new(request: Request, view: SheetView, name: str, key: str) -> None:
    listed = view.list_named(name)
    item = listed.blank if key == OWN else listed.standard_item(key)
    title, modal_id = f"Add to {listed.spec.label}", custom_id("sheet-made", view.address, name)
    await _ask(request, title, item, listed.pages[0].key, modal_id)


async def _save(
    request: Request, address: str, edit: Edit, list_name: str = "", *, on_item: bool = False
) -> None:
    opened = await sheet_at(request, address)
    edited, unreached = await opened.save(edit)
    view = (await sheet_at(request, address)).view
    changes = "; ".join(sheet_changes(view.ruleset, opened.view.sheet, edited.sheet))
    news = [f"{bold('Saved:')} {markdown(changes)}."] if changes else []
    news += refusal_lines(edited)
    note = "\n".join([*(news or ["Nothing was changed."]), unreached]).strip()
    await request.confirm(editor_message(view, list_name, edited.item if on_item else "", note))
    await hand_back_refused(request, edited, note)
