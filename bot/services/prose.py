"""Correcting prose, and taking up a message that a player wrote themselves."""

from typing import Any

from sqlalchemy import Row, select

from bot.services.journal import Entry
from bot.services.transaction import Transaction
from bot.storage.database import Database
from bot.storage.tables import voiced
from rules.core.combatant import THE_GM, AnyCombatant
from rules.core.commands import Answer
from rules.core.events import PASSAGE_LENGTH, Prose
from rules.core.projection import project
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
    seen = project(transaction.sitting.fight, gm=False).combatants
    who = next((who for who in seen if who.id == posted.actor), THE_GM)
    correction = _prose(posted.prose_id, who, posted.user_id, text)
    transaction.record(Entry(command="Correct", events=[correction]), posted.user_id)
    return correction


def adopt_declaration(
    transaction: Transaction,
    who: AnyCombatant,
    user: int,
    message_id: int,
    text: str,
    *,
    late: bool,
) -> None:
    """The message is in the channel already, so it joins the story without being posted again."""
    arguments = {}
    if late:
        if user not in transaction.sitting.desk.last_turns:
            raise Refusal("It is not your turn, and you have not declared anything yet.")
        arguments["before"] = transaction.sitting.desk.last_turns[user]
    prose = _prose(f"m{message_id}", who, user, text)
    transaction.record(Entry(command="Adopt", arguments=arguments, events=[prose]), user)


def adopt_resolution(transaction: Transaction, answer: Answer) -> None:
    transaction.apply(answer)
    events = transaction.events
    while events and isinstance(events[0], Prose) and events[0].text in answer.prose:
        del events[0]


def _prose(prose_id: str, who: AnyCombatant, user: int, text: str) -> Prose:
    return Prose(
        id=prose_id, actor=who.id, speaker=who.name, portrait=who.portrait, author=user, text=text
    )
