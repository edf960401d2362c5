"""The export and import commands of /character and /prep."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.cogs.shared.library import saved_names
from bot.framework.cog import Cog, command
from bot.framework.request import Request
from bot.services.library.characters import character_meant
from bot.services.library.entries import PREP, Kind, LibraryEntry
from bot.services.library.files import export_files, import_file
from bot.ui.private.library import export_message, listing, unreached_text
from rules.core.files.parsing import require_size
from rules.refusal import Refusal

_WHICH = "A template, a group or an encounter"
_REPLACE = "Overwrite any that has the same name"


class CharacterFiles(Cog):
    group = "character"

    @command("Get characters as a YAML file", character="Leave it out for all of them")
    @app_commands.autocomplete(character=saved_names(Kind.CHARACTER))
    async def export(self, request: Request, character: str | None = None) -> None:
        if character is None:
            entries = await request.library.at_least_one(Kind.CHARACTER)
        else:
            in_play = await request.fight_in_play()
            entries = [await character_meant(request.library, in_play, character)]
        await send_export(request, entries, "character")

    @command(
        "Add characters from a YAML or JSON file",
        name="import",
        file="As /character export writes it",
        replace="Overwrite any that have the same name",
    )
    async def import_them(
        self, request: Request, file: discord.Attachment, replace: bool = False
    ) -> None:
        await import_attachment(request, file, replace=replace)


class PrepFiles(Cog):
    group = "prep"

    @command("Get your prep as a YAML file", name_=f"{_WHICH}. Leave it out for everything")
    @app_commands.autocomplete(name=saved_names(*PREP))
    async def export(self, request: Request, name: str | None = None) -> None:
        if name is None:
            entries = await request.library.at_least_one(*PREP)
        else:
            entries = [await request.library.find(name, *PREP)]
        await send_export(request, entries, "prep")

    @command(
        "Add NPCs, groups and encounters from a YAML or JSON file",
        name="import",
        file="As /prep export writes it",
        replace=_REPLACE,
    )
    async def import_them(
        self, request: Request, file: discord.Attachment, replace: bool = False
    ) -> None:
        await import_attachment(request, file, replace=replace)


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
    messages = listing("Imported", saved, counted=False)
    messages[0].content = unreached_text(await request.fight_updates.send_all(saved))
    await request.reply(*messages)
