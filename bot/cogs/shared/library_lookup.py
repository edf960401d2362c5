"""Finding, making and exchanging library entries, for /character and /prep alike."""

import asyncio
from collections.abc import Iterable, Sequence

import discord
from discord import app_commands

from bot.framework import autocomplete
from bot.framework.request import Request
from bot.services.fights.referee import NoFight
from bot.services.library.entries import (
    Body,
    Kind,
    LibraryEntry,
    LibrarySection,
    entries_of,
    numbered,
)
from bot.services.library.files import contents_of, save_contents
from bot.ui.message import Message, Upload
from bot.ui.private.library import labelled, listing
from rules.core.files.export import read_file, write_file
from rules.core.files.parsing import require_size
from rules.core.files.setups import AnyRecruit
from rules.core.forms.names import find, fold
from rules.core.model.base import NAME_LENGTH
from rules.core.model.text import listed
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal

Name = app_commands.Range[str, 1, NAME_LENGTH]

_HOW_TO_MAKE = {
    Kind.CHARACTER: "/character create",
    Kind.TEMPLATE: "/prep create",
    Kind.GROUP: "/prep save-npcs",
    Kind.ENCOUNTER: "/prep save-encounter",
}


async def own_entries(
    request: Request, *kinds: Kind, ruleset: AnyRuleset | None = None, owner: int | None = None
) -> list[LibraryEntry]:
    games = {ruleset.id: ruleset} if ruleset else request.bot.rulesets
    return await entries_of(request.bot.db, request.guild_id, owner or request.user, games, kinds)


async def some_entries(
    request: Request, *kinds: Kind, ruleset: AnyRuleset | None = None
) -> list[LibraryEntry]:
    entries = await own_entries(request, *kinds, ruleset=ruleset)
    if not entries:
        what = listed((f"{kind}s" for kind in kinds), "or")
        scope = f"for {ruleset.title}" if ruleset else "on this server"
        raise Refusal(f"You have no saved {what} {scope}. {_HOW_TO_MAKE[kinds[0]]} makes one.")
    return entries


async def own_entry(
    request: Request, typed: str | None, *kinds: Kind, ruleset: AnyRuleset | None = None
) -> LibraryEntry:
    what = kinds[0].value if len(kinds) == 1 else "saved entry"
    return pick(await some_entries(request, *kinds, ruleset=ruleset), typed, what)


def pick(entries: Sequence[LibraryEntry], typed: str | None, what: str) -> LibraryEntry:
    """The one that was named, or else the only one."""
    by_label = labelled(entries)
    if typed is not None:
        return by_label[find(typed, by_label, str, what)]
    if len(entries) > 1:
        raise Refusal(f"Say which: {listed(list(by_label)[:8], 'or')}.")
    return entries[0]


async def tapped_entry(request: Request, entry_id: str, *, or_maker: bool = False) -> LibraryEntry:
    bot = request.bot
    saved = await numbered(bot.db, request.guild_id, int(entry_id), bot.rulesets)
    made_it = or_maker and saved.kind.single and saved.card.maker == request.user
    if saved.owner != request.user and not made_it:
        raise Refusal("Only its owner can do that. In a fight, the GM has /gm set.")
    return saved


def suggestions(entries: Sequence[LibraryEntry]) -> autocomplete.Suggestions:
    return [(name, name) for name in labelled(entries)]


async def templates_for(request: Request, ruleset: AnyRuleset) -> dict[str, AnyRecruit]:
    """The user's own, then the game's. One of theirs stands in for its namesake."""
    own = await own_entries(request, Kind.TEMPLATE, ruleset=ruleset)
    taken = {fold(saved.name) for saved in own}
    return {saved.name: saved.card.recruit for saved in own} | {
        name: ruleset.recruit_type(name=name, sheet=sheet)
        for name, sheet in ruleset.templates.items()
        if fold(name) not in taken
    }


async def game_meant(request: Request, typed: str | None) -> AnyRuleset:
    """The game that was named, or else that of this channel's fight."""
    if typed is not None:
        return request.bot.rulesets.find(typed)
    try:
        return (await request.load_fight()).ruleset
    except NoFight:
        games = listed((ruleset.title for ruleset in request.bot.rulesets), "or")
        raise Refusal(f"Say which game, with the “ruleset” option: {games}.") from None


async def keep(
    request: Request,
    ruleset: AnyRuleset,
    kind: Kind,
    body: Body,
    *,
    owner: int | None = None,
    replace: bool | None = None,
) -> LibraryEntry:
    """`replace` is None for a command that has no such option."""
    async with request.bot.db.write() as connection:
        section = LibrarySection(connection, request.guild_id, owner or request.user, ruleset, kind)
        return await (section.add(body) if replace is None else section.put(body, replace=replace))


async def export(request: Request, entries: Iterable[LibraryEntry], stem: str) -> None:
    """One file for each game."""
    games: dict[AnyRuleset, list[LibraryEntry]] = {}
    for saved in entries:
        games.setdefault(saved.ruleset, []).append(saved)
    messages = []
    for ruleset, of_game in games.items():
        data = await asyncio.to_thread(write_file, ruleset, contents_of(ruleset, of_game))
        advice = f"Edit it in any text editor. `/{stem} import` reads it, on any server."
        messages.append(Message(advice, uploads=[Upload(f"{ruleset.id}-{stem}.yaml", data)]))
    await request.reply(*messages)


async def import_file(request: Request, file: discord.Attachment, *, replace: bool) -> None:
    bot = request.bot
    try:
        require_size(file.size)
        data = await file.read()
        ruleset, contents = await asyncio.to_thread(
            read_file, data, file.filename, bot.rulesets.find
        )
        saved = await save_contents(
            bot.db, request.guild_id, request.user, ruleset, contents, replace=replace
        )
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Upload it again.") from None
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported.\n{refusal}") from None
    await request.reply(*listing("Imported", saved, counted=False))
