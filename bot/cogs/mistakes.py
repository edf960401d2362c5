from discord import ButtonStyle, app_commands

from bot.cogs.support.answering import subject_of
from bot.cogs.support.cog import Cog, command, panel, route
from bot.cogs.support.panels import Opening, Panel, Submission, open_panel
from bot.cogs.support.visit import Visit
from bot.services import mistakes
from bot.services.mistakes import UndoPoint
from bot.services.owing import where_things_stand
from bot.services.sitting import Sitting
from bot.services.transaction import UNDO_DEPTH
from bot.ui.message import Button, Message, custom_id, embed_pages, handed_back
from bot.ui.panel import Look
from bot.ui.text import clip, markdown
from rules.core.engine.revisions import amendment
from rules.core.engine.waits import open_waits
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.model.text import counted


async def _undo_points(visit: Visit, sitting: Sitting) -> list[UndoPoint]:
    async with visit.bot.db.read() as connection:
        return await mistakes.undo_points_of(connection, sitting.id)


def _gists(points: list[UndoPoint]) -> list[str]:
    return [f"- {clip(markdown(point.gist()), 180)}" for point in points]


class GmMistakes(Cog):
    group = "gm"

    @command(
        "Take back the latest steps. It first shows which (GM)",
        steps=f"How many, up to {UNDO_DEPTH}",
    )
    async def undo(self, visit: Visit, steps: app_commands.Range[int, 1, UNDO_DEPTH] = 1) -> None:
        sitting = await visit.gm_sitting()
        points = mistakes.latest(await _undo_points(visit, sitting), steps)
        (message,) = embed_pages("This takes back, latest first", _gists(points))
        confirm = custom_id("undo", sitting.id, steps, points[0].line.version)
        message.rows = [[Button(f"Undo {counted(steps, 'step')}", confirm, ButtonStyle.danger)]]
        await visit.reply(message)

    @route("undo")
    async def undo_confirmed(self, visit: Visit, fight_id: str, steps: str, seen: str) -> None:
        sitting = await visit.sitting(fight_id)
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            await mistakes.undo(transaction, visit.caller(sitting), int(steps), int(seen))
        await visit.confirm(f"Undone. {where_things_stand(transaction.sitting)}")

    @command("Correct the latest result, keeping its dice (GM)")
    async def amend(self, visit: Visit) -> None:
        await open_panel(visit, Opening("amend", str((await visit.sitting()).id)))

    @panel("amend")
    async def amend_panel(self, visit: Visit, fight_id: str) -> Panel:
        sitting = await visit.gm_sitting(fight_id)
        points = await _undo_points(visit, sitting)
        point, since = mistakes.latest_result(points)
        seen = points[0].line.version
        intro = _gists(points[len(since) : len(since) + 1])
        intro += ["Amending it also takes back:", *_gists(since)] if since else []

        def form(draft: Draft, filling: Filling) -> Progress:
            return amendment(sitting.fight, point, draft, filling)

        async def submit(done: Submission) -> Message:
            async with visit.changing(sitting.ruleset, sitting.id) as transaction:
                caller = visit.caller(sitting)
                await mistakes.amend_latest(transaction, caller, done.progress.draft, seen)
            return Message.saying(f"Amended. {where_things_stand(transaction.sitting)}")

        look = Look("Amend the latest result", intro, {"ok": "Amend"})
        return Panel(look, form, submit, stamp=str(seen))


class Withdrawing(Cog):
    group = "encounter"

    @command("Take back your declaration, if no die has been rolled and nobody has responded")
    async def withdraw(self, visit: Visit) -> None:
        await self.withdraw_tapped(visit, None, None)

    @route("withdraw")
    async def withdraw_tapped(
        self, visit: Visit, fight_id: str | None, version: str | None
    ) -> None:
        sitting = await visit.sitting(fight_id)
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            meant = None if version is None else int(version)
            line = await mistakes.withdraw(transaction, visit.caller(sitting), meant)
        declared = line.entry.arguments
        sitting, visit.prose = transaction.sitting, declared.get("prose", "")
        question = declared["wait"].partition(".")[2]
        for wait in open_waits(sitting.fight):
            if wait.id.partition(".")[2] == question:
                again = Opening(
                    "answer",
                    subject_of(sitting, wait),
                    declared.get("draft"),
                    visit.prose,
                    "Withdrawn.",
                )
                await open_panel(visit, again)
                return
        await visit.reply("Withdrawn.", *handed_back(visit.prose))
