"""Finding, making and exchanging library entries, for /character and /prep alike."""

import asyncio
from collections.abc import Iterable, Sequence

import discord
from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.visit import Visit
from bot.services import library
from bot.services.files import contents_of, shelve
from bot.services.library import Body, Kind, Saved, Shelf
from bot.services.referee import NoFight
from bot.ui.library import labelled, listing
from bot.ui.message import Message, Upload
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
    visit: Visit, *kinds: Kind, ruleset: AnyRuleset | None = None, owner: int | None = None
) -> list[Saved]:
    games = {ruleset.id: ruleset} if ruleset else visit.bot.rulesets
    return await library.entries_of(visit.bot.db, visit.guild_id, owner or visit.user, games, kinds)


async def some_entries(
    visit: Visit, *kinds: Kind, ruleset: AnyRuleset | None = None
) -> list[Saved]:
    entries = await own_entries(visit, *kinds, ruleset=ruleset)
    if not entries:
        what = listed((f"{kind}s" for kind in kinds), "or")
        scope = f"for {ruleset.title}" if ruleset else "on this server"
        raise Refusal(f"You have no saved {what} {scope}. {_HOW_TO_MAKE[kinds[0]]} makes one.")
    return entries


async def own_entry(
    visit: Visit, typed: str | None, *kinds: Kind, ruleset: AnyRuleset | None = None
) -> Saved:
    what = kinds[0].value if len(kinds) == 1 else "saved entry"
    return pick(await some_entries(visit, *kinds, ruleset=ruleset), typed, what)


def pick(entries: Sequence[Saved], typed: str | None, what: str) -> Saved:
    """The one that was named, or else the only one."""
    by_label = labelled(entries)
    if typed is not None:
        return by_label[find(typed, by_label, str, what)]
    if len(entries) > 1:
        raise Refusal(f"Say which: {listed(list(by_label)[:8], 'or')}.")
    return entries[0]


async def tapped_entry(visit: Visit, entry_id: str, *, or_maker: bool = False) -> Saved:
    bot = visit.bot
    saved = await library.numbered(bot.db, visit.guild_id, int(entry_id), bot.rulesets)
    made_it = or_maker and saved.kind.single and saved.card.maker == visit.user
    if saved.owner != visit.user and not made_it:
        raise Refusal("Only its owner can do that. In a fight, the GM has /gm set.")
    return saved


def suggestions(entries: Sequence[Saved]) -> suggest.Suggestions:
    return [(name, name) for name in labelled(entries)]


async def templates_for(visit: Visit, ruleset: AnyRuleset) -> dict[str, AnyRecruit]:
    """The visitor's own, then the game's. One of theirs stands in for its namesake."""
    own = await own_entries(visit, Kind.TEMPLATE, ruleset=ruleset)
    taken = {fold(saved.name) for saved in own}
    return {saved.name: saved.card.recruit for saved in own} | {
        name: ruleset.recruit_type(name=name, sheet=sheet)
        for name, sheet in ruleset.templates.items()
        if fold(name) not in taken
    }


async def game_meant(visit: Visit, typed: str | None) -> AnyRuleset:
    """The game that was named, or else that of this channel's fight."""
    if typed is not None:
        return visit.bot.rulesets.find(typed)
    try:
        return (await visit.sitting()).ruleset
    except NoFight:
        games = listed((ruleset.title for ruleset in visit.bot.rulesets), "or")
        raise Refusal(f"Say which game, with the “ruleset” option: {games}.") from None


async def keep(
    visit: Visit,
    ruleset: AnyRuleset,
    kind: Kind,
    body: Body,
    *,
    owner: int | None = None,
    replace: bool | None = None,
) -> Saved:
    """`replace` is None for a command that has no such option."""
    async with visit.bot.db.write() as connection:
        shelf = Shelf(connection, visit.guild_id, owner or visit.user, ruleset, kind)
        return await (shelf.add(body) if replace is None else shelf.put(body, replace=replace))


async def export(visit: Visit, entries: Iterable[Saved], stem: str) -> None:
    """One file for each game."""
    games: dict[AnyRuleset, list[Saved]] = {}
    for saved in entries:
        games.setdefault(saved.ruleset, []).append(saved)
    messages = []
    for ruleset, of_game in games.items():
        data = await asyncio.to_thread(write_file, ruleset, contents_of(ruleset, of_game))
        advice = f"Edit it in any text editor. `/{stem} import` reads it, on any server."
        messages.append(Message(advice, uploads=[Upload(f"{ruleset.id}-{stem}.yaml", data)]))
    await visit.reply(*messages)


async def import_file(visit: Visit, file: discord.Attachment, *, replace: bool) -> None:
    bot = visit.bot
    try:
        require_size(file.size)
        data = await file.read()
        ruleset, contents = await asyncio.to_thread(
            read_file, data, file.filename, bot.rulesets.find
        )
        saved = await shelve(bot.db, visit.guild_id, visit.user, ruleset, contents, replace=replace)
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Upload it again.") from None
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported.\n{refusal}") from None
    await visit.reply(*listing("Imported", saved, counted=False))
