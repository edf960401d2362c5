from collections.abc import Sequence
from typing import Final

from bot.cogs.support.answering import (
    answer_or_ask,
    answered_or_asked,
    live_wait,
    next_buttons,
    next_proposal,
    post_answer,
    subject_of,
)
from bot.cogs.support.cog import Cog, panel, route
from bot.cogs.support.odds import odds_of
from bot.cogs.support.panels import Opening, Panel, Submission, filler, open_panel
from bot.cogs.support.visit import Visit
from bot.services.aids import plan_for, proposal_for
from bot.services.journal import read_journal
from bot.services.owing import own_waits, waits_meant, where_things_stand
from bot.services.sitting import Sitting
from bot.ui.events import event_messages
from bot.ui.message import Message, custom_id, text_modal
from bot.ui.panel import Look
from bot.ui.posts import VERBS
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
    async def open_wait(self, visit: Visit, fight_id: str, wait_id: str) -> None:
        sitting = await visit.sitting(fight_id)
        await answer_or_ask(visit, sitting, live_wait(visit, sitting, wait_id), {})

    @route("quick")
    async def shortcut(self, visit: Visit, fight_id: str, wait_id: str, key: str) -> None:
        sitting = await visit.sitting(fight_id)
        wait = live_wait(visit, sitting, wait_id)
        asked = wait.fill({}).next
        await answer_or_ask(visit, sitting, wait, {asked.name: key} if asked else {})

    @route("mine")
    async def my_move(self, visit: Visit, fight_id: str) -> None:
        sitting = await visit.sitting(fight_id)
        waits = own_waits(sitting, visit.caller(sitting))
        blocking = [wait for wait in waits if wait.need is Need.BLOCKING]
        if proposed := next_proposal(visit, sitting):
            await answer_or_ask(visit, sitting, proposed, {})
        elif len(blocking) == 1 and blocking[0].kind is not WaitKind.ROLL:
            await answer_or_ask(visit, sitting, blocking[0], {})
        elif len(blocking) > 5:
            await open_panel(visit, Opening("whose", f"{sitting.id}:{blocking[0].kind}:0"))
        else:
            news = "" if blocking else "The fight is not waiting for you. "
            await visit.reply(
                Message.saying(news + where_things_stand(sitting), *next_buttons(visit, sitting))
            )

    @route("tell", opens_modal=True)
    async def ask_for_narration(self, visit: Visit, fight_id: str, wait_id: str) -> None:
        modal_id = custom_id("told", fight_id, wait_id)
        await visit.interaction.response.send_modal(
            text_modal("Resolve", modal_id, "Tell what happens", long=True)
        )

    @route("told")
    async def narrate(self, visit: Visit, fight_id: str, wait_id: str) -> None:
        sitting = await visit.sitting(fight_id)
        await answer_or_ask(visit, sitting, live_wait(visit, sitting, wait_id), {}, visit.prose)

    @route("peek")
    async def see_roll(self, visit: Visit, fight_id: str, version: str) -> None:
        sitting = await visit.gm_sitting(fight_id)
        (line,) = await read_journal(self.bot.db, sitting.id, int(version))
        await visit.reply(*event_messages(project_events(line.entry.events, gm=True)))

    @panel("answer")
    async def answer_panel(self, visit: Visit, subject: str) -> Panel:
        sitting = await visit.sitting(subject.partition(":")[0])
        caller = visit.caller(sitting)
        meant = (w for w in open_waits(sitting.fight) if subject_of(sitting, w) == subject)
        wait = next((wait for wait in meant if may_answer(caller, wait)), None)
        if wait is None:
            raise Refusal(f"That is not being asked now. {where_things_stand(sitting)}")
        require_open(wait)

        async def submit(done: Submission) -> Message | Opening:
            draft, prose = done.progress.draft, done.work.prose
            return await post_answer(visit, sitting, wait, draft, prose, button=done.button)

        async def odds(progress: Progress) -> Sequence[str]:
            return await odds_of(wait, progress)

        return Panel(
            _look(sitting, caller, wait),
            wait.fill,
            submit,
            instant=wait.kind is WaitKind.NARRATE,
            stamp=wait.id,
            keeps_answers=wait.kind is WaitKind.DECLARE,
            asides=odds,
        )

    @panel("whose")
    async def whose_panel(self, visit: Visit, subject: str) -> Panel:
        """Asks which of several waits is meant, carrying along what was typed."""
        fight_id, kind, roll = subject.split(":")
        sitting = await visit.sitting(fight_id)
        waits = waits_meant(sitting, visit.caller(sitting), (WaitKind(kind),), None)
        if not waits:
            raise Refusal(f"Nothing is asked of you now. {where_things_stand(sitting)}")

        def form(ask: Form) -> Wait:
            options = [Option(w.id, w.who.name, w, w.question.verb) for w in waits]
            return ask.choice("whose", "For whom?", options)

        async def submit(done: Submission) -> Message | Opening:
            draft = {name: answer for name, answer in done.work.answers.items() if name != "whose"}
            return await answered_or_asked(
                visit, sitting, done.progress.result, draft, done.work.prose, roll=roll == "1"
            )

        return Panel(Look(VERBS[WaitKind(kind)]), filler(form), submit, instant=True)


def _look(sitting: Sitting, caller: Caller, wait: Wait) -> Look:
    title = f"{wait.question.verb or VERBS[wait.kind]}: {wait.who.name}"
    if isinstance(wait.question, Turn):
        return _turn_look(title, sitting, caller, wait)
    submits = dict(_DECLARING) if wait.kind is WaitKind.DECLARE else {"ok": "Confirm"}
    if speaks_for(sitting.fight, caller, wait.player) and _can_be_ordered(wait):
        submits["always"] = "Always do this"
    intro = [markdown(wait.prompt())]
    return Look(title, intro, submits, takes_prose=wait.kind is not WaitKind.ROLL)


def _turn_look(title: str, sitting: Sitting, caller: Caller, wait: Wait) -> Look:
    intro = [markdown(sitting.ruleset.in_a_line(wait.view, wait.subject))]
    submits = _DECLARING
    presets: dict[str, Draft] = {}
    if plan := plan_for(sitting, caller, wait):
        why = plan.halted or "This turn is to be taken by hand."
        intro.append(f"⚠️ Your plan did not run. {markdown(why)}")
        presets["As planned"] = plan.draft
    elif proposed := proposal_for(sitting, caller, wait):
        intro.append("Its tactic proposes this turn.")
        submits, presets["As proposed"] = _APPROVING, proposed
    automation = sitting.desk.automations.by_combatant.get(wait.who.id)
    if automation and automation.last_turn:
        presets["Same as last turn"] = automation.last_turn
    return Look(title, intro, submits, presets, takes_prose=True)


def _can_be_ordered(wait: Wait) -> bool:
    return type(wait.question).always is not Question.always
