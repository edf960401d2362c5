"""Changing a character or a template, and passing the change to the fights that it is in."""

from collections.abc import Callable

from bot.cogs.support.visit import Visit
from bot.services import library
from bot.services.joining import as_combatant
from bot.services.library import AnyCard, Kind, Saved
from bot.services.sitting import Sitting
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


async def change_card(visit: Visit, saved: Saved, setting: str, value: str) -> str:
    """Returns markdown that says which fights the change did not reach."""
    appearances = await _appearances(visit, saved)
    for sitting, _ in appearances if setting == "name" else ():
        if sitting.fight.phase is not Phase.SETUP:
            raise Refusal(
                f"{named(saved.name)} is fighting in {named(sitting.fight.title)}, "
                "and can be renamed once that is over."
            )
    async with library.editing(visit.bot.db, saved) as card:
        find_setting(setting, card_settings(saved.ruleset, card)).set(value)
        card.maker = None if visit.user == saved.owner else card.maker
    notes = []
    for sitting, who in appearances:
        try:
            # One interaction may reach several fights, and its id can be journalled only once.
            edit = _edit(visit, sitting, who, card.recruit, setting)
            await visit.bot.referee.run(sitting.ruleset, sitting.id, edit)
        except Refusal as refusal:
            notes.append(small(markdown(f"Unchanged in {named(sitting.fight.title)}. {refusal}")))
    return "\n".join(notes[:3])


def _edit(
    visit: Visit, sitting: Sitting, who: AnyCombatant, recruit: AnyRecruit, setting: str
) -> Command:
    caller = visit.caller(sitting)
    if setting == "portrait":
        return SetPortrait(by=caller, combatant=who.id, portrait=recruit.portrait)
    if sitting.fight.phase is not Phase.SETUP:
        raise Refusal("That fight has begun, so only its GM changes the sheet there, with /gm set.")
    sheet = who.sheet if setting == "name" else recruit.sheet
    return EditOwnSheet(by=caller, combatant=who.id, sheet=sheet, name=recruit.name)


async def _appearances(visit: Visit, saved: Saved) -> list[tuple[Sitting, AnyCombatant]]:
    if saved.kind is not Kind.CHARACTER:
        return []
    sittings = [
        Sitting.load(row, saved.ruleset)
        for row in await visit.bot.referee.open_on(visit.guild_id)
        # Looking for the owner's id in the text spares parsing other people's fights.
        if row.ruleset == saved.ruleset.id and str(saved.owner) in row.snapshot
    ]
    return [(sitting, who) for sitting in sittings if (who := as_combatant(sitting.fight, saved))]


async def rest(visit: Visit, saved: Saved, *, fully: bool) -> None:
    ruleset = saved.ruleset
    async with library.editing(visit.bot.db, saved) as card:
        sheet, status = card.recruit.sheet, card.recruit.status
        if status is None:
            raise Refusal(f"{named(saved.name)} carries no injuries.")
        card.recruit.status = (
            None if fully else unless_fresh(ruleset, sheet, ruleset.rested(sheet, status))
        )
