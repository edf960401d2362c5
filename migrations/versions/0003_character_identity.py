"""A combatant points to its library character by id. Release 0.1.0 matched them by name."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from rules.core.forms.names import fold

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]
Links = dict[tuple[int, int], int]
"""Library ids, by a combatant's id and its owner's."""


def upgrade() -> None:
    op.create_table(
        "appearances",
        sa.Column("fight_id", sa.Integer(), nullable=False),
        sa.Column("combatant_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["fight_id"],
            ["fights.id"],
            name=op.f("fk_appearances_fight_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["library.id"],
            name=op.f("fk_appearances_character_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "fight_id", "combatant_id", "character_id", name=op.f("pk_appearances")
        ),
    )
    op.create_index(op.f("ix_appearances_character_id"), "appearances", ["character_id"])
    # Ended fights too, since their carry buttons are still in the channel.
    for fight_id in _run("SELECT id FROM fights ORDER BY id").scalars().all():
        row = _run("SELECT * FROM fights WHERE id = :id", id=fight_id).one()
        if links := _link_characters(row):
            snapshot = _linked(row.snapshot, links)
            _run("UPDATE fights SET snapshot = :new WHERE id = :id", new=snapshot, id=fight_id)
            _link_undo_points(fight_id, links)


def _run(statement: str, **values: Any) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def _link_characters(row: sa.Row[Any]) -> Links:
    fight, links = json.loads(row.snapshot), {}
    entries = list(_journal(row.id))
    carried = _carried_since_the_end(entries)
    for who, joined in _as_they_joined(fight, entries):
        # The id 1 stands for someone whose data has been deleted.
        character = who["owner"] != 1 and _character_id(row, fight, who, joined)
        if not character:
            continue
        if fight["phase"] == "ended":
            # Its button says that it carries injuries, so it must carry no more than that.
            joined["sheet"] = who["sheet"]
            if who["id"] in carried:
                joined["status"] = who["status"]
        links[who["id"], who["owner"]] = character
        _run(
            "INSERT INTO appearances (fight_id, combatant_id, character_id, body) "
            "VALUES (:fight, :combatant, :character, :body)",
            fight=row.id,
            combatant=who["id"],
            character=character,
            body=_dumped({"format": 1, "recruit": joined}),
        )
    return links


def _journal(fight_id: int) -> Iterator[Json]:
    query = "SELECT entry FROM journal WHERE fight_id = :id AND NOT undone ORDER BY version"
    for entry in map(json.loads, _run(query, id=fight_id).scalars()):
        yield {"command": entry["command"], **entry["arguments"]}


def _carried_since_the_end(entries: list[Json]) -> set[int]:
    carried: set[int] = set()
    for entry in entries:
        if entry["command"] in ("Undo", "Amend"):
            carried.clear()
        elif entry["command"] == "CarryOver":
            carried.update(entry.get("combatants", ()))
    return carried


def _as_they_joined(fight: Json, entries: list[Json]) -> Iterator[tuple[Json, Json]]:
    """Each player's combatant, with what its library gave it, before the GM changed anything."""
    for owner in dict.fromkeys(who["owner"] for who in fight["combatants"] if who["owner"]):
        own = [who for who in fight["combatants"] if who["owner"] == owner]
        joins = [e["recruit"] for e in entries if "recruit" in e and e.get("player") == owner]
        if len(joins) != len(own):
            # An amendment has taken a join back, or /forget has emptied its entry.
            joins = [{"name": who["name"], "sheet": who["sheet"]} for who in own]
        for who, joined in zip(own, joins, strict=True):
            for edit in entries:
                if edit["command"] == "EditOwnSheet" and edit.get("combatant") == who["id"]:
                    joined |= {key: edit[key] for key in ("name", "sheet") if key in edit}
            yield who, joined | {"side": None, "square": None}


def _character_id(row: sa.Row[Any], fight: Json, who: Json, joined: Json) -> int | None:
    """None if it has been deleted, or renamed since its fight ended."""
    key = {"guild": row.guild_id, "user": who["owner"], "ruleset": row.ruleset}
    wanted = [("character", joined["name"]), ("character", who["name"])]
    for kind, name in wanted + ([("borrowed", joined["name"])] if fight["sample"] else []):
        found: int | None = _run(
            "SELECT id FROM library WHERE guild_id = :guild AND user_id = :user "
            "AND ruleset = :ruleset AND kind = :kind AND folded_name = :folded",
            **key,
            kind=kind,
            folded=fold(name),
        ).scalar()
        if found:
            return found
    if not fight["sample"]:
        return None
    added: int = _run(
        "INSERT INTO library (guild_id, user_id, ruleset, kind, folded_name, name, body) "
        "VALUES (:guild, :user, :ruleset, 'borrowed', :folded, :name, :body) RETURNING id",
        **key,
        folded=fold(joined["name"]),
        name=joined["name"],
        body=_dumped({"format": 1, "recruit": joined | {"sheet": who["sheet"]}}),
    ).scalar_one()
    return added


def _link_undo_points(fight_id: int, links: Links) -> None:
    for point in _run("SELECT * FROM undo_points WHERE fight_id = :id", id=fight_id).all():
        snapshot, amend_point = point.snapshot, point.amend_point
        if snapshot:
            snapshot = zlib.compress(_linked(zlib.decompress(snapshot), links).encode())
        if amend_point:
            stored = json.loads(zlib.decompress(amend_point))
            stored["snapshot"] = _linked(stored["snapshot"], links)
            amend_point = zlib.compress(_dumped(stored).encode())
        _run(
            "UPDATE undo_points SET snapshot = :snapshot, amend_point = :amend_point "
            "WHERE fight_id = :id AND version = :version",
            snapshot=snapshot,
            amend_point=amend_point,
            id=fight_id,
            version=point.version,
        )


def _linked(snapshot: str | bytes, links: Links) -> str:
    fight = json.loads(snapshot)
    for who in fight["combatants"]:
        if character := links.get((who["id"], who["owner"])):
            who["character"] = character
    return _dumped(fight)


def _dumped(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
