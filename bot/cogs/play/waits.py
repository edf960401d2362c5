from collections.abc import Sequence
from typing import Final

from bot.cogs.shared.answering import (
    answer_or_ask,
    answered_or_asked,
    live_wait,
    next_buttons,
    next_proposal,
    post_answer,
    subject_of,
)
from bot.cogs.shared.odds_text import odds_of
from bot.framework.cog import Cog, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, filler, open_panel
from bot.framework.request import Request
from bot.services.fights.automation import plan_for, proposal_for
from bot.services.fights.journal import read_journal
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import own_waits, waits_meant, where_things_stand
from bot.ui.channel.events import event_messages
from bot.ui.channel.posts import VERBS
from bot.ui.message import Message, custom_id, text_modal
from bot.ui.private.panel import PanelLayout
from bot.ui.text import markdown
from rules.core.access.projection import project_events
from rules.core.access.rights import Caller, may_answer, speaks_for
from rules.core.commands.answers import require_open
from rules.core.engine.waits import Need, Wait, open_waits
from rules.core.forms.form import Draft, Form, Option, Progress
from rules.core.model.steps import Question, Turn, WaitKind
from rules.refusal import Refusal

_DECLARING: Final = {"roll": "Declare and roll", "ok": "Declare only"}
_APPROVING: Final = {"roll": "Approve", "run": "Approve all until a player is up"}


class Waits(Cog):
    """The buttons and panels that answer waits."""

    @route("wait")
    async def open_wait(self, request: Request, fight_id: str, wait_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        await answer_or_ask(request, loaded, live_wait(request, loaded, wait_id), {})

    @route("quick")
    async def shortcut(self, request: Request, fight_id: str, wait_id: str, key: str) -> None:
        loaded = await request.load_fight(fight_id)
        wait = live_wait(request, loaded, wait_id)
        asked = wait.fill({}).next
        await answer_or_ask(request, loaded, wait, {asked.name: key} if asked else {})

    @route("mine")
    async def my_move(self, request: Request, fight_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        waits = own_waits(loaded, request.caller(loaded))
        blocking = [wait for wait in waits if wait.need is Need.BLOCKING]
        if proposed := next_proposal(request, loaded):
            await answer_or_ask(request, loaded, proposed, {})
        elif len(blocking) == 1 and blocking[0].kind is not WaitKind.ROLL:
            await answer_or_ask(request, loaded, blocking[0], {})
        elif len(blocking) > 5:
            await open_panel(request, PanelRequest("whose", f"{loaded.id}:{blocking[0].kind}:0"))
        else:
            news = "" if blocking else "The fight is not waiting for you. "
            await request.reply(
                Message.saying(news + where_things_stand(loaded), *next_buttons(request, loaded))
            )

    @route("tell", opens_modal=True)
    async def ask_for_narration(self, request: Request, fight_id: str, wait_id: str) -> None:
        modal_id = custom_id("told", fight_id, wait_id)
        await request.interaction.response.send_modal(
            text_modal("Resolve", modal_id, "Tell what happens", long=True)
        )

    @route("told")
    async def narrate(self, request: Request, fight_id: str, wait_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        await answer_or_ask(request, loaded, live_wait(request, loaded, wait_id), {}, request.prose)

    @route("peek")
    async def see_roll(self, request: Request, fight_id: str, version: str) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        (line,) = await read_journal(self.bot.db, loaded.id, int(version))
        await request.reply(*event_messages(project_events(line.entry.events, gm=True)))

    @panel("answer")
    async def answer_panel(self, request: Request, subject: str) -> Panel:
        loaded = await request.load_fight(subject.partition(":")[0])
        caller = request.caller(loaded)
        meant = (w for w in open_waits(loaded.fight) if subject_of(loaded, w) == subject)
        wait = next((wait for wait in meant if may_answer(caller, wait)), None)
        if wait is None:
            raise Refusal(f"That is not being asked now. {where_things_stand(loaded)}")
        require_open(wait)

        async def submit(done: Submission) -> Message | PanelRequest:
            draft, prose = done.progress.draft, done.state.prose
            return await post_answer(request, loaded, wait, draft, prose, button=done.button)

        async def odds(progress: Progress) -> Sequence[str]:
            return await odds_of(wait, progress)

        return Panel(
            _layout(loaded, caller, wait),
            wait.fill,
            submit,
            instant=wait.kind is WaitKind.NARRATE,
            stamp=wait.id,
            keeps_answers=wait.kind is WaitKind.DECLARE,
            asides=odds,
        )

    @panel("whose")
    async def whose_panel(self, request: Request, subject: str) -> Panel:
        """Asks which of several waits is meant, carrying along what was typed."""
        fight_id, kind, roll = subject.split(":")
        loaded = await request.load_fight(fight_id)
        waits = waits_meant(loaded, request.caller(loaded), (WaitKind(kind),), None)
        if not waits:
            raise Refusal(f"Nothing is asked of you now. {where_things_stand(loaded)}")

        def form(ask: Form) -> Wait:
            options = [Option(w.id, w.who.name, w, w.question.verb) for w in waits]
            return ask.choice("whose", "For whom?", options)

        async def submit(done: Submission) -> Message | PanelRequest:
            draft = {name: answer for name, answer in done.state.answers.items() if name != "whose"}
            return await answered_or_asked(
                request, loaded, done.progress.result, draft, done.state.prose, roll=roll == "1"
            )

        return Panel(PanelLayout(VERBS[WaitKind(kind)]), filler(form), submit, instant=True)


def _layout(loaded: LoadedFight, caller: Caller, wait: Wait) -> PanelLayout:
    title = f"{wait.question.verb or VERBS[wait.kind]}: {wait.who.name}"
    if isinstance(wait.question, Turn):
        return _turn_layout(title, loaded, caller, wait)
    submits = dict(_DECLARING) if wait.kind is WaitKind.DECLARE else {"ok": "Confirm"}
    if speaks_for(loaded.fight, caller, wait.player) and _can_be_ordered(wait):
        submits["always"] = "Always do this"
    intro = [markdown(wait.prompt())]
    return PanelLayout(title, intro, submits, takes_prose=wait.kind is not WaitKind.ROLL)


def _turn_layout(title: str, loaded: LoadedFight, caller: Caller, wait: Wait) -> PanelLayout:
    intro = [markdown(loaded.ruleset.in_a_line(wait.view, wait.subject))]
    submits = _DECLARING
    presets: dict[str, Draft] = {}
    if plan := plan_for(loaded, caller, wait):
        why = plan.halted or "This turn is to be taken by hand."
        intro.append(f"⚠️ Your plan did not run. {markdown(why)}")
        presets["As planned"] = plan.draft
    elif proposed := proposal_for(loaded, caller, wait):
        intro.append("Its tactic proposes this turn.")
        submits, presets["As proposed"] = _APPROVING, proposed
    automation = loaded.bookkeeping.automations.by_combatant.get(wait.who.id)
    if automation and automation.last_turn:
        presets["Same as last turn"] = automation.last_turn
    return PanelLayout(title, intro, submits, presets, takes_prose=True)


def _can_be_ordered(wait: Wait) -> bool:
    return type(wait.question).always is not Question.always
