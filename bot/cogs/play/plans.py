from collections.abc import Sequence
from functools import partial
from typing import Final

from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.cogs.shared.coming_turn import own_subject, turn_being_typed
from bot.cogs.shared.odds_text import odds_of
from bot.cogs.shared.typed_turn import DESCRIPTIONS, turn_suggesters, typed_turn
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, open_panel, ready
from bot.framework.prose_input import Text, earlier_text
from bot.framework.request import Request
from bot.services.fights.automation import plan_of, whose_turn
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import where_things_stand
from bot.ui.message import Message, custom_id, handed_back, text_modal
from bot.ui.private.automation import OUTCOMES, plan_card
from bot.ui.private.panel import PanelLayout
from bot.ui.text import small
from rules.core.automation import plans
from rules.core.automation.ownership import own_automation
from rules.core.automation.state import Plan
from rules.core.commands.automation import DropPlan, SetPlan, WriteAhead
from rules.core.engine.waits import Need
from rules.core.forms.form import Filling, Progress
from rules.core.model.combatant import AnyCombatant
from rules.core.model.text import clean
from rules.refusal import Refusal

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
        earlier, turn = plan_of(loaded, caller, who), typed_turn(action, target, using, amount)
        plainly = None if summary is None else "yes" if summary else "no"
        terms = {
            plans.FALLBACK: fallback,
            plans.STOP: stop_if,
            plans.SUMMARY: plainly,
            plans.TURNS: turns,
        }
        draft, prose = turn | {k: str(v) for k, v in terms.items() if v}, clean(text or "")
        if earlier and not (draft or request.prose):
            await request.reply(_card(request, loaded, who))
            return
        if earlier and not turn:
            draft, prose = plans.as_draft(earlier) | draft, prose or earlier.prose
        progress = plans.plan_progress(plans.coming_turn(loaded.fight, who), draft)
        if (turn or earlier) and ready(progress, prose):
            wish = SetPlan(
                by=caller, who=who.key, draft=draft, prose=prose, on_hit=on_hit, on_miss=on_miss
            )
            displaced = _displaced(earlier, wish, afresh=bool(turn))
            await request.confirm(await _saved(request, loaded, who, wish))
            await request.reply(*displaced)
        elif (on_hit or on_miss) and not turn:
            raise Refusal(
                "Say what the plan is, with “action”. A second post needs a turn to tell."
            )
        else:
            # The second posts ride along in the draft until the panel is submitted.
            draft |= {key: post for key, post in (("on_hit", on_hit), ("on_miss", on_miss)) if post}
            prose = prose or (earlier.prose if earlier else "")
            await open_panel(
                request, PanelRequest("plan", f"{loaded.id}:{who.id}", draft or None, prose)
            )

    @route("plan")
    async def plan_tapped(self, request: Request, fight_id: str, who_id: str) -> None:
        loaded, who = await own_subject(request, fight_id, who_id)
        plan = plan_of(loaded, request.caller(loaded), who)
        answers, prose = (plans.as_draft(plan), plan.prose) if plan else (None, "")
        await open_panel(request, PanelRequest("plan", f"{fight_id}:{who_id}", answers, prose))

    @panel("plan")
    async def plan_panel(self, request: Request, subject: str) -> Panel:
        loaded, who = await own_subject(request, *subject.split(":"))
        caller = request.caller(loaded)
        automation = own_automation(loaded.fight, loaded.bookkeeping.automations, caller, who)
        wait = plans.coming_turn(loaded.fight, who)

        async def odds(progress: Progress) -> Sequence[str]:
            return await odds_of(wait, wait.fill(progress.result.draft))

        async def submit(done: Submission) -> Message:
            wish = SetPlan(
                by=caller, who=who.key, draft=done.progress.draft, prose=done.state.prose
            )
            wish.on_hit, wish.on_miss = map(done.state.answers.get, ("on_hit", "on_miss"))
            other_action = automation.plan and automation.plan.draft.get(
                "action"
            ) != wish.draft.get("action")
            displaced = _displaced(automation.plan, wish, afresh=bool(other_action))
            card = await _saved(request, loaded, who, wish)
            await request.reply(*displaced)
            return card

        up = wait.need is Need.BLOCKING
        layout = PanelLayout(
            f"Plan: {who.name}",
            [small("You are up, so it is played at once." if up else "As things stand now.")],
            {"ok": "Play it now" if up else "Save the plan"},
            {"Same as last turn": automation.last_turn} if automation.last_turn else {},
            takes_prose=True,
        )
        form = partial(plans.plan_progress, wait)
        return Panel(layout, form, submit, stamp=str(up), keeps_answers=True, asides=odds)

    @route("ahead", opens_modal=True)
    async def ask_ahead(self, request: Request, fight_id: str, who_id: str, outcome: str) -> None:
        async def written() -> str:
            loaded, who = await own_subject(request, fight_id, who_id)
            plan = plan_of(loaded, request.caller(loaded), who)
            return getattr(plan.telling, outcome) if plan else ""

        earlier = await earlier_text(written())
        modal_id, prompt = custom_id("foretold", fight_id, who_id, outcome), OUTCOMES[outcome]
        await request.interaction.response.send_modal(
            text_modal("Second post", modal_id, prompt, long=True, value=earlier, required=False)
        )

    @route("foretold")
    async def write_ahead(self, request: Request, fight_id: str, who_id: str, outcome: str) -> None:
        loaded, who = await own_subject(request, fight_id, who_id)
        wish = WriteAhead(by=request.caller(loaded), who=who.key, **{outcome: request.prose})
        await request.confirm(await _saved(request, loaded, who, wish))

    @route("unplan")
    async def drop(self, request: Request, fight_id: str, who_id: str) -> None:
        loaded, who = await own_subject(request, fight_id, who_id)
        caller = request.caller(loaded)
        plan = plan_of(loaded, caller, who)
        await request.run(loaded, DropPlan(by=caller, who=who.key))
        await request.reply("Dropped.", *handed_back("\n\n".join(plan.words if plan else ())))


def _displaced(earlier: Plan | None, wish: SetPlan, *, afresh: bool) -> list[Message]:
    """The words that `wish` overwrites. With `afresh`, it is made to drop the old second posts."""
    if earlier is None:
        return []
    if afresh:
        wish.on_hit, wish.on_miss = wish.on_hit or "", wish.on_miss or ""
    old = (earlier.prose, earlier.telling.on_hit, earlier.telling.on_miss)
    changes = zip(old, (wish.prose, wish.on_hit, wish.on_miss), strict=True)
    return handed_back("\n\n".join(was for was, now in changes if was and now not in (None, was)))


async def _saved(
    request: Request, loaded: LoadedFight, who: AnyCombatant, wish: SetPlan | WriteAhead
) -> Message:
    loaded = (await request.run(loaded, wish)).loaded
    return _card(request, loaded, loaded.fight[who.id])


def _card(request: Request, loaded: LoadedFight, who: AnyCombatant) -> Message:
    plan = plan_of(loaded, request.caller(loaded), who)
    if plan is None:
        news = f"Played at once. {where_things_stand(loaded)}"
        return Message.saying(news, *next_buttons(request, loaded))
    turn, trouble = None, plan.halted and f"It did not run. {plan.halted}"
    try:
        wait = plans.coming_turn(loaded.fight, who)
        turn = plans.plan_progress(wait, plans.as_draft(plan), Filling.LENIENT)
        plans.follow(plan, wait)
    except Refusal as refusal:
        trouble = trouble or f"As things stand, it would not run. {refusal}"
    return plan_card(loaded.id, who, plan, turn, trouble)
