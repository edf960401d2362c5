"""Answering a wait, whether from a command, a button or a panel."""

from bot.cogs.support.panels import Opening, conclude, ready
from bot.cogs.support.visit import Visit
from bot.services.aids import keep_orders, plan_for, proposal_for
from bot.services.owing import answerable, where_things_stand
from bot.services.posts import private_call
from bot.services.sitting import Sitting
from bot.services.transaction import Transaction
from bot.ui.events import unseen_messages
from bot.ui.message import Button, Message, custom_id, handed_back
from bot.ui.posts import wait_button
from rules.core.access.rights import is_gm, require_answerer, speaks_for
from rules.core.commands import Answer
from rules.core.commands.answers import require_open
from rules.core.engine.waits import StaleWait, Wait, blocking_waits, find_wait
from rules.core.forms.form import Draft
from rules.core.model.encounter import Phase
from rules.refusal import Refusal


def subject_of(sitting: Sitting, wait: Wait) -> str:
    """Names the question and not the wait, so that a draft outlasts an undo or a tie."""
    return f"{sitting.id}:{wait.who.id}:{wait.question.tag}"


def live_wait(visit: Visit, sitting: Sitting, wait_id: str) -> Wait:
    try:
        wait = find_wait(sitting.fight, wait_id)
    except StaleWait as stale:
        raise Refusal(f"{stale} {where_things_stand(sitting)}") from None
    require_answerer(visit.caller(sitting), wait)
    require_open(wait)
    return wait


async def answer_or_ask(
    visit: Visit, sitting: Sitting, wait: Wait, draft: Draft, prose: str = "", *, roll: bool = False
) -> None:
    await conclude(visit, await answered_or_asked(visit, sitting, wait, draft, prose, roll=roll))


async def answered_or_asked(
    visit: Visit, sitting: Sitting, wait: Wait, draft: Draft, prose: str = "", *, roll: bool = False
) -> Message | Opening:
    """Posts at once if nothing is missing; otherwise, the panel for what is."""
    require_open(wait)
    progress = wait.fill(draft)
    said_something = bool(draft) or not progress.entries
    if said_something and ready(progress, prose):
        return await post_answer(
            visit, sitting, wait, draft, prose, button="roll" if roll else "ok"
        )
    return await _opening(visit, sitting, wait, draft, prose)


async def post_answer(
    visit: Visit, sitting: Sitting, wait: Wait, draft: Draft, prose: str, *, button: str
) -> Message | Opening:
    """`button` is the key of the panel's button that was pressed."""
    caller = visit.caller(sitting)
    answer = Answer(
        by=caller,
        wait=wait.id,
        draft=draft,
        prose=prose,
        then_roll=button in ("roll", "run"),
        approves_run=button == "run",
        always=button == "always",
    )
    try:
        done = await visit.run(sitting, answer)
    except StaleWait as stale:
        now = await visit.sitting(sitting.id)
        raise Refusal(f"{stale} {where_things_stand(now)}") from None
    visit.prose = ""
    begun = await visit.bot.drafts.take(
        visit.guild_id, visit.user, "answer", subject_of(sitting, wait)
    )
    if begun.prose and not prose:
        await visit.reply(*handed_back(begun.prose))
    if is_gm(done.sitting.fight, caller):
        await visit.reply(*unseen_messages(done.events))
    if answer.always:
        await keep_orders(visit.bot.db, done.sitting, visit.user, wait.who)
    if plan := plan_for(sitting, caller, wait):
        # Prose that the turn replaced was edited on purpose; the rest would be lost unseen.
        unused = plan.words[1:] if plan.prose and prose else plan.words
        await visit.reply(*handed_back("\n\n".join(unused)))
    if wait.player is None and (proposed := next_proposal(visit, done.sitting)):
        return await _opening(visit, done.sitting, proposed, {}, "")
    news = "Done, and it is now a standing order." if answer.always else "Done."
    return _receipt(visit, done, wait, news)


def next_proposal(visit: Visit, sitting: Sitting) -> Wait | None:
    caller = visit.caller(sitting)
    waits = blocking_waits(sitting.fight) if sitting.fight.phase is Phase.ACTIVE else []
    return next((wait for wait in waits if proposal_for(sitting, caller, wait)), None)


def next_buttons(visit: Visit, sitting: Sitting) -> list[Button]:
    """One for each thing the visitor can do now. They are private, so may name the hidden."""
    return [button_for(sitting, wait) for wait in answerable(sitting, visit.caller(sitting))[:20]]


def button_for(sitting: Sitting, wait: Wait) -> Button:
    return wait_button(sitting.id, private_call(sitting, wait), named=True)


async def _opening(visit: Visit, sitting: Sitting, wait: Wait, draft: Draft, prose: str) -> Opening:
    """A turn's panel starts from its halted plan or its proposal, unless work on it has begun."""
    caller, subject = visit.caller(sitting), subject_of(sitting, wait)
    plan = plan_for(sitting, caller, wait)
    if ready_made := plan.draft if plan else proposal_for(sitting, caller, wait):
        begun = await visit.bot.drafts.begin(visit.guild_id, visit.user, "answer", subject)
        if begun.work.stamp != wait.id:
            draft, prose = draft or ready_made, prose or (plan.prose if plan else "")
    return Opening("answer", subject, draft or None, prose)


def _receipt(visit: Visit, done: Transaction, wait: Wait, news: str) -> Message:
    sitting, caller = done.sitting, visit.caller(done.sitting)
    fight, buttons = sitting.fight, next_buttons(visit, sitting)
    if done.withdrawable:
        buttons.append(
            Button(
                "Withdraw", custom_id("withdraw", sitting.id, sitting.desk.last_turns[visit.user])
            )
        )
    automation = sitting.desk.automations.by_combatant.get(wait.who.id)
    if automation and speaks_for(fight, caller, wait.who.controller):
        if automation.habit and automation.habit_from == wait.id:
            habit = custom_id("always", sitting.id, wait.who.id, wait.id)
            buttons.append(Button("Always do this", habit))
        idle = not any(w.player == wait.player for w in blocking_waits(fight))
        going_on = fight.phase is Phase.ACTIVE and fight[wait.who.id].fighting
        if idle and going_on and not (automation.plan or automation.tactic):
            buttons.append(Button("Plan my next turn", custom_id("plan", sitting.id, wait.who.id)))
    return Message.saying(f"{news} {where_things_stand(sitting)}", *buttons)
