"""Whose standing orders a person means, in a fight or in their library, and keeping them."""

from collections.abc import Sequence
from contextlib import suppress

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.entries import Kind, LibraryEntry
from bot.services.library.libraries import Library
from rules.core.access.rights import Caller, is_gm, own_combatant, speaks_for
from rules.core.automation.ownership import own_automation
from rules.core.commands.automation import standing_orders
from rules.core.forms.names import matching, unknown
from rules.core.forms.selection import find_group, groups
from rules.core.forms.settings import Setting, find_setting, settings_of
from rules.core.model.combatant import AnyCombatant
from rules.core.model.text import listed
from rules.refusal import Refusal


async def order_takers(library: Library, loaded: LoadedFight | None) -> list[tuple[str, str]]:
    """All whom the user can give orders to: what to show, and what to type."""
    here = _in_play(loaded, library.user)
    return list(here.items()) + [
        (f"{saved.name} · {saved.ruleset.title}", _key(saved))
        for saved in await library.entries(Kind.CHARACTER)
        if saved.name not in here
    ]


async def saved_character_meant(
    library: Library, loaded: LoadedFight | None, typed: str | None
) -> LibraryEntry | None:
    """None if it is for `loaded` to say who is meant, as those in the fight come first."""
    mine, here = await library.entries(Kind.CHARACTER), _in_play(loaded, library.user)
    saved = [entry for entry in mine if typed == _key(entry)]
    in_fight = here if typed is None else matching(typed, here, str)
    if not (saved or in_fight):
        saved = matching(typed, mine, lambda entry: entry.name) if typed else mine
    if len(saved) > 1:
        names = listed((f"{entry.name} ({entry.ruleset.title})" for entry in saved[:8]), "or")
        raise Refusal(f"Pick one from the “character” option's list: {names}.")
    if saved:
        return saved[0]
    if loaded:
        return None
    if typed and mine:
        raise unknown(typed, [entry.name for entry in mine], "character of yours")
    raise Refusal("You have no character here. /character create makes one.")


def group_meant(loaded: LoadedFight, caller: Caller, typed: str | None) -> list[AnyCombatant]:
    view = loaded.view_for(caller)
    return find_group(view, typed) if typed else [own_combatant(view, caller, None)]


def own_group(loaded: LoadedFight, caller: Caller, keys: str) -> list[AnyCombatant]:
    """Those named, if the caller may read and set the orders of them all."""
    group = group_meant(loaded, caller, keys)
    for who in group:
        own_automation(loaded.fight, loaded.bookkeeping.automations, caller, who)
    return group


def order_settings(loaded: LoadedFight, who: AnyCombatant) -> list[Setting]:
    return settings_of(standing_orders(loaded.fight, loaded.bookkeeping.automations, who))


def changed_orders(before: LoadedFight, after: LoadedFight, who: AnyCombatant) -> list[Setting]:
    pairs = zip(order_settings(before, who), order_settings(after, who), strict=True)
    return [new for old, new in pairs if old.current != new.current]


async def keep_orders(library: Library, loaded: LoadedFight, group: Sequence[AnyCombatant]) -> None:
    """Only the owner's orders outlast the fight, not a stand-in's."""
    for who in group:
        # With no room in the library for a ready-made hero, its orders last only this fight.
        with suppress(Refusal):
            if who.owner == library.user and (saved := await library.adopted(who.character)):
                async with library.editing(saved) as card:
                    card.orders = loaded.bookkeeping.automations.by_combatant[who.id].orders


async def saved_character(library: Library, entry_id: int) -> LibraryEntry:
    for saved in await library.entries(Kind.CHARACTER):
        if saved.id == entry_id:
            return saved
    raise Refusal("That character has been deleted.")


def saved_order_settings(saved: LibraryEntry) -> list[Setting]:
    return settings_of(saved.card.orders or saved.ruleset.orders())


async def set_saved_order(library: Library, saved: LibraryEntry, name: str, value: str) -> None:
    async with library.editing(saved) as card:
        card.orders = card.orders or saved.ruleset.orders()
        find_setting(name, settings_of(card.orders)).set(value)


def _in_play(loaded: LoadedFight | None, user: int) -> dict[str, str]:
    """What the user can give orders to in this fight: what to type, by its name."""
    if loaded is None:
        return {}
    caller, fight = loaded.caller(user), loaded.fight
    own = [who for who in fight.roster if speaks_for(fight, caller, who.controller)]
    crowds = groups(fight).items() if is_gm(fight, caller) else ()
    return {who.name: who.key for who in own} | {
        name: name for name, crowd in crowds if len(crowd) > 1 and all(who in own for who in crowd)
    }


def _key(saved: LibraryEntry) -> str:
    return f"saved:{saved.id}"
