"""What each person keeps on a server between fights: characters, and a GM's prep."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Final, Generic, Literal, Protocol

from sqlalchemy import Row, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.tables import library
from rules.core.automation.state import Orders, OrdersT
from rules.core.files.setups import AnyRecruit, AnySetup, Recruit, Setup
from rules.core.forms.names import fold
from rules.core.model.base import Model
from rules.core.model.combatant import SheetT, StatusT
from rules.core.model.text import named
from rules.core.ruleset import AnyRuleset, specialised
from rules.refusal import Refusal

_GONE: Final = "That has been deleted."


class Kind(StrEnum):
    CHARACTER = "character"
    TEMPLATE = "template"
    GROUP = "group"
    ENCOUNTER = "encounter"

    @property
    def single(self) -> bool:
        """One combatant, kept as a Card. The others are kept as a Bundle."""
        return self in (Kind.CHARACTER, Kind.TEMPLATE)


PREP: Final = (Kind.TEMPLATE, Kind.GROUP, Kind.ENCOUNTER)
LIMITS: Final = {Kind.CHARACTER: 25, Kind.TEMPLATE: 100, Kind.GROUP: 25, Kind.ENCOUNTER: 25}
"""For each person, server and game."""


class Games(Protocol):
    def __getitem__(self, ruleset_id: str, /) -> AnyRuleset: ...


class Card(Model, Generic[SheetT, StatusT, OrdersT]):
    format: Literal[1] = 1
    recruit: Recruit[SheetT, StatusT]
    orders: OrdersT | None = None
    maker: int | None = None
    """The GM who made it for its owner, and may edit it until the owner does."""
    carried_from: str = ""
    """The ending that last left its injuries here, so that none does so twice."""

    @property
    def name(self) -> str:
        return self.recruit.name


class SavedSetup(Model, Generic[SheetT, StatusT]):
    format: Literal[1] = 1
    setup: Setup[SheetT, StatusT]

    @property
    def name(self) -> str:
        return self.setup.title


AnyCard = Card[Any, Any, Any]
Body = AnyCard | SavedSetup[Any, Any]


def _card_type(ruleset: AnyRuleset) -> type[AnyCard]:
    return specialised(Card, ruleset.sheet, ruleset.status, ruleset.orders)


def _saved_setup_type(ruleset: AnyRuleset) -> type[SavedSetup[Any, Any]]:
    return specialised(SavedSetup, ruleset.sheet, ruleset.status)


def card_of(ruleset: AnyRuleset, recruit: AnyRecruit, maker: int | None = None) -> AnyCard:
    return _card_type(ruleset)(recruit=recruit, maker=maker)


def saved_setup_of(ruleset: AnyRuleset, setup: AnySetup) -> Body:
    return _saved_setup_type(ruleset)(setup=setup)


@dataclass
class LibraryEntry:
    """One entry. Its body is parsed when first used, since most lists need only names."""

    id: int
    guild_id: int
    owner: int
    kind: Kind
    name: str
    ruleset: AnyRuleset
    stored: str

    @classmethod
    def load(cls, row: Row[Any], ruleset: AnyRuleset) -> "LibraryEntry":
        return cls(row.id, row.guild_id, row.user_id, Kind(row.kind), row.name, ruleset, row.body)

    @cached_property
    def card(self) -> AnyCard:
        return _card_type(self.ruleset).model_validate_json(self.stored)

    @cached_property
    def setup(self) -> AnySetup:
        return _saved_setup_type(self.ruleset).model_validate_json(self.stored).setup


@dataclass(frozen=True)
class LibrarySection:
    """One person's entries of one kind and game, inside a write transaction."""

    connection: AsyncConnection
    guild_id: int
    owner: int
    ruleset: AnyRuleset
    kind: Kind = Kind.CHARACTER

    async def named(self, name: str) -> LibraryEntry | None:
        query = select(library).filter_by(**self._key, folded_name=fold(name)).with_for_update()
        row = (await self.connection.execute(query)).first()
        return None if row is None else LibraryEntry.load(row, self.ruleset)

    async def full(self) -> bool:
        query = select(func.count()).select_from(library).filter_by(**self._key)
        return (await self.connection.execute(query)).scalar_one() >= LIMITS[self.kind]

    async def add(self, body: Body, advice: str = "Pick another name.") -> LibraryEntry:
        await self._require_free(body.name, advice)
        if await self.full():
            raise Refusal(
                f"One person can keep {LIMITS[self.kind]} {self.ruleset.title} {self.kind}s "
                "on a server. Delete some first."
            )
        new = insert(library).values(**self._key, **_columns(body)).returning(library)
        return LibraryEntry.load((await self.connection.execute(new)).one(), self.ruleset)

    async def rewrite(self, saved: LibraryEntry, body: Body) -> LibraryEntry:
        if fold(body.name) != fold(saved.name):
            await self._require_free(body.name, "Pick another name.")
        change = update(library).filter_by(id=saved.id).values(_columns(body)).returning(library)
        return LibraryEntry.load((await self.connection.execute(change)).one(), self.ruleset)

    async def put(self, body: Body, *, replace: bool) -> LibraryEntry:
        """Adds it, or if allowed replaces its namesake, whose standing orders stay."""
        old = await self.named(body.name) if replace else None
        if old is None:
            return await self.add(body, "Use another name, or set “replace” to overwrite it.")
        if isinstance(body, Card):
            body = old.card.model_copy(update={"recruit": body.recruit, "maker": None})
        return await self.rewrite(old, body)

    async def _require_free(self, name: str, advice: str) -> None:
        if other := await self.named(name):
            raise Refusal(f"The {self.kind} {named(other.name)} already exists. {advice}")

    @property
    def _key(self) -> dict[str, Any]:
        return {
            "guild_id": self.guild_id,
            "user_id": self.owner,
            "kind": self.kind.value,
            "ruleset": self.ruleset.id,
        }


