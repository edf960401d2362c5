"""Autocomplete. It skips a command's checks, so every source here looks only at the user's view."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.cogs.support.visit import Interaction, Visit
from bot.ui.message import MENU_LENGTH
from bot.ui.text import label
from rules.core.access.rights import is_gm, speaks_for
from rules.core.forms.names import loose
from rules.core.forms.selection import groups
from rules.core.forms.settings import Setting, find_setting
from rules.refusal import Refusal

Suggestions = Iterable[tuple[str, str]]
"""What to show, and what it stands for."""


def suggester(
    source: Callable[[Visit], Awaitable[Suggestions]],
) -> Callable[[Interaction, str], Any]:
    """An autocomplete callback that narrows `source` to what has been typed so far."""

    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        visit, wanted = Visit.of(interaction), loose(typed)
        try:
            visit.admit()
            fitting = [pair for pair in await source(visit) if wanted in loose(pair[0])]
        except Refusal:
            return []
        fitting.sort(key=lambda pair: not loose(pair[0]).startswith(wanted))
        choices = [Choice(name=label(text, 100), value=value) for text, value in fitting]
        return [choice for choice in choices if 0 < len(choice.value) <= 100][:MENU_LENGTH]

    return suggest


def entered(visit: Visit, option: str) -> str | None:
    """Another option of the command being typed."""
    value = getattr(visit.interaction.namespace, option)
    return None if value in (None, "") else str(value)


def setting_suggesters(
    settings_of: Callable[[Visit], Awaitable[list[Setting]]],
    name: str = "name",
    value: str = "value",
) -> dict[str, Any]:
    """Autocomplete for the option that names a setting, and for the one that takes its value."""

    async def names(visit: Visit) -> Suggestions:
        settings = await settings_of(visit)
        return [(f"{s.name} · now {s.current}" if s.current else s.name, s.name) for s in settings]

    async def values(visit: Visit) -> Suggestions:
        setting = find_setting(entered(visit, name) or "", await settings_of(visit))
        return [(choice, choice) for choice in setting.choices]

    return {name: suggester(names), value: suggester(values)}


@suggester
async def rulesets(visit: Visit) -> Suggestions:
    return [(ruleset.title, ruleset.id) for ruleset in visit.bot.rulesets]


@suggester
async def combatants(visit: Visit) -> Suggestions:
    sitting = await visit.sitting()
    return [(who.name, who.key) for who in sitting.view_for(visit.caller(sitting)).roster]


@suggester
async def own_combatants(visit: Visit) -> Suggestions:
    sitting = await visit.sitting()
    caller, fight = visit.caller(sitting), sitting.fight
    return [
        (who.name, who.key)
        for who in sitting.view_for(caller).roster
        if is_gm(fight, caller)
        or speaks_for(fight, caller, who.controller)
        or who.owner == caller.user
    ]


@suggester
async def combatants_and_groups(visit: Visit) -> Suggestions:
    fight = (await visit.gm_sitting()).fight
    crowds = {name: members for name, members in groups(fight).items() if len(members) > 1}
    return [(who.name, who.key) for who in fight.roster] + [
        (f"{name} (all {len(members)})", name) for name, members in crowds.items()
    ]
