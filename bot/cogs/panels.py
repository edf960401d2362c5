import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.cogs.support.cog import Cog, route
from bot.cogs.support.host import Host
from bot.cogs.support.panels import Panel, advance, build_panel, refresh, show, submit
from bot.cogs.support.visit import Visit
from bot.cogs.support.writing import earlier_text
from bot.services.drafts import SavedDraft
from bot.ui.message import custom_id, text_modal
from bot.ui.panel import field_in_hand
from bot.ui.text import unescape
from rules.core.forms.form import Filling

_CHANGED = "The fight has moved on since this was shown. Check it, then go on."


class Panels(Cog):
    """The taps on any panel. Each loads the draft, rebuilds the panel, and shows it again."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def working_on(
        self, visit: Visit, draft_id: str
    ) -> AsyncIterator[tuple[Panel, SavedDraft]]:
        # One tap at a time, so that a double-click cannot submit twice.
        async with self._locks.setdefault(draft_id, asyncio.Lock()):
            draft = await self.bot.drafts.get(visit.guild_id, visit.user, int(draft_id))
            visit.prose = visit.prose or draft.work.prose
            built = await build_panel(visit, draft.panel, draft.subject)
            if visit.prose == draft.work.prose:
                visit.prose = ""
            yield built, draft

    @route("put")
    async def put(self, visit: Visit, draft_id: str, name: str, answer: str) -> None:
        async with self.working_on(visit, draft_id) as (built, draft):
            work = draft.work
            if not refresh(draft, built) and not built.keeps_answers:
                await show(visit, built, draft, _CHANGED)
                return
            progress = built.form(work.answers, Filling.LENIENT)
            names = [entry.field.name for entry in progress.entries]
            names += [progress.next.name] if progress.next else []
            if name not in names:
                await show(visit, built, draft)
                return
            earlier = {k: v for k, v in progress.draft.items() if k in names[: names.index(name)]}
            built.form(earlier | {name: answer}, Filling.STRICT)
            # With no review to catch it, an old later answer must not complete the form.
            outdated = names[names.index(name) :] if built.instant else ()
            work.answers = {k: v for k, v in work.answers.items() if k not in outdated}
            work.answers[name] = answer
            work.focus, work.page = "", 0
            await advance(visit, built, draft)

    @route("pick")
    async def pick(self, visit: Visit, draft_id: str, name: str) -> None:
        await self.put(visit, draft_id, name, ",".join(visit.values))

    @route("type", opens_modal=True)
    async def ask_to_type(self, visit: Visit, draft_id: str, name: str) -> None:
        shown = visit.interaction.message
        lines = shown.embeds[0].description if shown and shown.embeds else None
        question = unescape((lines or "").rpartition("### ")[2].replace("**", ""))
        modal_id = custom_id("typed", draft_id, name)
        await visit.interaction.response.send_modal(
            text_modal("Type your answer", modal_id, question or "Answer", long=False)
        )

    @route("typed")
    async def typed(self, visit: Visit, draft_id: str, name: str) -> None:
        visit.prose = ""
        await self.put(visit, draft_id, name, visit.typed)

    @route("focus")
    async def focus(self, visit: Visit, draft_id: str) -> None:
        async with self.working_on(visit, draft_id) as (built, draft):
            draft.work.focus, draft.work.page = visit.values[0], 0
            refresh(draft, built)
            await show(visit, built, draft)

    @route("page")
    async def page(self, visit: Visit, draft_id: str, page: str) -> None:
        async with self.working_on(visit, draft_id) as (built, draft):
            draft.work.page = int(page)
            refresh(draft, built)
            await show(visit, built, draft)

    @route("back")
    async def back(self, visit: Visit, draft_id: str) -> None:
        async with self.working_on(visit, draft_id) as (built, draft):
            refresh(draft, built)
            work, progress = draft.work, built.form(draft.work.answers, Filling.LENIENT)
            if field_in_hand(draft, progress) is progress.next:
                work.answers.pop(next(reversed(progress.draft), ""), None)
            work.focus, work.page = "", 0
            await show(visit, built, draft)

    @route("reset")
    async def reset(self, visit: Visit, draft_id: str) -> None:
        await self.preset(visit, draft_id, "")

    @route("preset")
    async def preset(self, visit: Visit, draft_id: str, name: str) -> None:
        async with self.working_on(visit, draft_id) as (built, draft):
            refresh(draft, built)
            work = draft.work
            work.answers, work.focus, work.page = dict(built.look.presets.get(name, {})), "", 0
            await show(visit, built, draft)

    @route("prose", opens_modal=True)
    async def ask_for_prose(self, visit: Visit, draft_id: str) -> None:
        async def drafted() -> str:
            draft = await self.bot.drafts.get(visit.guild_id, visit.user, int(draft_id))
            return draft.work.prose

        earlier = await earlier_text(drafted())
        modal_id = custom_id("written", draft_id)
        await visit.interaction.response.send_modal(
            text_modal(
                "Your post", modal_id, "In your words", long=True, value=earlier, required=False
            )
        )

    @route("written")
    async def written(self, visit: Visit, draft_id: str) -> None:
        prose = visit.prose
        async with self.working_on(visit, draft_id) as (built, draft):
            visit.prose = draft.work.prose = prose
            refresh(draft, built)
            await advance(visit, built, draft)

    @route("submit")
    async def finish(self, visit: Visit, draft_id: str, button: str) -> None:
        async with self.working_on(visit, draft_id) as (built, draft):
            if refresh(draft, built):
                await submit(visit, built, draft, button)
            else:
                await show(visit, built, draft, _CHANGED)
