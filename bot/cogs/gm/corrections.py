from discord import ButtonStyle, app_commands

from bot.cogs.shared.answering import subject_of
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, open_panel
from bot.framework.request import Request
from bot.services.fights import corrections
from bot.services.fights.corrections import UndoPoint
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import where_things_stand
from bot.services.fights.transaction import UNDO_DEPTH
from bot.ui.message import Button, Message, custom_id, embed_pages, handed_back
from bot.ui.private.panel import PanelLayout
from bot.ui.text import clip, markdown
from rules.core.engine.revisions import amendment
from rules.core.engine.waits import open_waits
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.model.text import counted


async def _undo_points(request: Request, loaded: LoadedFight) -> list[UndoPoint]:
    async with request.bot.db.read() as connection:
        return await corrections.undo_points_of(connection, loaded.id)


def _gists(points: list[UndoPoint]) -> list[str]:
    return [f"- {clip(markdown(point.summary()), 180)}" for point in points]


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
        points = corrections.latest(await _undo_points(request, loaded), steps)
        (message,) = embed_pages("This takes back, latest first", _gists(points))
        confirm = custom_id("undo", loaded.id, steps, points[0].line.version)
        message.rows = [[Button(f"Undo {counted(steps, 'step')}", confirm, ButtonStyle.danger)]]
        await request.reply(message)

    @route("undo")
    async def undo_confirmed(self, request: Request, fight_id: str, steps: str, seen: str) -> None:
        loaded = await request.load_fight(fight_id)
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            await corrections.undo(transaction, request.caller(loaded), int(steps), int(seen))
        await request.confirm(f"Undone. {where_things_stand(transaction.loaded)}")

    @command("Correct the latest result, keeping its dice (GM)")
    async def amend(self, request: Request) -> None:
        await open_panel(request, PanelRequest("amend", str((await request.load_fight()).id)))

    @panel("amend")
    async def amend_panel(self, request: Request, fight_id: str) -> Panel:
        loaded = await request.load_fight_as_gm(fight_id)
        points = await _undo_points(request, loaded)
        point, since = corrections.latest_result(points)
        seen = points[0].line.version
        intro = _gists(points[len(since) : len(since) + 1])
        intro += ["Amending it also takes back:", *_gists(since)] if since else []

        def form(draft: Draft, filling: Filling) -> Progress:
            return amendment(loaded.fight, point, draft, filling)

        async def submit(done: Submission) -> Message:
            async with request.changing(loaded.ruleset, loaded.id) as transaction:
                caller = request.caller(loaded)
                await corrections.amend_latest(transaction, caller, done.progress.draft, seen)
            return Message.saying(f"Amended. {where_things_stand(transaction.loaded)}")

        layout = PanelLayout("Amend the latest result", intro, {"ok": "Amend"})
        return Panel(layout, form, submit, stamp=str(seen))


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
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            meant = None if version is None else int(version)
            line = await corrections.withdraw(transaction, request.caller(loaded), meant)
        declared = line.entry.arguments
        loaded, request.prose = transaction.loaded, declared.get("prose", "")
        question = declared["wait"].partition(".")[2]
        for wait in open_waits(loaded.fight):
            if wait.id.partition(".")[2] == question:
                again = PanelRequest(
                    "answer",
                    subject_of(loaded, wait),
                    declared.get("draft"),
                    request.prose,
                    "Withdrawn.",
                )
                await open_panel(request, again)
                return
        await request.reply("Withdrawn.", *handed_back(request.prose))
