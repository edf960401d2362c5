"""Finding, starting and changing fights."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any, Final

from sqlalchemy import bindparam, exists, insert, select
from sqlalchemy.exc import IntegrityError

from bot.services.deadlines.clocks import add_outage_time
from bot.services.deadlines.outages import Outage
from bot.services.fights.bookkeeping import Bookkeeping
from bot.services.fights.loaded_fight import LoadedFight, StoredFight
from bot.services.fights.transaction import Transaction
from bot.storage.database import Database
from bot.storage.tables import fights, journal
from rules.core.commands import Command, Open
from rules.core.ruleset import AnyRuleset, specialised
from rules.dice import Dice
from rules.refusal import Refusal

CHANNEL_TAKEN: Final = (
    "This channel already has a fight. Its GM ends it with /encounter end; "
    "a thread can hold another."
)

_LOCK = select(fights.c.id).where(fights.c.id == bindparam("fight")).with_for_update()
_LOAD = select(
    fights,
    exists().where(journal.c.interaction_id == bindparam("interaction")).label("repeated"),
).where(fights.c.id == bindparam("fight"))


class NoFight(Refusal):
    pass


class Referee:
    def __init__(self, db: Database, dice: Dice, clock: Callable[[], datetime]) -> None:
        self.db, self.dice, self.clock = db, dice, clock
        self.listeners: list[Callable[[Transaction], None]] = []
        """Called after each commit."""
        self.outages: Sequence[Outage] = ()

    def load(self, stored: StoredFight, ruleset: AnyRuleset) -> LoadedFight:
        """Lost time is given back here, so that a start need not touch every fight."""
        loaded = LoadedFight.load(stored, ruleset)
        add_outage_time(loaded, self.outages)
        return loaded

    async def latest_in(self, guild_id: int, channel_id: int) -> StoredFight:
        """The channel's fight; once it has ended, it stays so until another starts."""
        query = select(fights).where(fights.c.channel_id == channel_id)
        return await self._find(guild_id, query.order_by(fights.c.id.desc()).limit(1))

    async def last_ended_in(self, guild_id: int, channel_id: int) -> StoredFight:
        query = select(fights).filter_by(channel_id=channel_id, open_in=None)
        return await self._find(guild_id, query.order_by(fights.c.id.desc()).limit(1))

    async def numbered(self, guild_id: int, fight_id: int) -> StoredFight:
        return await self._find(guild_id, select(fights).where(fights.c.id == fight_id))

    async def open_on(self, guild_id: int, user: int | None = None) -> list[StoredFight]:
        """With `user`, only those whose text holds that id, which spares parsing the rest."""
        query = select(fights).where(fights.c.guild_id == guild_id, fights.c.open_in.is_not(None))
        if user:
            query = query.where((fights.c.snapshot + fights.c.desk).contains(str(user)))
        async with self.db.read() as connection:
            rows = await connection.execute(query.order_by(fights.c.id))
        return [StoredFight.of(row) for row in rows]

    async def start(
        self,
        ruleset: AnyRuleset,
        guild_id: int,
        channel_id: int,
        title: str,
        opening: Open,
        interaction: int | None = None,
    ) -> Transaction:
        fight, now = ruleset.new_fight(title, opening.by.user), self.clock()
        snapshot = fight.model_dump_json()
        new_row = insert(fights).values(
            guild_id=guild_id,
            channel_id=channel_id,
            open_in=channel_id,
            ruleset=ruleset.id,
            title=title,
            started_at=now,
            version=0,
            tracker_dirty=True,
            snapshot=snapshot,
            desk="",
        )
        async with self.db.write() as connection:
            try:
                fight_id = (await connection.execute(new_row.returning(fights.c.id))).scalar_one()
            except IntegrityError:
                raise Refusal(CHANNEL_TAKEN) from None
            bookkeeping = specialised(Bookkeeping, ruleset.orders)()
            loaded = LoadedFight(fight_id, guild_id, channel_id, 0, fight, bookkeeping)
            transaction = Transaction(connection, loaded, snapshot, self.dice, now, interaction)
            transaction.apply(opening)
            await transaction.save()
        self._committed(transaction)
        return transaction

    async def run(
        self, ruleset: AnyRuleset, fight_id: int, command: Command, interaction: int | None = None
    ) -> Transaction:
        async with self.changing(ruleset, fight_id, interaction) as transaction:
            transaction.apply(command)
        return transaction

    @asynccontextmanager
    async def changing(
        self, ruleset: AnyRuleset, fight_id: int, interaction: int | None = None
    ) -> AsyncIterator[Transaction]:
        """The fight, locked and freshly loaded. It is saved on leaving, unless that is by error."""
        async with self.db.write() as connection:
            if not self.db.on_sqlite:
                # Apart, or the check for a repeat would see the journal as it was before the wait.
                await connection.execute(_LOCK, {"fight": fight_id})
            # 0 is no interaction's id; NULL would compare as unknown on every row.
            locked = await connection.execute(
                _LOAD, {"fight": fight_id, "interaction": interaction or 0}
            )
            row = locked.first()
            if row is None:
                raise NoFight("That fight has been deleted.")
            if row.repeated:
                raise Refusal("That has been done already.")
            loaded = self.load(StoredFight.of(row), ruleset)
            transaction = Transaction(
                connection, loaded, row.snapshot, self.dice, self.clock(), interaction
            )
            yield transaction
            await transaction.save()
        self._committed(transaction)

    async def _find(self, guild_id: int, query: Any) -> StoredFight:
        async with self.db.read() as connection:
            row = (await connection.execute(query.where(fights.c.guild_id == guild_id))).first()
        if row is None:
            raise NoFight("There is no fight here. A GM opens one with /encounter start.")
        return StoredFight.of(row)

    def _committed(self, transaction: Transaction) -> None:
        for listener in self.listeners:
            listener(transaction)
