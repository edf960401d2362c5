"""Correcting prose, and taking up a message that a player wrote themselves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Final

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.journal import Entry, Tag
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import waits_meant, where_things_stand
from bot.services.fights.referee import Referee
from bot.services.fights.transaction import Transaction
from bot.services.posting.outbox import Outbox, PostedProse
from bot.storage.tables import journal
from rules.core.access.rights import Caller, require_prose_author, speakers_of, speaks_for
from rules.core.commands import Answer
from rules.core.engine.waits import Need, Wait
from rules.core.model.combatant import THE_GM, AnyCombatant
from rules.core.model.events import PASSAGE_LENGTH, Prose
from rules.core.model.markup import passages, without_previews
from rules.core.model.steps import WaitKind
from rules.refusal import Refusal

_OPENING: Final = 1
"""The version of a fight's first journal line, which nothing goes before."""
_IN_THE_STORY: Final = "That message is in the story already."


@dataclass(frozen=True)
class OwnMessage:
    """An ordinary message, offered by the one who wrote it."""

    id: int
    written_at: datetime
    text: str

    @property
    def prose_id(self) -> str:
        return f"m{self.id}"


async def own_prose(outbox: Outbox, message_id: int, user: int) -> PostedProse:
    posted = await outbox.posted_prose(message_id)
    require_prose_author(user, posted.user_id if posted else None)
    assert posted
    return posted


async def stored_prose(connection: AsyncConnection, fight_id: int, prose_id: str) -> Prose | None:
    """As it was last corrected."""
    query = (
        select(journal.c.entry)
        .filter_by(fight_id=fight_id)
        .where(journal.c.entry.contains(f'"{prose_id}"'))
        .order_by(journal.c.version.desc())
    )
    found = _prose_in(await connection.scalars(query))
    return next((prose for prose in found if prose.id == prose_id), None)


async def text_to_correct(referee: Referee, posted: PostedProse) -> str:
    async with referee.db.read() as connection:
        prose = await stored_prose(connection, posted.fight_id, posted.prose_id)
    return prose.text if prose else ""


async def correct(
    transaction: Transaction, posted: PostedProse, caller: Caller, text: str
) -> Prose:
    if not caller.link_previews:
        # An edit cannot turn off the previews of a message that was sent with them.
        text = without_previews(text)
    if not 1 <= len(text) <= PASSAGE_LENGTH:
        raise Refusal(f"One message holds 1 to {PASSAGE_LENGTH} characters, not {len(text)}.")
    earlier = await stored_prose(transaction.connection, posted.fight_id, posted.prose_id)
    assert earlier
    correction = earlier.model_copy(update={"text": text})
    transaction.record(Entry(command=Tag.CORRECT, events=[correction]), posted.user_id)
    return correction


async def add_to_story(transaction: Transaction, caller: Caller, message: OwnMessage) -> Prose:
    """It goes where it was written. Added again after an edit, it replaces its earlier text."""
    loaded, connection = transaction.loaded, transaction.connection
    who = speakers_of(loaded.view_for(caller), caller)[0]
    prose = _prose(message, who, caller.user)
    query = (
        select(*journal.c["version", "entry"])
        .filter_by(fight_id=loaded.id)
        .where(journal.c.at > message.written_at, journal.c.version > _OPENING)
        .order_by(journal.c.version)
    )
    since = (await connection.execute(query)).all()
    if earlier := await stored_prose(connection, loaded.id, prose.id):
        known = earlier.text == message.text
    else:
        # One that served as a declaration or a resolution is stored under that answer's id.
        answers = _prose_in(row.entry for row in since)
        told = {p.text for p in answers if p.author == caller.user and not p.id.startswith("m")}
        known = told.issuperset(passages(message.text))
    if known:
        raise Refusal(_IN_THE_STORY)
    arguments = {"before": since[0].version if since else loaded.version + 1, "message": message.id}
    entry = Entry(command=Tag.ADOPT, arguments=arguments, events=[prose])
    transaction.record(
        Entry(command=Tag.CORRECT, events=[prose]) if earlier else entry, caller.user
    )
    return prose


async def require_not_in_story(transaction: Transaction, message: OwnMessage) -> None:
    if await stored_prose(transaction.connection, transaction.loaded.id, message.prose_id):
        raise Refusal(_IN_THE_STORY)


def adopt_declaration(
    transaction: Transaction, seen: LoadedFight, caller: Caller, message: OwnMessage
) -> list[Wait]:
    """Returns the turns that it may be for. With none, it goes with the latest declaration."""
    turns = waits_meant(seen, caller, (WaitKind.DECLARE,), None)
    turns = [wait for wait in turns if wait.need is Need.BLOCKING]
    if turns:
        transaction.loaded.bookkeeping.adopt(message.text)
    else:
        _adopt_late(transaction, caller, message)
    return turns


def adopt_resolution(
    transaction: Transaction, seen: LoadedFight, caller: Caller, text: str
) -> None:
    waits = waits_meant(seen, caller, (WaitKind.NARRATE,), None)
    if not waits:
        raise Refusal(f"You have no outcome left to tell. {where_things_stand(seen)}")
    transaction.loaded.bookkeeping.adopt(text)
    transaction.apply(Answer(by=caller, wait=waits[0].id, prose=text))


def _adopt_late(transaction: Transaction, caller: Caller, message: OwnMessage) -> None:
    """Puts a message into the story, before the caller's latest declaration."""
    fight, user = transaction.loaded.fight, caller.user
    declared_at = transaction.loaded.bookkeeping.last_turns.get(user)
    if declared_at is None:
        raise Refusal("It is not your turn, and you have not declared anything yet.")
    own = (
        who for who in fight.roster if who.controller and speaks_for(fight, caller, who.controller)
    )
    prose = _prose(message, next(own, THE_GM), user)
    transaction.record(
        Entry(command=Tag.ADOPT, arguments={"before": declared_at}, events=[prose]), user
    )


def _prose(message: OwnMessage, who: AnyCombatant, user: int) -> Prose:
    return Prose(
        id=message.prose_id,
        actor=who.id,
        speaker=who.name,
        portrait=who.portrait,
        author=user,
        text=message.text,
    )


def _prose_in(entries: Iterable[str]) -> Iterator[Prose]:
    events = (event for entry in entries for event in Entry.model_validate_json(entry).events)
    return (event for event in events if isinstance(event, Prose))
