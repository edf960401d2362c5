"""Prep that a GM lets the server's other GMs see and use. Only its owner changes it."""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import ColumnElement, select

from bot.services.library.entries import PREP, Kind, LibraryEntry, LibrarySection, Shareable
from bot.services.library.libraries import Library
from bot.storage.tables import library
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


class WithSharedPrep(Library):
    """A GM's library for reading, with what the other GMs share after their own entries."""

    def __init__(self, own: Library, may_see: Callable[[Shareable], bool]) -> None:
        super().__init__(own.db, own.games, own.guild_id, own.user)
        self._may_see = may_see

    async def entries(
        self, *kinds: Kind, ruleset: AnyRuleset | None = None, owner: int | None = None
    ) -> list[LibraryEntry]:
        own = await super().entries(*kinds, ruleset=ruleset, owner=owner)
        shared = await self._shared(library.c.kind.in_([kind.value for kind in kinds]))
        return own + [saved for saved in shared if ruleset in (None, saved.ruleset)]

    async def numbered(self, entry_id: int, *, or_maker: bool = False) -> LibraryEntry:
        for saved in await self._shared(library.c.id == entry_id):
            return saved
        return await super().numbered(entry_id, or_maker=or_maker)

    async def _shared(self, wanted: ColumnElement[bool]) -> list[LibraryEntry]:
        query = select(library).filter_by(guild_id=self.guild_id)
        # Looking for the flag in the text spares reading everybody's private prep.
        query = query.where(
            wanted, library.c.user_id != self.user, library.c.body.contains('"shared":true')
        )
        async with self.db.read() as connection:
            rows = await connection.execute(query.order_by(library.c.folded_name, library.c.id))
        entries = []
        for row in rows:
            with suppress(Refusal):
                entries.append(LibraryEntry.load(row, self.games[row.ruleset]))
                entries[-1].from_another_gm = True
        return [saved for saved in entries if saved.body.shared and self._may_see(saved.body)]


async def set_shared(own: Library, saved: LibraryEntry, sharing: Shareable) -> LibraryEntry:
    if saved.kind not in PREP:
        raise Refusal("Only prep can be shared. /character export gives a file to pass on.")
    async with own.db.write() as connection:
        section = LibrarySection(connection, own.guild_id, own.user, saved.ruleset, saved.kind)
        fresh = await section.afresh(saved)
        return await section.rewrite(fresh, fresh.body.shared_like(sharing))


async def keep_copy(own: Library, saved: LibraryEntry) -> LibraryEntry:
    body = saved.body.shared_like(Shareable())
    async with own.db.write() as connection:
        section = LibrarySection(connection, own.guild_id, own.user, saved.ruleset, saved.kind)
        return await section.add(body, "Delete yours first, if you want this one in its place.")
