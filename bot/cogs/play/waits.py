from functools import partial

from bot.cogs.shared.answering import answer_or_ask, answered_or_asked, next_buttons, post_answer
from bot.cogs.shared.odds import odds_of
from bot.framework.cog import Cog, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, filler, open_panel
from bot.framework.prose_input import stored_text
from bot.framework.request import Request
from bot.framework.subjects import AnswerSubject, WhoseSubject
from bot.services.fights.answering import (
    AnswerButton,
    first_field_answer,
    live_wait,
    narration_wait,
    next_proposal,
    outcome_digest,
    suggestion_for,
    wait_asking,
)
from bot.services.fights.pending_waits import own_waits, waits_meant, where_things_stand
from bot.ui.channel.buttons import VERBS
from bot.ui.channel.events import event_messages
from bot.ui.message import Message, custom_id, text_modal
from bot.ui.private.answering import answer_layout
from bot.ui.private.panel import PanelLayout
from rules.core.automation.knock_on import with_answer
from rules.core.engine.waits import Need, Wait
from rules.core.forms.form import Form, Option
from rules.core.model.steps import WaitKind
from rules.refusal import Refusal


class Waits(Cog):
    """The buttons and panels that answer waits."""

    @route("wait")
    async def open_wait(self, request: Request, fight_id: str, wait_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        wait = live_wait(loaded, request.caller(loaded), wait_id)
        await answer_or_ask(request, loaded, wait, {})

    @route("quick")
    async def shortcut(self, request: Request, fight_id: str, wait_id: str, key: str) -> None:
        loaded = await request.load_fight(fight_id)
        wait = live_wait(loaded, request.caller(loaded), wait_id)
        await answer_or_ask(request, loaded, wait, first_field_answer(wait, key) if key else {})

    @route("mine")
    async def my_move(self, request: Request, fight_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        waits = own_waits(loaded, request.caller(loaded))
        blocking = [wait for wait in waits if wait.need is Need.BLOCKING]
        if proposed := next_proposal(loaded, request.caller(loaded)):
            await answer_or_ask(request, loaded, proposed, {})
        elif len(blocking) == 1 and blocking[0].kind is not WaitKind.ROLL:
            await answer_or_ask(request, loaded, blocking[0], {})
        elif len(blocking) > 5:
            await open_panel(request, PanelRequest(WhoseSubject(loaded.id, blocking[0].kind)))
        else:
            news = "" if blocking else "The fight is not waiting for you. "
            await request.reply(
                Message.saying(news + where_things_stand(loaded), *next_buttons(request, loaded))
            )

    @route("tell", opens_modal=True)
    async def ask_for_narration(self, request: Request, fight_id: str, wait_id: str) -> None:
        async def outcome() -> str:
            loaded = await request.load_fight(fight_id)
            return outcome_digest(narration_wait(loaded, request.caller(loaded), wait_id))

        modal_id = custom_id("narrated", fight_id, wait_id, await stored_text(outcome()))
        await request.interaction.response.send_modal(
            text_modal("Narrate", modal_id, "Tell what happens", long=True)
        )

    @route("told")
    async def narrate(self, request: Request, fight_id: str, wait_id: str) -> None:
        """The box as release 0.1.0 opened it."""
        await self.narrated(request, fight_id, wait_id, "")

    @route("narrated")
    async def narrated(self, request: Request, fight_id: str, wait_id: str, outcome: str) -> None:
        loaded = await request.load_fight(fight_id)
        wait = narration_wait(loaded, request.caller(loaded), wait_id)
        if wait.id == wait_id or outcome == outcome_digest(wait):
            await answer_or_ask(request, loaded, wait, {}, request.prose)
        else:
            note = "The outcome has changed since you began to write. Check it, then go on."
            subject = AnswerSubject.of(loaded, wait)
            await open_panel(request, PanelRequest(subject, None, request.prose, note))

    @route("peek")
    async def see_roll(self, request: Request, fight_id: str, version: str) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        events = await self.bot.records.events_for_gm(loaded.id, int(version))
        await request.reply(*event_messages(events))

    @panel(AnswerSubject)
    async def answer_panel(self, request: Request, subject: AnswerSubject) -> Panel:
        loaded = await request.load_fight(subject.fight)
        caller = request.caller(loaded)
        wait = wait_asking(loaded, caller, subject.combatant, subject.question)

        async def submit(done: Submission) -> Message | PanelRequest:
            draft, prose = done.progress.draft, done.state.prose
            return await post_answer(request, loaded, wait, draft, prose, AnswerButton(done.button))

        narrating = wait.kind is WaitKind.NARRATE
        return Panel(
            answer_layout(
                loaded, caller, wait, await self.bot.records.declared_prose(loaded.id, wait)
            ),
            wait.fill,
            submit,
            instant=narrating,
            stamp=outcome_digest(wait) if narrating else wait.id,
            keeps_answers=wait.kind is WaitKind.DECLARE,
            odds=partial(odds_of, wait),
            suggest=partial(suggestion_for, loaded, wait),
            knock_on=partial(with_answer, wait),
        )

    @panel(WhoseSubject)
    async def whose_panel(self, request: Request, subject: WhoseSubject) -> Panel:
        """Asks which of several waits is meant, carrying along what was typed."""
        loaded = await request.load_fight(subject.fight)
        waits = waits_meant(loaded, request.caller(loaded), (subject.kind,), None)
        if not waits:
            raise Refusal(f"Nothing is asked of you now. {where_things_stand(loaded)}")

        def form(ask: Form) -> Wait:
            options = [Option(w.id, w.who.name, w, w.question.verb) for w in waits]
            return ask.choice("whose", "For whom?", options)

        async def submit(done: Submission) -> Message | PanelRequest:
            draft = {name: answer for name, answer in done.state.answers.items() if name != "whose"}
            return await answered_or_asked(
                request, loaded, done.progress.result, draft, done.state.prose, roll=subject.roll
            )

        return Panel(PanelLayout(VERBS[subject.kind]), filler(form), submit, instant=True)
