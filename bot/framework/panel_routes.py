import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.framework.base_bot import BaseBot
from bot.framework.cog import Cog, route
from bot.framework.panels import Panel, advance, build_panel, refresh, show, subject_of, submit
from bot.framework.prose_input import stored_text
from bot.framework.request import Request
from bot.services.drafts import SavedDraft
from bot.ui.message import custom_id, text_modal
from bot.ui.private.panel import field_in_hand
from rules.core.forms.form import Filling

_CHANGED = "The fight has moved on since this was shown. Check it, then go on."


class Panels(Cog):
    """The taps on any panel. Each loads the draft, rebuilds the panel, and shows it again."""

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def working_on(
        self, request: Request, draft_id: str
    ) -> AsyncIterator[tuple[Panel, SavedDraft]]:
        # One tap at a time, so that a double-click cannot submit twice.
        async with self._locks.setdefault(draft_id, asyncio.Lock()):
            draft = await self.bot.drafts.get(request.guild_id, request.user, int(draft_id))
            request.prose = request.prose or draft.state.prose
            built = await build_panel(request, subject_of(request, draft))
            if request.prose == draft.state.prose:
                request.prose = ""
            yield built, draft

    @route("put")
    async def put(self, request: Request, draft_id: str, name: str, answer: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            state = draft.state
            if not refresh(draft, built) and not built.keeps_answers:
                await show(request, built, draft, _CHANGED)
                return
            progress = built.form(state.answers, Filling.LENIENT)
            names = [entry.field.name for entry in progress.entries]
            names += [progress.next.name] if progress.next else []
            if name not in names:
                await show(request, built, draft)
                return
            earlier = {k: v for k, v in progress.draft.items() if k in names[: names.index(name)]}
            built.form(earlier | {name: answer}, Filling.STRICT)
            # With no review to catch it, an old later answer must not complete the form.
            outdated = names[names.index(name) :] if built.instant else ()
            state.answers = {k: v for k, v in state.answers.items() if k not in outdated}
            state.answers[name] = answer
            state.focus, state.page = "", 0
            await advance(request, built, draft)

    @route("pick")
    async def pick(self, request: Request, draft_id: str, name: str) -> None:
        await self.put(request, draft_id, name, ",".join(request.values))

    @route("type", opens_modal=True)
    async def ask_to_type(self, request: Request, draft_id: str, name: str) -> None:
        async def label() -> str:
            draft = await self.bot.drafts.get(request.guild_id, request.user, int(draft_id))
            return draft.state.labels.get(name, "")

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
        async with self.working_on(request, draft_id) as (built, draft):
            draft.state.focus, draft.state.page = request.values[0], 0
            refresh(draft, built)
            await show(request, built, draft)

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
            await show(request, built, draft)

    @route("prose", opens_modal=True)
    async def ask_for_prose(self, request: Request, draft_id: str) -> None:
        async def drafted() -> str:
            draft = await self.bot.drafts.get(request.guild_id, request.user, int(draft_id))
            return draft.state.prose

        earlier = await stored_text(drafted())
        modal_id = custom_id("written", draft_id)
        await request.interaction.response.send_modal(
            text_modal(
                "Your post", modal_id, "In your words", long=True, value=earlier, required=False
            )
        )

    @route("written")
    async def written(self, request: Request, draft_id: str) -> None:
        prose = request.prose
        async with self.working_on(request, draft_id) as (built, draft):
            request.prose = draft.state.prose = prose
            refresh(draft, built)
            await advance(request, built, draft)

    @route("submit")
    async def finish(self, request: Request, draft_id: str, button: str) -> None:
        async with self.working_on(request, draft_id) as (built, draft):
            if refresh(draft, built):
                await submit(request, built, draft, button)
            else:
                await show(request, built, draft, _CHANGED)
