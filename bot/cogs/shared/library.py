"""The options and files that /character, /prep and /npc have in common."""

from collections.abc import Iterable, Sequence

import discord
from discord import app_commands

from bot.framework import autocomplete
from bot.framework.request import Request
from bot.services.fights.referee import NoFight
from bot.services.library.entries import (
    LibraryEntry,
    labelled,
)
from bot.services.library.files import export_files, import_file
from bot.ui.private.library import export_message, listing
from rules.core.files.parsing import require_size
from rules.core.model.base import NAME_LENGTH
from rules.core.model.text import listed
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal

Name = app_commands.Range[str, 1, NAME_LENGTH]


def suggestions(entries: Sequence[LibraryEntry]) -> autocomplete.Suggestions:
    return [(name, name) for name in labelled(entries)]


async def game_meant(request: Request, typed: str | None) -> AnyRuleset:
    """The game that was named, or else that of this channel's fight."""
    if typed is not None:
        return request.bot.rulesets.find(typed)
    try:
        return (await request.load_fight()).ruleset
    except NoFight:
        games = listed((ruleset.title for ruleset in request.bot.rulesets), "or")
        raise Refusal(f"Say which game, with the “ruleset” option: {games}.") from None


async def send_export(request: Request, entries: Iterable[LibraryEntry], command: str) -> None:
    files = await export_files(entries)
    await request.reply(*(export_message(game.id, data, command) for game, data in files.items()))


async def import_attachment(request: Request, file: discord.Attachment, *, replace: bool) -> None:
    library, find_game = request.library, request.bot.rulesets.find
    try:
        require_size(file.size)
        data = await file.read()
        saved = await import_file(library, data, file.filename, find_game, replace=replace)
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Upload it again.") from None
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported.\n{refusal}") from None
    await request.reply(*listing("Imported", saved, counted=False))
