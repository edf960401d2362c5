from functools import partial
from typing import Final

from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.cogs.shared.coming_turn import fight_and_combatant, turn_being_typed
from bot.cogs.shared.odds import odds_of
from bot.cogs.shared.typed_turn import DESCRIPTIONS, turn_suggesters, typed_turn
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, open_panel
from bot.framework.prose_input import Text, stored_text
from bot.framework.request import Request
from bot.framework.subjects import PlanSubject
from bot.services.automation.plans import (
    PlanChange,
    TypedPlan,
    merge_submitted,
    merge_typed,
    plan_of,
    plan_terms,
    review_plan,
    whose_turn,
)
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import where_things_stand
from bot.ui.message import Message, custom_id, handed_back, text_modal
from bot.ui.private.automation import OUTCOMES, plan_card, plan_layout
from rules.core.automation import plans
from rules.core.automation.ownership import own_automation
from rules.core.combat.odds import Odds
from rules.core.commands.automation import DropPlan, SetPlan, WriteAhead
from rules.core.engine.waits import Need
from rules.core.forms.form import Progress
from rules.core.model.combatant import AnyCombatant
from rules.core.model.text import clean

_STOPS: Final = {
    "I am hurt": plans.HURT,
    "an ally falls": plans.ALLY_FALLS,
    "either": f"{plans.HURT},{plans.ALLY_FALLS}",
}


@autocomplete.suggester
async def _fallbacks(request: Request) -> autocomplete.Suggestions:
    return [(o.label, o.key) for o in plans.fallbacks(await turn_being_typed(request))]


class Plans(Cog):
    @command(
        "Take your next turn ahead of time, or see the plan you have",
        **DESCRIPTIONS,
        text="Your post, in your own words",
        fallback="Whom to turn to if the target will not do",
        stop_if="Ask you instead if this happens first",
        on_hit="Your second post, if it hits",
        on_miss="Your second post, if it misses",
        summary="If the fight would wait for your second post, a plain summary will do",
        turns="Keep it up for this many turns; your posts go with the first",
        character="Which character, if you have several; the GM names an NPC",
    )
    @app_commands.autocomplete(
        **turn_suggesters(turn_being_typed),
        fallback=_fallbacks,
        character=autocomplete.own_combatants,
    )
    @app_commands.choices(stop_if=[app_commands.Choice(name=k, value=v) for k, v in _STOPS.items()])
    async def plan(
        self,
        request: Request,
        action: str | None = None,
        target: str | None = None,
        using: str | None = None,
        amount: int | None = None,
        text: Text | None = None,
        fallback: str | None = None,
        stop_if: str | None = None,
        on_hit: Text | None = None,
        on_miss: Text | None = None,
        summary: bool | None = None,
        turns: app_commands.Range[int, 1, plans.MOST_TURNS] | None = None,
        character: str | None = None,
    ) -> None:
        request.prose = clean("\n\n".join(filter(None, (text, on_hit, on_miss))))
        loaded = await request.load_fight()
        caller = request.caller(loaded)
        who = whose_turn(loaded, caller, character)
        turn = typed_turn(action, target, using, amount)
        terms = plan_terms(fallback, stop_if, summary, turns)
        if plan_of(loaded, caller, who) and not (turn or terms or request.prose):
            await request.reply(_card(request, loaded, who))
            return
        typed = TypedPlan(turn, terms, clean(text or ""), on_hit, on_miss)
        merged = merge_typed(loaded, caller, who, typed)
        if isinstance(merged, PlanChange):
            await request.confirm(await _saved(request, loaded, who, merged.command))
            await request.reply(*handed_back(merged.overwritten))
        else:
            subject = PlanSubject(loaded.id, who.id)
            await open_panel(request, PanelRequest(subject, merged.draft or None, merged.prose))

    @route("plan")
    async def plan_tapped(self, request: Request, fight_id: str, who_id: str) -> None:
        loaded, who = await fight_and_combatant(request, fight_id, who_id)
        plan = plan_of(loaded, request.caller(loaded), who)
        answers, prose = (plans.as_draft(plan), plan.prose) if plan else (None, "")
        await open_panel(request, PanelRequest(PlanSubject(loaded.id, who.id), answers, prose))

    @panel(PlanSubject)
    async def plan_panel(self, request: Request, subject: PlanSubject) -> Panel:
        loaded, who = await fight_and_combatant(request, subject.fight, subject.combatant)
        caller = request.caller(loaded)
        automation = own_automation(loaded.fight, loaded.bookkeeping.automations, caller, who)
        wait = plans.coming_turn(loaded.fight, who)

        async def odds(progress: Progress) -> Odds | None:
            return await odds_of(wait, wait.fill(progress.result.draft))

        async def submit(done: Submission) -> Message:
            change = merge_submitted(loaded, caller, who, done.progress.draft, done.state)
            card = await _saved(request, loaded, who, change.command)
            await request.reply(*handed_back(change.overwritten))
            return card

        up = wait.need is Need.BLOCKING
        layout = plan_layout(who, automation.last_turn, up=up)
        form = partial(plans.plan_progress, wait)
        return Panel(layout, form, submit, stamp=str(up), keeps_answers=True, odds=odds)

    @route("ahead", opens_modal=True)
    async def ask_ahead(self, request: Request, fight_id: str, who_id: str, outcome: str) -> None:
        async def written() -> str:
            loaded, who = await fight_and_combatant(request, fight_id, who_id)
            plan = plan_of(loaded, request.caller(loaded), who)
            return getattr(plan.telling, outcome) if plan else ""

        earlier = await stored_text(written())
        modal_id, prompt = custom_id("foretold", fight_id, who_id, outcome), OUTCOMES[outcome]
        await request.interaction.response.send_modal(
            text_modal("Second post", modal_id, prompt, long=True, value=earlier, required=False)
        )

    @route("foretold")
    async def write_ahead(self, request: Request, fight_id: str, who_id: str, outcome: str) -> None:
        loaded, who = await fight_and_combatant(request, fight_id, who_id)
        change = WriteAhead(by=request.caller(loaded), who=who.key, **{outcome: request.prose})
        await request.confirm(await _saved(request, loaded, who, change))

    @route("unplan")
    async def drop(self, request: Request, fight_id: str, who_id: str) -> None:
        loaded, who = await fight_and_combatant(request, fight_id, who_id)
        caller = request.caller(loaded)
        plan = plan_of(loaded, caller, who)
        await request.run(loaded, DropPlan(by=caller, who=who.key))
        await request.reply("Dropped.", *handed_back("\n\n".join(plan.words if plan else ())))


async def _saved(
    request: Request, loaded: LoadedFight, who: AnyCombatant, change: SetPlan | WriteAhead
) -> Message:
    loaded = (await request.run(loaded, change)).loaded
    return _card(request, loaded, loaded.fight[who.id])


def _card(request: Request, loaded: LoadedFight, who: AnyCombatant) -> Message:
    plan = plan_of(loaded, request.caller(loaded), who)
    if plan is None:
        news = f"Played at once. {where_things_stand(loaded)}"
        return Message.saying(news, *next_buttons(request, loaded))
    return plan_card(loaded.id, who, review_plan(loaded, who, plan))
