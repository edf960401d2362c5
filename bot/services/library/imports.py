"""Saving a file's entries, all or none. One that overwrites, or is for others, is shown first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Final

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.library.entries import (
    AnyCard,
    Body,
    Kind,
    LibraryEntry,
    LibrarySection,
    card_of,
    saved_setup_of,
)
from bot.services.library.files import kind_of
from bot.services.library.libraries import Library
from rules.core.access.rights import may_edit_entry
from rules.core.files.contents import FileEntry
from rules.core.files.orders import read_orders
from rules.core.files.setups import Recruit
from rules.core.forms.names import fold
from rules.core.model.text import mention, named
from rules.refusal import Refusal

_KEPT_UNLESS_GIVEN: Final = ("portrait", "notes")


@dataclass(frozen=True)
class Imported:
    saved: LibraryEntry
    old: LibraryEntry | None
    """What it overwrote."""
    was_unclaimed: bool = False
    """It takes the place of a namesake that was waiting to be claimed."""


@dataclass
class Unconfirmed(Exception):
    """What an import would do. Raising it leaves the library as it was."""

    changes: list[Imported] = field(default_factory=list)

    @property
    def stamp(self) -> str:
        """The same only for the same changes to the same entries."""
        facts = [
            (c.saved.owner, c.saved.kind, c.saved.stored, c.old and c.old.stored, c.was_unclaimed)
            for c in self.changes
        ]
        return sha256(repr(facts).encode()).hexdigest()[:16]


async def import_entries(
    library: Library,
    entries: Sequence[FileEntry],
    players: Mapping[str, int | None],
    *,
    replace: bool,
    confirmed: str,
) -> list[Imported]:
    """`players` has whom each typed name means. `confirmed` is the stamp of what was agreed to."""
    changes = []
    seen = set()
    still_unclaimed = {_name(e) for e in entries if e.player and players[e.player] is None}
    async with library.db.write() as connection:
        for entry in entries:
            player = players[entry.player] if entry.player else library.user
            hands_over = bool(entry.player) and _name(entry) not in still_unclaimed
            key = (player, entry.heading, _name(entry))
            try:
                if key in seen:
                    raise Refusal("this name is given twice. Keep one, or rename one.")
                changes.append(
                    await _save(
                        connection, library, entry, player, replace=replace, hands_over=hands_over
                    )
                )
            except Refusal as refusal:
                raise Refusal(f"{entry.row}: {refusal}" if entry.row else str(refusal)) from None
            seen.add(key)
        preview = Unconfirmed(changes)
        if confirmed != preview.stamp and not all(_plain(c, library.user) for c in changes):
            raise preview
    return changes


def _name(entry: FileEntry) -> tuple[str, str]:
    return entry.ruleset.id, fold(entry.name)


def _plain(change: Imported, user: int) -> bool:
    own = change.saved.owner == user and change.saved.kind is not Kind.UNCLAIMED
    return own and change.old is None and not change.was_unclaimed


async def _save(
    connection: AsyncConnection,
    library: Library,
    entry: FileEntry,
    player: int | None,
    *,
    replace: bool,
    hands_over: bool,
) -> Imported:
    """With `hands_over`, it takes the place of any namesake that is waiting to be claimed."""

    def section_of(owner: int, kind: Kind) -> LibrarySection:
        return LibrarySection(connection, library.guild_id, owner, entry.ruleset, kind)

    unclaimed = section_of(library.user, Kind.UNCLAIMED)
    section = unclaimed if player is None else section_of(player, kind_of(entry))
    old = await section.named(entry.name)
    maker = old.card.maker if old and old.kind.single else None
    if old and not may_edit_entry(library.user, old.owner, maker):
        raise Refusal(
            f"{mention(old.owner)} has their own {named(old.name)}, which only they can change. "
            "Take that row out, or give it another name."
        )
    waiting = await unclaimed.named(entry.name) if hands_over else None
    body = _body(entry, old or waiting)
    if not isinstance(entry.body, Recruit):
        return Imported(await section.put(body, replace=replace), old)
    whose = {
        "maker": None if section.owner == library.user else library.user,
        "meant_for": entry.player if player is None else "",
    }
    if waiting:
        await unclaimed.remove(waiting)
    saved = await section.put(body.model_copy(update=whose), replace=replace)
    return Imported(saved, old, waiting is not None)


def _body(entry: FileEntry, old: LibraryEntry | None) -> Body:
    if not isinstance(entry.body, Recruit):
        return saved_setup_of(entry.ruleset, entry.body)
    left_out = [name for name in _KEPT_UNLESS_GIVEN if name not in entry.body.model_fields_set]
    kept = {name: getattr(old.card.recruit, name) for name in left_out} if old else {}
    card: AnyCard = card_of(entry.ruleset, entry.body.model_copy(update=kept))
    if kind_of(entry) is Kind.CHARACTER:
        # A character's orders are on its card, where /orders keeps them.
        card.orders, card.recruit.orders = read_orders(entry.ruleset, card.recruit.orders), {}
    return card
