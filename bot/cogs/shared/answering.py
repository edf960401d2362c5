"""Answering a wait, whether from a command, a button or a panel."""

from bot.framework.panels import PanelRequest, conclude, ready
from bot.framework.request import Request
from bot.services.fights.automation import keep_orders, plan_for, proposal_for
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import answerable, where_things_stand
from bot.services.fights.transaction import Transaction
from bot.services.posting.posts import private_prompt
from bot.ui.channel.events import unseen_messages
from bot.ui.channel.posts import wait_button
from bot.ui.message import Button, Message, custom_id, handed_back
from rules.core.access.rights import is_gm, require_answerer, speaks_for
from rules.core.commands import Answer
from rules.core.commands.answers import require_open
from rules.core.engine.waits import StaleWait, Wait, blocking_waits, find_wait
from rules.core.forms.form import Draft
from rules.core.model.encounter import Phase
from rules.refusal import Refusal


def subject_of(loaded: LoadedFight, wait: Wait) -> str:
    """Names the question and not the wait, so that a draft outlasts an undo or a tie."""
    return f"{loaded.id}:{wait.who.id}:{wait.question.tag}"


def live_wait(request: Request, loaded: LoadedFight, wait_id: str) -> Wait:
    try:
        wait = find_wait(loaded.fight, wait_id)
    except StaleWait as stale:
        raise Refusal(f"{stale} {where_things_stand(loaded)}") from None
    require_answerer(request.caller(loaded), wait)
    require_open(wait)
    return wait


async def answer_or_ask(
    request: Request,
    loaded: LoadedFight,
    wait: Wait,
    draft: Draft,
    prose: str = "",
    *,
    roll: bool = False,
) -> None:
    await conclude(request, await answered_or_asked(request, loaded, wait, draft, prose, roll=roll))


async def answered_or_asked(
    request: Request,
    loaded: LoadedFight,
    wait: Wait,
    draft: Draft,
    prose: str = "",
    *,
    roll: bool = False,
) -> Message | PanelRequest:
    """Posts at once if nothing is missing; otherwise, the panel for what is."""
    require_open(wait)
    progress = wait.fill(draft)
    said_something = bool(draft) or not progress.entries
    if said_something and ready(progress, prose):
        return await post_answer(
            request, loaded, wait, draft, prose, button="roll" if roll else "ok"
        )
    return await _panel_request(request, loaded, wait, draft, prose)


async def post_answer(
    request: Request, loaded: LoadedFight, wait: Wait, draft: Draft, prose: str, *, button: str
) -> Message | PanelRequest:
    """`button` is the key of the panel's button that was pressed."""
    caller = request.caller(loaded)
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
        done = await request.run(loaded, answer)
    except StaleWait as stale:
        now = await request.load_fight(loaded.id)
        raise Refusal(f"{stale} {where_things_stand(now)}") from None
    request.prose = ""
    begun = await request.bot.drafts.take(
        request.guild_id, request.user, "answer", subject_of(loaded, wait)
    )
    if begun.prose and not prose:
        await request.reply(*handed_back(begun.prose))
    if is_gm(done.loaded.fight, caller):
        await request.reply(*unseen_messages(done.events))
    if answer.always:
        await keep_orders(request.bot.db, done.loaded, request.user, wait.who)
    if plan := plan_for(loaded, caller, wait):
        # Prose that the turn replaced was edited on purpose; the rest would be lost unseen.
        unused = plan.words[1:] if plan.prose and prose else plan.words
        await request.reply(*handed_back("\n\n".join(unused)))
    if wait.player is None and (proposed := next_proposal(request, done.loaded)):
        return await _panel_request(request, done.loaded, proposed, {}, "")
    news = "Done, and it is now a standing order." if answer.always else "Done."
    return _receipt(request, done, wait, news)


def next_proposal(request: Request, loaded: LoadedFight) -> Wait | None:
    caller = request.caller(loaded)
    waits = blocking_waits(loaded.fight) if loaded.fight.phase is Phase.ACTIVE else []
    return next((wait for wait in waits if proposal_for(loaded, caller, wait)), None)


def next_buttons(request: Request, loaded: LoadedFight) -> list[Button]:
    """One for each thing the user can do now. They are private, so may name the hidden."""
    return [button_for(loaded, wait) for wait in answerable(loaded, request.caller(loaded))[:20]]


def button_for(loaded: LoadedFight, wait: Wait) -> Button:
    return wait_button(loaded.id, private_prompt(loaded, wait), named=True)


async def _panel_request(
    request: Request, loaded: LoadedFight, wait: Wait, draft: Draft, prose: str
) -> PanelRequest:
    """A turn's panel starts from its halted plan or its proposal, unless work on it has begun."""
    caller, subject = request.caller(loaded), subject_of(loaded, wait)
    plan = plan_for(loaded, caller, wait)
    if ready_made := plan.draft if plan else proposal_for(loaded, caller, wait):
        begun = await request.bot.drafts.begin(request.guild_id, request.user, "answer", subject)
        if begun.state.stamp != wait.id:
            draft, prose = draft or ready_made, prose or (plan.prose if plan else "")
    return PanelRequest("answer", subject, draft or None, prose)


def _receipt(request: Request, done: Transaction, wait: Wait, news: str) -> Message:
    loaded, caller = done.loaded, request.caller(done.loaded)
    fight, buttons = loaded.fight, next_buttons(request, loaded)
    if done.withdrawable:
        buttons.append(
            Button(
                "Withdraw",
                custom_id("withdraw", loaded.id, loaded.bookkeeping.last_turns[request.user]),
            )
        )
    automation = loaded.bookkeeping.automations.by_combatant.get(wait.who.id)
    if automation and speaks_for(fight, caller, wait.who.controller):
        if automation.habit and automation.habit_from == wait.id:
            habit = custom_id("always", loaded.id, wait.who.id, wait.id)
            buttons.append(Button("Always do this", habit))
        idle = not any(w.player == wait.player for w in blocking_waits(fight))
        going_on = fight.phase is Phase.ACTIVE and fight[wait.who.id].fighting
        if idle and going_on and not (automation.plan or automation.tactic):
            buttons.append(Button("Plan my next turn", custom_id("plan", loaded.id, wait.who.id)))
    return Message.saying(f"{news} {where_things_stand(loaded)}", *buttons)
