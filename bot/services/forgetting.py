"""Deleting one person's data from a server, while the fights that they were in play on.

Stored JSON is scrubbed as plain data, so a field added later is covered without a change here,
and so is a fight whose game is no longer installed.
"""

import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from sqlalchemy import Row, Table, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.journal import Entry
from bot.services.library import Games
from bot.services.posts import Post
from bot.services.referee import Referee
from bot.services.transaction import Transaction
from bot.storage.tables import (
    drafts,
    fights,
    journal,
    library,
    outbox,
    players,
    undo_points,
    voiced,
)
from rules.core.text import listed
from rules.refusal import Refusal

NOBODY: Final = 1
"""Takes a forgotten user's place where an id is needed. Discord has no user with this one."""
DELETED_PROSE: Final = "(deleted)"

# Where no user is a state of its own, such as "the GM plays it".
_MAY_BE_EMPTY: Final = ("controller", "author", "player", "stand_in", "maker")


async def forget(referee: Referee, games: Games, guild_id: int, user: int) -> None:
    """One transaction for each fight, so nobody waits long. Running it again finishes it."""
    async with referee.db.write() as connection:
        for table in (drafts, library, players):
            await connection.execute(delete(table).filter_by(guild_id=guild_id, user_id=user))
            await _scrub_column(connection, table, "body", user, guild_id=guild_id)
    for fight in await _fights_naming(referee, guild_id, user):
        async with referee.db.write() as connection:
            await _scrub_fight(connection, fight.id, user)
        if fight.open_in:
            # Its game may be uninstalled, or the fight deleted meanwhile.
            with suppress(Refusal):
                async with referee.changing(games[fight.ruleset], fight.id) as transaction:
                    _tell_the_table(transaction)


async def known_servers(referee: Referee) -> list[int]:
    first, *rest = (select(table.c.guild_id) for table in (fights, drafts, library, players))
    async with referee.db.read() as connection:
        return list(await connection.scalars(first.union(*rest)))


async def _fights_naming(referee: Referee, guild_id: int, user: int) -> list[Row[Any]]:
    in_journal = exists().where(
        journal.c.fight_id == fights.c.id,
        (journal.c.user_id == user) | journal.c.entry.contains(str(user)),
    )
    in_state = (fights.c.snapshot + fights.c.desk).contains(str(user))
    query = select(fights.c["id", "ruleset", "open_in"]).filter_by(guild_id=guild_id)
    async with referee.db.read() as connection:
        return list(await connection.execute(query.where(in_state | in_journal)))


async def _scrub_fight(connection: AsyncConnection, fight_id: int, user: int) -> None:
    query = select(fights).filter_by(id=fight_id).with_for_update()
    if (row := (await connection.execute(query)).first()) is None:
        return
    fight, desk = json.loads(row.snapshot), json.loads(row.desk)
    _step_down(fight, desk, user)
    await connection.execute(
        update(fights)
        .filter_by(id=fight_id)
        .values(
            snapshot=_dumped(_without(user, fight)),
            desk=_dumped(_without(user, desk)),
            version=row.version + 1,
        )
    )
    await connection.execute(delete(voiced).filter_by(fight_id=fight_id, user_id=user))
    theirs = {"fight_id": fight_id, "user_id": user}
    await _rewrite(connection, journal, "entry", _unsaid, **theirs)
    await connection.execute(update(journal).filter_by(**theirs).values(user_id=NOBODY))
    await _scrub_column(connection, journal, "entry", user, fight_id=fight_id)
    await _scrub_column(connection, outbox, "post", user, fight_id=fight_id)
    for column in ("snapshot", "amend_point"):
        await _scrub_column(connection, undo_points, column, user, fight_id=fight_id)


def _step_down(fight: dict[str, Any], desk: dict[str, Any], user: int) -> None:
    """Their plans and orders go, and so does their part as a GM or a stand-in."""
    aids = desk["aids"]["by_combatant"]
    for who in fight["combatants"]:
        if (who["controller"] or fight["gm"]) == user:
            aid = aids.pop(str(who["id"]), {})
            if who["controller"] is None:
                aids[str(who["id"])] = {key: aid.get(key) for key in ("orders", "tactic")}
    for player, away in desk["away"].items():
        for who in fight["combatants"] if away["stand_in"] == user else ():
            if str(who["controller"]) == player:
                aids.setdefault(str(who["id"]), {})["autopilot"] = True
    if fight["gm"] == user and fight["co_gms"]:
        fight["gm"] = fight["co_gms"].pop(0)


def _tell_the_table(transaction: Transaction) -> None:
    """Saving also asks the GM whatever was being asked of the one who has gone."""
    fight = transaction.sitting.fight
    left = [w for w in fight.roster if w.owner == NOBODY and not (w.controller or w.hidden)]
    notice = ["Someone in this fight has deleted their data."]
    if left:
        notice.append(f"The GM now plays {listed(left)}.")
    if fight.gm == NOBODY:
        notice.append("It has no GM: a server manager can name one with /gm handover.")
    transaction.record(Entry(command="Forget"), None)
    transaction.post(Post(notice=" ".join(notice)))


def _unsaid(stored: str) -> str:
    """A command's arguments are its author's words. The numbers only place it in the story."""
    entry = json.loads(stored)
    entry["arguments"] = {k: v for k, v in entry["arguments"].items() if isinstance(v, int)}
    return _dumped(entry)


async def _scrub_column(
    connection: AsyncConnection, table: Table, column: str, user: int, **where: int
) -> None:
    def scrubbed(stored: str | bytes) -> str | bytes:
        if isinstance(stored, str):
            return _scrubbed(user, stored)
        return zlib.compress(_scrubbed(user, zlib.decompress(stored).decode()).encode(), level=1)

    await _rewrite(connection, table, column, scrubbed, **where)


async def _rewrite(
    connection: AsyncConnection,
    table: Table,
    column: str,
    change: Callable[[Any], Any],
    **where: int,
) -> None:
    query = select(table.c[column], *table.primary_key).filter_by(**where).with_for_update()
    for row in (await connection.execute(query)).all():
        key = row._asdict()
        stored = key.pop(column)
        if stored and (changed := change(stored)) != stored:
            await connection.execute(update(table).filter_by(**key).values({column: changed}))


def _scrubbed(user: int, stored: str) -> str:
    return _dumped(_without(user, json.loads(stored))) if str(user) in stored else stored


def _without(user: int, value: Any, key: str = "") -> Any:
    match value:
        case dict():
            if value.get("author") == user:
                value = value | {"text": DELETED_PROSE, "portrait": ""}
            if value.get("owner") == user:
                value = value | {"portrait": ""}
            return {k: _without(user, v, k) for k, v in value.items() if k != str(user)}
        case list():
            return [_without(user, item) for item in value if item != user]
        case str() if key == "snapshot":
            return _scrubbed(user, value)
        case str():
            return re.sub(rf"(?<!\d){user}(?!\d)", str(NOBODY), value)
        case _ if value == user:
            return None if key in _MAY_BE_EMPTY else NOBODY
    return value


def _dumped(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
