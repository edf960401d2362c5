"""Changing a character or a template, and passing the change to the fights that it is in."""

from collections.abc import Awaitable, Callable

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.referee import Referee
from bot.services.library.entries import AnyCard, Kind, LibraryEntry
from bot.services.library.joining import as_combatant
from bot.services.library.libraries import Library
from rules.core.commands import Command, EditOwnSheet
from rules.core.commands.roster import SetPortrait
from rules.core.files.coercion import validated
from rules.core.files.setups import AnyRecruit
from rules.core.forms.settings import Setting, find_setting, settings_of
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import Phase
from rules.core.model.text import named, one_line
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


def card_settings(ruleset: AnyRuleset, card: AnyCard) -> list[Setting]:
    def writer(field: str) -> Callable[[str], None]:
        def write(typed: str) -> None:
            card.recruit = validated(
                ruleset.recruit_type, {**dict(card.recruit), field: one_line(typed)}
            )

        return write

    advice = "An https link to an image, or none."
    return [
        *settings_of(card.recruit.sheet, ruleset.gear),
        Setting(("name",), card.name, writer("name")),
        Setting(("portrait",), card.recruit.portrait or "none", writer("portrait"), advice),
    ]


async def change_card(
    library: Library,
    referee: Referee,
    saved: LibraryEntry,
    setting: str,
    value: str,
    require_may_post: Callable[[int], Awaitable[None]],
) -> list[str]:
    """Returns a sentence for each fight that the change did not reach."""
    appearances = await _appearances(referee, saved)
    for loaded, _ in appearances if setting == "name" else ():
        if loaded.fight.phase is not Phase.SETUP:
            raise Refusal(
                f"{named(saved.name)} is fighting in {named(loaded.fight.title)}, "
                "and can be renamed once that is over."
            )
    async with library.editing(saved) as card:
        find_setting(setting, card_settings(saved.ruleset, card)).set(value)
        card.maker = None if library.user == saved.owner else card.maker
    notes = []
    for loaded, who in appearances:
        try:
            await require_may_post(loaded.channel_id)
            # One interaction may reach several fights, and its id can be journalled only once.
            edit = _edit(library.user, loaded, who, card.recruit, setting)
            await referee.run(loaded.ruleset, loaded.id, edit)
        except Refusal as refusal:
            notes.append(f"Unchanged in {named(loaded.fight.title)}. {refusal}")
    return notes


def _edit(
    user: int, loaded: LoadedFight, who: AnyCombatant, recruit: AnyRecruit, setting: str
) -> Command:
    caller = loaded.caller(user)
    if setting == "portrait":
        return SetPortrait(by=caller, combatant=who.id, portrait=recruit.portrait)
    if loaded.fight.phase is not Phase.SETUP:
        raise Refusal("That fight has begun, so only its GM changes the sheet there, with /gm set.")
    sheet = who.sheet if setting == "name" else recruit.sheet
    return EditOwnSheet(by=caller, combatant=who.id, sheet=sheet, name=recruit.name)


async def _appearances(
    referee: Referee, saved: LibraryEntry
) -> list[tuple[LoadedFight, AnyCombatant]]:
    if saved.kind is not Kind.CHARACTER:
        return []
    loaded_fights = [
        LoadedFight.load(stored, saved.ruleset)
        for stored in await referee.open_on(saved.guild_id)
        # Looking for the owner's id in the text spares parsing other people's fights.
        if stored.ruleset == saved.ruleset.id and str(saved.owner) in stored.snapshot
    ]
    return [(loaded, who) for loaded in loaded_fights if (who := as_combatant(loaded.fight, saved))]
