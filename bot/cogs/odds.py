from collections.abc import Sequence

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.ahead import own_subject, turn_being_typed
from bot.cogs.support.answering import subject_of
from bot.cogs.support.cog import Cog, command, panel
from bot.cogs.support.odds import odds_of
from bot.cogs.support.panels import Opening, Panel, Submission, open_panel
from bot.cogs.support.typed_turn import DESCRIPTIONS, turn_suggesters, typed_turn
from bot.cogs.support.visit import Visit
from bot.services.aids import whose_turn
from bot.ui.panel import Look
from bot.ui.text import small
from rules.core.access.rights import speaks_for
from rules.core.automation.plans import coming_turn
from rules.core.engine.waits import Need
from rules.core.forms.form import Progress


class Chances(Cog):
    @command(
        "See the exact odds of a move on your next turn, without making it",
        **DESCRIPTIONS,
        character="Which character, if you have several; the GM may name anyone",
    )
    @app_commands.autocomplete(
        **turn_suggesters(turn_being_typed), character=suggest.own_combatants
    )
    async def odds(
        self,
        visit: Visit,
        action: str | None = None,
        target: str | None = None,
        using: str | None = None,
        amount: int | None = None,
        character: str | None = None,
    ) -> None:
        sitting = await visit.sitting()
        who = whose_turn(sitting, visit.caller(sitting), character)
        draft = typed_turn(action, target, using, amount)
        # The panel would quietly drop a mistyped answer; this names it.
        coming_turn(sitting.fight, who).fill(draft)
        await open_panel(visit, Opening("odds", f"{sitting.id}:{who.id}", draft))

    @panel("odds")
    async def odds_panel(self, visit: Visit, subject: str) -> Panel:
        sitting, who = await own_subject(visit, *subject.split(":"))
        wait = coming_turn(sitting.fight, who)
        if wait.need is Need.BLOCKING:
            submits = {"answer": "Declare this…"}
        elif speaks_for(sitting.fight, visit.caller(sitting), who.controller):
            submits = {"plan": "Plan this…"}
        else:
            submits = {}

        async def odds(progress: Progress) -> Sequence[str]:
            return await odds_of(wait, progress) or ["There are no odds to give for that."]

        async def submit(done: Submission) -> Opening:
            about = subject if done.button == "plan" else subject_of(sitting, wait)
            following = "plan" if done.button == "plan" else "answer"
            return Opening(following, about, done.progress.draft, done.work.prose)

        look = Look(f"Odds: {who.name}", [small("Nothing is declared or rolled here.")], submits)
        return Panel(look, wait.fill, submit, asides=odds)
