"""Between a library and the contents of a file."""

from collections.abc import Iterable
from typing import Final

from bot.services.library.entries import Kind, LibraryEntry, LibrarySection, card_of, saved_setup_of
from bot.storage.database import Database
from rules.core.files.export import AnyContents, contents_type
from rules.core.ruleset import AnyRuleset

_HEADINGS: Final = {
    Kind.CHARACTER: "characters",
    Kind.TEMPLATE: "npcs",
    Kind.GROUP: "groups",
    Kind.ENCOUNTER: "encounters",
}


def contents_of(ruleset: AnyRuleset, entries: Iterable[LibraryEntry]) -> AnyContents:
    contents = contents_type(ruleset)()
    for saved in entries:
        body = saved.card.recruit if saved.kind.single else saved.setup
        getattr(contents, _HEADINGS[saved.kind]).append(body)
    return contents


async def save_contents(
    db: Database,
    guild_id: int,
    owner: int,
    ruleset: AnyRuleset,
    contents: AnyContents,
    *,
    replace: bool,
) -> list[LibraryEntry]:
    """All of it, or nothing."""
    entries = []
    async with db.write() as connection:
        for kind, heading in _HEADINGS.items():
            section = LibrarySection(connection, guild_id, owner, ruleset, kind)
            for entry in getattr(contents, heading):
                body = card_of(ruleset, entry) if kind.single else saved_setup_of(ruleset, entry)
                entries.append(await section.put(body, replace=replace))
    return entries