async def entries_of(
    db: Database, guild_id: int, owner: int, rulesets: Games, kinds: Iterable[Kind]
) -> list[LibraryEntry]:
    """By name. Those of a game that `rulesets` lacks are left out."""
    query = select(library).filter_by(guild_id=guild_id, user_id=owner)
    query = query.where(library.c.kind.in_([kind.value for kind in kinds]))
    async with db.read() as connection:
        rows = await connection.execute(query.order_by(library.c.folded_name, library.c.id))
    entries = []
    for row in rows:
        with suppress(KeyError, Refusal):
            entries.append(LibraryEntry.load(row, rulesets[row.ruleset]))
    return entries


async def characters_of(
    db: Database, guild_id: int, owner: int, rulesets: Games
) -> list[LibraryEntry]:
    return await entries_of(db, guild_id, owner, rulesets, [Kind.CHARACTER])


async def numbered(db: Database, guild_id: int, entry_id: int, rulesets: Games) -> LibraryEntry:
    query = select(library).filter_by(guild_id=guild_id, id=entry_id)
    async with db.read() as connection:
        row = (await connection.execute(query)).first()
    if row is None:
        raise Refusal(_GONE)
    return LibraryEntry.load(row, rulesets[row.ruleset])


@asynccontextmanager
async def editing(db: Database, saved: LibraryEntry) -> AsyncIterator[AnyCard]:
    """The card, locked and freshly loaded. It is saved on leaving, unless that is by error."""
    async with db.write() as connection:
        query = select(library).filter_by(id=saved.id).with_for_update()
        row = (await connection.execute(query)).first()
        if row is None:
            raise Refusal(_GONE)
        fresh = LibraryEntry.load(row, saved.ruleset)
        yield fresh.card
        section = LibrarySection(connection, saved.guild_id, saved.owner, saved.ruleset, saved.kind)
        await section.rewrite(fresh, fresh.card)


async def discard(db: Database, saved: LibraryEntry) -> None:
    async with db.write() as connection:
        await connection.execute(delete(library).filter_by(id=saved.id))


async def save_orders(
    db: Database, guild_id: int, owner: int, ruleset: AnyRuleset, name: str, orders: Orders | None
) -> bool:
    """Keeps them for later fights, adding a sample hero to the library if need be.

    Returns False if there is no such character, or no room for the hero.
    """
    async with db.write() as connection:
        section = LibrarySection(connection, guild_id, owner, ruleset)
        saved = await section.named(name)
        if saved is None:
            hero = next((h for h in ruleset.sample.heroes if fold(h.name) == fold(name)), None)
            if hero is None or await section.full():
                return False
            saved = await section.add(card_of(ruleset, hero.model_copy(update={"square": None})))
        await section.rewrite(saved, saved.card.model_copy(update={"orders": orders}))
    return True


def _columns(body: Body) -> dict[str, str]:
    return {"name": body.name, "folded_name": fold(body.name), "body": body.model_dump_json()}
