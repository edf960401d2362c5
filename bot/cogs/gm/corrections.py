from functools import partial

from discord import app_commands

from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, open_panel
from bot.framework.request import Request
from bot.framework.subjects import AmendSubject, AnswerSubject
from bot.services.fights import corrections
from bot.services.fights.amending import amend_form, amend_result
from bot.services.fights.answering import withdrawn
from bot.services.fights.past_results import past_results
from bot.services.fights.pending_waits import where_things_stand
from bot.services.fights.transaction import UNDO_DEPTH
from bot.ui.message import Message, handed_back
from bot.ui.private.corrections import amend_layout, ask_to_undo, taken_back_lines
from rules.core.forms.form import Progress


class GmCorrections(Cog):
    group = "gm"

    @command(
        "Take back the latest steps. It first shows which (GM)",
        steps=f"How many, up to {UNDO_DEPTH}",
    )
    async def undo(
        self, request: Request, steps: app_commands.Range[int, 1, UNDO_DEPTH] = 1
    ) -> None:
        loaded = await request.load_fight_as_gm()
        points = corrections.latest(await self.bot.records.undo_points(loaded.id), steps)
        await request.reply(ask_to_undo(loaded.id, points))

    @route("undo")
    async def undo_confirmed(self, request: Request, fight_id: str, steps: str, seen: str) -> None:
        loaded = await request.load_fight(fight_id)
        async with request.changing(loaded) as transaction:
            await corrections.undo(transaction, request.caller(loaded), int(steps), int(seen))
        await request.confirm(f"Undone. {where_things_stand(transaction.loaded)}")

    @command("Correct a result of the latest turn or automatic run, keeping its dice (GM)")
    async def amend(self, request: Request) -> None:
        await open_panel(request, PanelRequest(AmendSubject((await request.load_fight()).id)))

    @panel(AmendSubject)
    async def amend_panel(self, request: Request, subject: AmendSubject) -> Panel:
        loaded = await request.load_fight_as_gm(subject.fight)
        points = await self.bot.records.undo_points(loaded.id)
        results, seen = past_results(points), points[0].latest_version

        async def taken_back(progress: Progress) -> list[str]:
            return taken_back_lines(progress.result.result)

        async def submit(done: Submission) -> Message:
            async with request.changing(loaded) as transaction:
                await amend_result(transaction, request.caller(loaded), done.progress.result, seen)
            return Message.saying(f"Amended. {where_things_stand(transaction.loaded)}")

        form = partial(amend_form, loaded.fight, results)
        return Panel(amend_layout(), form, submit, stamp=str(seen), remarks=taken_back)


class Withdrawing(Cog):
    group = "encounter"

    @command("Take back your declaration, if no die has been rolled and nobody has responded")
    async def withdraw(self, request: Request) -> None:
        await self.withdraw_tapped(request, None, None)

    @route("withdraw")
    async def withdraw_tapped(
        self, request: Request, fight_id: str | None, version: str | None
    ) -> None:
        loaded = await request.load_fight(fight_id)
        async with request.changing(loaded) as transaction:
            meant = None if version is None else int(version)
            line = await corrections.withdraw(transaction, request.caller(loaded), meant)
        loaded = transaction.loaded
        said = withdrawn(loaded, request.caller(loaded), line)
        request.prose = said.prose
        if said.asked_again:
            subject = AnswerSubject.of(loaded, said.asked_again)
            again = PanelRequest(subject, said.draft or None, said.prose, "Withdrawn.")
            await open_panel(request, again)
        else:
            await request.reply("Withdrawn.", *handed_back(said.prose))
