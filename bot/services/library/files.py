"""Between a library and the contents of a file."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Final

from bot.services.library.entries import Kind, LibraryEntry, card_of, saved_setup_of
from bot.services.library.libraries import Library
from rules.core.files.export import AnyContents, contents_type, read_file, write_file
from rules.core.ruleset import AnyRuleset

_HEADINGS: Final = {
    Kind.CHARACTER: "characters",
    Kind.TEMPLATE: "npcs",
    Kind.GROUP: "groups",
    Kind.ENCOUNTER: "encounters",
}


async def export_files(entries: Iterable[LibraryEntry]) -> dict[AnyRuleset, bytes]:
    """One file for each game."""
    games: dict[AnyRuleset, list[LibraryEntry]] = {}
    for saved in entries:
        games.setdefault(saved.ruleset, []).append(saved)
    return {
        ruleset: await asyncio.to_thread(write_file, ruleset, _contents(ruleset, of_game))
        for ruleset, of_game in games.items()
    }


async def import_file(
    library: Library,
    data: bytes,
    filename: str,
    find_game: Callable[[str], AnyRuleset],
    *,
    replace: bool,
) -> list[LibraryEntry]:
    """All of it, or nothing."""
    ruleset, contents = await asyncio.to_thread(read_file, data, filename, find_game)
    bodies = (
        (kind, card_of(ruleset, entry) if kind.single else saved_setup_of(ruleset, entry))
        for kind, heading in _HEADINGS.items()
        for entry in getattr(contents, heading)
    )
    return await library.put(ruleset, bodies, replace=replace)


def _contents(ruleset: AnyRuleset, entries: Iterable[LibraryEntry]) -> AnyContents:
    contents = contents_type(ruleset)()
    for saved in entries:
        body = saved.card.recruit if saved.kind.single else saved.setup
        getattr(contents, _HEADINGS[saved.kind]).append(body)
    return contents
