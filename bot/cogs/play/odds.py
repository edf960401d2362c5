from functools import partial

from discord import app_commands

from bot.cogs.shared.coming_turn import fight_and_combatant, turn_being_typed
from bot.cogs.shared.odds import odds_of
from bot.cogs.shared.typed_turn import DESCRIPTIONS, turn_suggesters, typed_turn
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel
from bot.framework.panels import Panel, PanelRequest, Submission, open_panel
from bot.framework.request import Request
from bot.framework.subjects import AnswerSubject, OddsSubject, PlanSubject
from bot.services.automation.plans import whose_turn
from bot.services.fights.answering import suggestion_for
from bot.ui.private.panel import PanelLayout
from bot.ui.text import small
from rules.core.access.rights import speaks_for
from rules.core.automation.knock_on import with_answer
from rules.core.automation.plans import coming_turn
from rules.core.combat.odds import Odds
from rules.core.engine.waits import Need
from rules.core.forms.form import Progress


class Chances(Cog):
    @command(
        "See the exact odds of a move on your next turn, without making it",
        **DESCRIPTIONS,
        character="Which character, if you have several; the GM may name anyone",
    )
    @app_commands.autocomplete(
        **turn_suggesters(turn_being_typed), character=autocomplete.own_combatants
    )
    async def odds(
        self,
        request: Request,
        action: str | None = None,
        target: str | None = None,
        using: str | None = None,
        amount: int | None = None,
        character: str | None = None,
    ) -> None:
        loaded = await request.load_fight()
        who = whose_turn(loaded, request.caller(loaded), character)
        draft = typed_turn(action, target, using, amount)
        # The panel would quietly drop a mistyped answer; this names it.
        coming_turn(loaded.fight, who).fill(draft)
        await open_panel(request, PanelRequest(OddsSubject(loaded.id, who.id), draft))

    @panel(OddsSubject)
    async def odds_panel(self, request: Request, subject: OddsSubject) -> Panel:
        loaded, who = await fight_and_combatant(request, subject.fight, subject.combatant)
        wait = coming_turn(loaded.fight, who)
        if wait.need is Need.BLOCKING:
            submits = {"answer": "Declare this…"}
        elif speaks_for(loaded.fight, request.caller(loaded), who.controller):
            submits = {"plan": "Plan this…"}
        else:
            submits = {}

        async def odds(progress: Progress) -> Odds:
            return await odds_of(wait, progress) or Odds(note="There are no odds to give for that.")

        async def submit(done: Submission) -> PanelRequest:
            draft, prose = done.progress.draft, done.state.prose
            if done.button == "plan":
                return PanelRequest(PlanSubject(loaded.id, who.id), draft, prose)
            return PanelRequest(AnswerSubject.of(loaded, wait), draft, prose)

        layout = PanelLayout(
            f"Odds: {who.name}",
            [small("Nothing is declared or rolled here.")],
            submits,
            all_odds=True,
        )
        suggest = partial(suggestion_for, loaded, wait)
        knock_on = partial(with_answer, wait)
        return Panel(layout, wait.fill, submit, odds=odds, suggest=suggest, knock_on=knock_on)
