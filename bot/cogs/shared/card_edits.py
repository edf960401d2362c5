"""Changing a character or a template, and passing the change to the fights that it is in."""

from collections.abc import Callable

from bot.framework.request import Request
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.entries import AnyCard, Kind, LibraryEntry, editing
from bot.services.library.joining import as_combatant
from bot.ui.text import markdown, small
from rules.core.commands import Command, EditOwnSheet
from rules.core.commands.roster import SetPortrait
from rules.core.files.coercion import validated
from rules.core.files.prep import unless_fresh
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


async def change_card(request: Request, saved: LibraryEntry, setting: str, value: str) -> str:
    """Returns markdown that says which fights the change did not reach."""
    appearances = await _appearances(request, saved)
    for loaded, _ in appearances if setting == "name" else ():
        if loaded.fight.phase is not Phase.SETUP:
            raise Refusal(
                f"{named(saved.name)} is fighting in {named(loaded.fight.title)}, "
                "and can be renamed once that is over."
            )
    async with editing(request.bot.db, saved) as card:
        find_setting(setting, card_settings(saved.ruleset, card)).set(value)
        card.maker = None if request.user == saved.owner else card.maker
    notes = []
    for loaded, who in appearances:
        try:
            # One interaction may reach several fights, and its id can be journalled only once.
            edit = _edit(request, loaded, who, card.recruit, setting)
            await request.bot.referee.run(loaded.ruleset, loaded.id, edit)
        except Refusal as refusal:
            notes.append(small(markdown(f"Unchanged in {named(loaded.fight.title)}. {refusal}")))
    return "\n".join(notes[:3])


def _edit(
    request: Request, loaded: LoadedFight, who: AnyCombatant, recruit: AnyRecruit, setting: str
) -> Command:
    caller = request.caller(loaded)
    if setting == "portrait":
        return SetPortrait(by=caller, combatant=who.id, portrait=recruit.portrait)
    if loaded.fight.phase is not Phase.SETUP:
        raise Refusal("That fight has begun, so only its GM changes the sheet there, with /gm set.")
    sheet = who.sheet if setting == "name" else recruit.sheet
    return EditOwnSheet(by=caller, combatant=who.id, sheet=sheet, name=recruit.name)


async def _appearances(
    request: Request, saved: LibraryEntry
) -> list[tuple[LoadedFight, AnyCombatant]]:
    if saved.kind is not Kind.CHARACTER:
        return []
    loaded_fights = [
        LoadedFight.load(row, saved.ruleset)
        for row in await request.bot.referee.open_on(request.guild_id)
        # Looking for the owner's id in the text spares parsing other people's fights.
        if row.ruleset == saved.ruleset.id and str(saved.owner) in row.snapshot
    ]
    return [(loaded, who) for loaded in loaded_fights if (who := as_combatant(loaded.fight, saved))]


async def rest(request: Request, saved: LibraryEntry, *, fully: bool) -> None:
    ruleset = saved.ruleset
    async with editing(request.bot.db, saved) as card:
        sheet, status = card.recruit.sheet, card.recruit.status
        if status is None:
            raise Refusal(f"{named(saved.name)} carries no injuries.")
        card.recruit.status = (
            None if fully else unless_fresh(ruleset, sheet, ruleset.rested(sheet, status))
        )
