"""Correcting prose, and taking up a message that a player wrote themselves."""

from typing import Any

from sqlalchemy import Row, select

from bot.services.fights.journal import Entry, Tag
from bot.services.fights.transaction import Transaction
from bot.storage.database import Database
from bot.storage.tables import voiced
from rules.core.access.projection import project
from rules.core.access.rights import Caller, speaks_for
from rules.core.model.combatant import THE_GM, AnyCombatant
from rules.core.model.events import PASSAGE_LENGTH, Prose
from rules.refusal import Refusal


async def own_prose(db: Database, message_id: int, user: int) -> Row[Any]:
    async with db.read() as connection:
        row = (await connection.execute(select(voiced).filter_by(message_id=message_id))).first()
    if row is None or row.user_id != user:
        raise Refusal("You can correct only prose that you wrote. Dice and results never change.")
    return row


def correct(transaction: Transaction, posted: Row[Any], text: str) -> Prose:
    if not 1 <= len(text) <= PASSAGE_LENGTH:
        raise Refusal(f"One message holds 1 to {PASSAGE_LENGTH} characters, not {len(text)}.")
    seen = project(transaction.loaded.fight, gm=False).combatants
    who = next((who for who in seen if who.id == posted.actor), THE_GM)
    correction = _prose(posted.prose_id, who, posted.user_id, text)
    transaction.record(Entry(command=Tag.CORRECT, events=[correction]), posted.user_id)
    return correction


def adopt_late(transaction: Transaction, caller: Caller, message_id: int, text: str) -> None:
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
