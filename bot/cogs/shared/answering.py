"""Answering a wait, whether from a command, a button or a panel."""

from bot.framework.panels import PanelRequest, begin_draft, conclude, take_draft
from bot.framework.request import Request
from bot.framework.subjects import AnswerSubject
from bot.services.automation.orders import keep_orders
from bot.services.fights import answering
from bot.services.fights.answering import AnswerButton
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import next_prompts
from bot.services.fights.transaction import Transaction
from bot.ui.channel.events import unseen_messages
from bot.ui.message import Button, Message, handed_back
from bot.ui.private.answering import prompt_buttons, receipt_message
from rules.core.access.rights import is_gm
from rules.core.commands import Answer
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft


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
    request: Request, loaded: LoadedFight, wait: Wait, draft: Draft, prose: str, *, roll: bool
) -> Message | PanelRequest:
    """Posts at once if nothing is missing; otherwise, the panel for what is."""
    if not answering.needs_no_panel(wait, draft, prose):
        return await _panel_request(request, loaded, wait, draft, prose)
    button = AnswerButton.ROLL if roll else AnswerButton.CONFIRM
    return await post_answer(request, loaded, wait, draft, prose, button)


async def post_answer(
    request: Request, seen: LoadedFight, wait: Wait, draft: Draft, prose: str, button: AnswerButton
) -> Message | PanelRequest:
    answer = answering.answer_to(wait, request.caller(seen), draft, prose, button)
    async with request.changing(seen) as done:
        answering.live_wait(done.loaded, answer.by, wait.id)
        done.apply(answer)
    request.prose = ""
    if answer.always:
        await keep_orders(request.library, done.loaded, [wait.who])
    await _hand_back_draft(request, seen, wait, answer)
    if is_gm(done.loaded.fight, answer.by):
        await request.reply(*unseen_messages(done.events))
    await request.reply(*handed_back(answering.unused_plan_words(seen, wait, answer)))
    return await _what_follows(request, done, wait, answer)


def next_buttons(request: Request, loaded: LoadedFight) -> list[Button]:
    """One for each thing the user can do now."""
    return prompt_buttons(loaded.id, next_prompts(loaded, request.caller(loaded)))


async def _hand_back_draft(request: Request, seen: LoadedFight, wait: Wait, answer: Answer) -> None:
    """Closes any panel begun for the wait. Its prose is returned, unless that was posted."""
    begun = await take_draft(request, AnswerSubject.of(seen, wait))
    if begun.prose != answer.prose:
        await request.reply(*handed_back(begun.prose))


async def _what_follows(
    request: Request, done: Transaction, wait: Wait, answer: Answer
) -> Message | PanelRequest:
    """A GM goes straight on to the next proposed turn. Anyone else gets a receipt."""
    caller = request.caller(done.loaded)
    if wait.player is None and (proposed := answering.next_proposal(done.loaded, caller)):
        return await _panel_request(request, done.loaded, proposed, {}, "")
    return receipt_message(answering.receipt_for(done, caller, wait, answer))


async def _panel_request(
    request: Request, loaded: LoadedFight, wait: Wait, draft: Draft, prose: str
) -> PanelRequest:
    """A turn's panel starts from its halted plan or its proposal, unless work on it has begun."""
    subject = AnswerSubject.of(loaded, wait)
    prepared, prepared_prose = answering.prepared_turn(loaded, request.caller(loaded), wait)
    if prepared:
        begun = await begin_draft(request, subject)
        if begun.state.stamp != wait.id:
            draft, prose = draft or prepared, prose or prepared_prose
    return PanelRequest(subject, draft or None, prose)
