"""A library character's place in a fight, and what passes between the two.

A character is its library row, and `Combatant.character` is that row's id. Names link nothing.

| What | From the library to a fight | From a fight to the library |
|---|---|---|
| Sheet and status | On joining; then each change, until the fight begins | When the GM carries |
| Name | The same | Never |
| Portrait and notes | On joining; then each change | Never |
| Standing orders | On joining | When the owner sets them |

A carry or a reward also reaches a fight that has begun, if the GM who gave it runs that fight.

Only changes pass, never whole copies. An appearance stores the character as it last passed
between the two, its `base`; what either side has changed is its difference from that.
`fight_updates.py` passes changes one way, and `carrying.py` the other.
"""

from dataclasses import dataclass
from typing import Any, Generic, Literal

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.loaded_fight import LoadedFight, StoredFight
from bot.services.library.entries import LibraryEntry
from bot.storage.tables import appearances, fights, library
from rules.core.files.setups import AnyRecruit, Recruit
from rules.core.model.base import Model
from rules.core.model.combatant import AnyCombatant, SheetT, StatusT
from rules.core.model.encounter import AnyEncounter
from rules.core.ruleset import AnyRuleset, specialised


class _StoredBase(Model, Generic[SheetT, StatusT]):
    format: Literal[1] = 1
    recruit: Recruit[SheetT, StatusT]


@dataclass(frozen=True)
class Appearance:
    who: AnyCombatant
    saved: LibraryEntry
    base: AnyRecruit


def as_combatant(fight: AnyEncounter, saved: LibraryEntry) -> AnyCombatant | None:
    return next((who for who in fight.roster if who.character == saved.id), None)


def player_characters(fight: AnyEncounter) -> list[AnyCombatant]:
    """Also those removed from it, whose injuries are as real. Of one who rejoined, the latest."""
    played = [who for who in fight.combatants if who.owner]
    return list({who.character or who.key: who for who in played}.values())


async def appearance_of(
    connection: AsyncConnection, loaded: LoadedFight, who: AnyCombatant
) -> Appearance | None:
    """None if its character has been deleted."""
    query = select(library, appearances.c.body.label("base")).join_from(appearances, library)
    key = (appearances.c[column] == value for column, value in _key(loaded, who).items())
    row = (await connection.execute(query.where(*key))).first()
    if row is None:
        return None
    base = _base_type(loaded.ruleset).model_validate_json(row.base).recruit
    return Appearance(who, LibraryEntry.load(row, loaded.ruleset), base)


async def set_base(
    connection: AsyncConnection, loaded: LoadedFight, who: AnyCombatant, base: AnyRecruit
) -> None:
    """It is kept apart from the snapshot, so that no undo lets an injury be carried twice."""
    body = _base_type(loaded.ruleset)(recruit=base).model_dump_json()
    await connection.execute(delete(appearances).filter_by(**_key(loaded, who)))
    await connection.execute(insert(appearances).values(**_key(loaded, who), body=body))


async def fights_of(
    connection: AsyncConnection, saved: LibraryEntry, *, ended: bool
) -> list[StoredFight]:
    """The open or the ended fights that it has joined, the latest first."""
    joined = select(appearances.c.fight_id).filter_by(character_id=saved.id)
    phase = fights.c.open_in.is_(None) if ended else fights.c.open_in.is_not(None)
    query = select(fights).where(fights.c.id.in_(joined), phase).order_by(fights.c.id.desc())
    return [StoredFight.of(row) for row in await connection.execute(query)]


def _key(loaded: LoadedFight, who: AnyCombatant) -> dict[str, int | None]:
    return {"fight_id": loaded.id, "combatant_id": who.id, "character_id": who.character}


def _base_type(ruleset: AnyRuleset) -> type[_StoredBase[Any, Any]]:
    return specialised(_StoredBase, ruleset.sheet, ruleset.status)
