"""The options that /character, /prep and /npc have in common."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import app_commands

from bot.framework import autocomplete
from bot.framework.request import Interaction, Request
from bot.services.fights.referee import NoFight
from bot.services.library.entries import Kind, LibraryEntry, Shareable, labelled
from bot.services.library.libraries import Library
from bot.services.library.sharing import WithSharedPrep
from rules.core.access.rights import may_see_shared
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


async def usable_prep(request: Request) -> Library:
    """The user's library, and for a GM what the others share. Never change an entry through it."""
    gm_role = (await request.bot.servers.settings(request.guild_id)).gm_role

    def may_see(prep: Shareable) -> bool:
        return may_see_shared(request.member, request.roles, gm_role, by_all=prep.with_everyone)

    return WithSharedPrep(request.library, may_see)


def saved_names(*kinds: Kind, shared: bool = False) -> Callable[[Interaction, str], Any]:
    """Autocomplete from the user's own entries, and with `shared` from other GMs' too."""

    async def source(request: Request) -> autocomplete.Suggestions:
        library = await usable_prep(request) if shared else request.library
        return suggestions(await library.entries(*kinds))

    return autocomplete.suggester(source)
