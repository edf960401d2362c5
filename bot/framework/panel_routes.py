import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord

from bot.framework.base_bot import BaseBot
from bot.framework.cog import Cog, route
from bot.framework.panels import (
    CHANGED,
    Panel,
    advance,
    build_panel,
    is_as_shown,
    refresh,
    show,
    subject_of,
    submit_as_shown,
)
from bot.framework.prose_input import if_in_time, stored_text
from bot.framework.request import Request
from bot.services.drafts import SavedDraft
from bot.services.shown import Shown, digest, draft_id_in, still_holds
from bot.ui.message import custom_id, handed_back, text_modal
from bot.ui.private.panel import UNCHANGED, field_in_hand
from bot.ui.text import markdown
from rules.core.commands.answers import require_postable
from rules.core.forms.form import Filling


class Panels(Cog):
    """The taps on any panel. Each loads the draft, rebuilds the panel, and shows it again.

    On a control that answers or submits, `draft_id` is a ticket, which also says what was shown.
    """

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def _draft(self, request: Request, draft_id: str) -> SavedDraft:
        return await self.bot.drafts.get(request.guild_id, request.user, draft_id_in(draft_id))

    @asynccontextmanager
    async def working_on(
        self, request: Request, draft_id: str
    ) -> AsyncIterator[tuple[Panel, SavedDraft]]:
        # One tap at a time, so that a double-click cannot submit twice.
        async with self._locks.setdefault(draft_id_in(draft_id), asyncio.Lock()):
            draft = await self._draft(request, draft_id)
            request.prose = request.prose or draft.state.prose
            built = await build_panel(request, subject_of(request, draft))
            if request.prose == draft.state.prose:
                request.prose = ""
            yield built, draft

    @route("put")
    async def put(self, request: Request, draft_id: str, name: str, answer: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            state = draft.state
            current = refresh(draft, built) or built.keeps_answers
            progress = built.form(state.answers, Filling.LENIENT)
            names = [entry.field.name for entry in progress.entries]
            names += [progress.next.name] if progress.next else []
            shown = Shown(draft, progress, lasting_answers=built.keeps_answers)
            if not (current and name in names and still_holds(draft_id, shown.ticket_for(name))):
                await show(request, built, draft, CHANGED)
                await request.reply(*handed_back(request.typed))
                return
            earlier = {k: v for k, v in progress.draft.items() if k in names[: names.index(name)]}
            built.form(earlier | {name: answer}, Filling.STRICT)
            # With no review to catch it, an old later answer must not complete the form.
            outdated = names[names.index(name) :] if built.instant else ()
            state.answers = {k: v for k, v in state.answers.items() if k not in outdated}
            if built.knock_on:
                state.answers, note = built.knock_on(state.answers, name, answer)
            else:
                state.answers[name], note = answer, ""
            state.focus, state.page, state.suggested = "", 0, False
            await advance(request, built, draft, markdown(note))

    @route("pick")
    async def pick(self, request: Request, draft_id: str, name: str) -> None:
        if request.values == [UNCHANGED]:
            await self.review(request, draft_id)
        else:
            await self.put(request, draft_id, name, ",".join(request.values))

    @route("type", opens_modal=True)
    async def ask_to_type(self, request: Request, draft_id: str, name: str) -> None:
        async def label() -> str:
            return (await self._draft(request, draft_id)).state.labels.get(name, "")

        question = await stored_text(label())
        modal_id = custom_id("typed", draft_id, name)
        await request.interaction.response.send_modal(
            text_modal("Type your answer", modal_id, question or "Answer", long=False)
        )

    @route("typed")
    async def typed(self, request: Request, draft_id: str, name: str) -> None:
        request.prose = ""
        await self.put(request, draft_id, name, request.typed)

    @route("focus")
    async def focus(self, request: Request, draft_id: str) -> None:
        await self.change(request, draft_id, request.picked)

    @route("change")
    async def change(self, request: Request, draft_id: str, name: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            draft.state.focus, draft.state.page = name, 0
            refresh(draft, built)
            await show(request, built, draft)

    @route("review")
    async def review(self, request: Request, draft_id: str) -> None:
        await self.change(request, draft_id, "")

    @route("details")
    async def details(self, request: Request, draft_id: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            draft.state.focus = ""
            refresh(draft, built)
            await show(request, built, draft, details=True)

    @route("page")
    async def page(self, request: Request, draft_id: str, page: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            draft.state.page = int(page)
            refresh(draft, built)
            await show(request, built, draft)

    @route("back")
    async def back(self, request: Request, draft_id: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            refresh(draft, built)
            state, progress = draft.state, built.form(draft.state.answers, Filling.LENIENT)
            if field_in_hand(draft, progress) is progress.next:
                state.answers.pop(next(reversed(progress.draft), ""), None)
                state.suggested = False
            state.focus, state.page = "", 0
            await show(request, built, draft)

    @route("reset")
    async def reset(self, request: Request, draft_id: str) -> None:
        await self.preset(request, draft_id, "")

    @route("preset")
    async def preset(self, request: Request, draft_id: str, name: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            refresh(draft, built)
            state = draft.state
            state.answers, state.focus, state.page = dict(built.layout.presets.get(name, {})), "", 0
            state.suggested = False
            await show(request, built, draft)

    @route("prose", opens_modal=True)
    async def ask_for_prose(self, request: Request, draft_id: str) -> None:
        draft = await if_in_time(self._draft(request, draft_id))
        earlier, needed = (draft.state.prose, draft.state.prose_needed) if draft else ("", "")
        modal_id = custom_id("rewritten", draft_id, digest(earlier))
        await request.interaction.response.send_modal(_prose_modal(modal_id, earlier, needed))

    @route("written")
    async def written(self, request: Request, draft_id: str) -> None:
        """The box as release 0.1.0 opened it."""
        await self.rewritten(request, draft_id, "")

    @route("rewritten")
    async def rewritten(self, request: Request, draft_id: str, began_as: str) -> None:
        prose = request.prose
        async with self.working_on(request, draft_id) as (built, draft):
            current = refresh(draft, built)
            async with self._replacing_prose(request, draft, prose, began_as):
                # A box from release 0.1.0 does not say what it began as, nor what it is about.
                if current or not (built.instant and began_as):
                    await advance(request, built, draft)
                else:
                    await show(request, built, draft, CHANGED)

    @route("write", opens_modal=True)
    async def ask_for_prose_to_submit(self, request: Request, draft_id: str, button: str) -> None:
        async def still_open() -> str:
            await build_panel(request, subject_of(request, await self._draft(request, draft_id)))
            return ""

        await stored_text(still_open())
        modal_id = custom_id("wrote", draft_id, button)
        await request.interaction.response.send_modal(_prose_modal(modal_id, ""))

    @route("wrote")
    async def finish_with_prose(self, request: Request, draft_id: str, button: str) -> None:
        prose = request.prose
        async with self.working_on(request, draft_id) as (built, draft):
            unchanged = await is_as_shown(built, draft, draft_id)
            async with self._replacing_prose(request, draft, prose or draft.state.prose, ""):
                if unchanged:
                    await submit_as_shown(request, built, draft, button)
                else:
                    await show(request, built, draft, CHANGED)

    @route("submit")
    async def finish(self, request: Request, draft_id: str, button: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            if await is_as_shown(built, draft, draft_id):
                await submit_as_shown(request, built, draft, button)
            else:
                await show(request, built, draft, CHANGED)

    @asynccontextmanager
    async def _replacing_prose(
        self, request: Request, draft: SavedDraft, prose: str, began_as: str
    ) -> AsyncIterator[None]:
        """Saves `prose`. What it replaces is handed back, unless the box was opened on that."""
        require_postable(prose)
        earlier, draft.state.prose = draft.state.prose, prose
        await self.bot.drafts.save(draft)
        unseen = "" if earlier == prose or digest(earlier) == began_as else earlier
        request.prose = "\n\n".join(filter(None, (prose, unseen)))
        yield
        await request.reply(*handed_back(unseen))


def _prose_modal(modal_id: str, earlier: str, needed: str = "") -> discord.ui.Modal:
    title, question = ("In your words", needed) if needed else ("Your post", "In your words")
    return text_modal(title, modal_id, question, long=True, value=earlier, required=False)
