"""Correcting prose, and taking up a message that a player wrote themselves."""

from bot.services.fights.journal import Entry, Tag
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import waits_meant, where_things_stand
from bot.services.fights.transaction import Transaction
from bot.services.posting.outbox import Outbox, PostedProse
from rules.core.access.projection import project
from rules.core.access.rights import Caller, require_prose_author, speaks_for
from rules.core.commands import Answer
from rules.core.engine.waits import Need, Wait
from rules.core.model.combatant import THE_GM, AnyCombatant
from rules.core.model.events import PASSAGE_LENGTH, Prose
from rules.core.model.steps import WaitKind
from rules.refusal import Refusal


async def own_prose(outbox: Outbox, message_id: int, user: int) -> PostedProse:
    posted = await outbox.posted_prose(message_id)
    require_prose_author(user, posted.user_id if posted else None)
    assert posted
    return posted


def correct(transaction: Transaction, posted: PostedProse, text: str) -> Prose:
    if not 1 <= len(text) <= PASSAGE_LENGTH:
        raise Refusal(f"One message holds 1 to {PASSAGE_LENGTH} characters, not {len(text)}.")
    seen = project(transaction.loaded.fight, gm=False).combatants
    who = next((who for who in seen if who.id == posted.actor), THE_GM)
    correction = _prose(posted.prose_id, who, posted.user_id, text)
    transaction.record(Entry(command=Tag.CORRECT, events=[correction]), posted.user_id)
    return correction


def adopt_declaration(
    transaction: Transaction, seen: LoadedFight, caller: Caller, message_id: int, text: str
) -> list[Wait]:
    """Returns the turns that it may be for. With none, it goes with the latest declaration."""
    turns = waits_meant(seen, caller, (WaitKind.DECLARE,), None)
    turns = [wait for wait in turns if wait.need is Need.BLOCKING]
    if turns:
        transaction.loaded.bookkeeping.adopt(text)
    else:
        _adopt_late(transaction, caller, message_id, text)
    return turns


def adopt_resolution(
    transaction: Transaction, seen: LoadedFight, caller: Caller, text: str
) -> None:
    waits = waits_meant(seen, caller, (WaitKind.NARRATE,), None)
    if not waits:
        raise Refusal(f"You have no outcome left to tell. {where_things_stand(seen)}")
    transaction.loaded.bookkeeping.adopt(text)
    transaction.apply(Answer(by=caller, wait=waits[0].id, prose=text))


def _adopt_late(transaction: Transaction, caller: Caller, message_id: int, text: str) -> None:
    """Puts a message into the story, before the caller's latest declaration."""
    fight, user = transaction.loaded.fight, caller.user
    declared_at = transaction.loaded.bookkeeping.last_turns.get(user)
    if declared_at is None:
        raise Refusal("It is not your turn, and you have not declared anything yet.")
    own = (
        who for who in fight.roster if who.controller and speaks_for(fight, caller, who.controller)
    )
    prose = _prose(f"m{message_id}", next(own, THE_GM), user, text)
    transaction.record(
        Entry(command=Tag.ADOPT, arguments={"before": declared_at}, events=[prose]), user
    )


def _prose(prose_id: str, who: AnyCombatant, user: int, text: str) -> Prose:
    return Prose(
        id=prose_id, actor=who.id, speaker=who.name, portrait=who.portrait, author=user, text=text
    )
