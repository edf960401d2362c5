"""Between a library and the contents of a file."""

from collections.abc import Iterable
from typing import Final

from bot.services.library import Kind, Saved, Shelf, bundle_of, card_of
from bot.storage.database import Database
from rules.core.files.export import AnyContents, contents_type
from rules.core.ruleset import AnyRuleset

_HEADINGS: Final = {
    Kind.CHARACTER: "characters",
    Kind.TEMPLATE: "npcs",
    Kind.GROUP: "groups",
    Kind.ENCOUNTER: "encounters",
}


def contents_of(ruleset: AnyRuleset, entries: Iterable[Saved]) -> AnyContents:
    contents = contents_type(ruleset)()
    for saved in entries:
        body = saved.card.recruit if saved.kind.single else saved.setup
        getattr(contents, _HEADINGS[saved.kind]).append(body)
    return contents


async def shelve(
    db: Database,
    guild_id: int,
    owner: int,
    ruleset: AnyRuleset,
    contents: AnyContents,
    *,
    replace: bool,
) -> list[Saved]:
    """All of it, or nothing."""
    entries = []
    async with db.write() as connection:
        for kind, heading in _HEADINGS.items():
            shelf = Shelf(connection, guild_id, owner, ruleset, kind)
            for entry in getattr(contents, heading):
                body = card_of(ruleset, entry) if kind.single else bundle_of(ruleset, entry)
                entries.append(await shelf.put(body, replace=replace))
    return entries
