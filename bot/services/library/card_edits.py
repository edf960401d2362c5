"""Changing a character or a template, and passing the change to the fights that it is in."""

from collections.abc import Callable
from typing import Any

from bot.services.library.entries import AnyCard, LibraryEntry
from bot.services.library.fight_updates import FightUpdates
from bot.services.library.libraries import Library
from rules.core.files.coercion import validated
from rules.core.files.setups import NOTES_LENGTH
from rules.core.forms.boxes import checksum
from rules.core.forms.settings import Setting, find_setting, settings_of
from rules.core.forms.sheet_edits import Answers, Edited
from rules.core.model.base import Model
from rules.core.model.text import one_line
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
    library: Library, fights: FightUpdates, saved: LibraryEntry, setting: str, value: str
) -> list[str]:
    """Returns a sentence for each fight that the change did not reach."""
    async with library.editing(saved) as card:
        find_setting(setting, card_settings(saved.ruleset, card)).set(value)
        card.edited_by(library.user)
    return await fights.send(saved)


async def change_sheet(
    library: Library, saved: LibraryEntry, edit: Callable[[Any], Edited]
) -> Edited:
    async with library.editing(saved) as card:
        edited = edit(card.recruit.sheet)
        if edited.sheet != card.recruit.sheet:
            card.recruit.sheet = edited.sheet
            card.edited_by(library.user)
    return edited


class Profile(Model):
    name: str
    portrait: str = ""
    """An https link to an image. Discord's own attachment links expire."""

    @classmethod
    def of(cls, card: AnyCard) -> "Profile":
        return cls(name=card.name, portrait=card.recruit.portrait)


async def change_profile(library: Library, saved: LibraryEntry, answers: Answers) -> None:
    async with library.editing(saved) as card:
        for name in (name for name in Profile.model_fields if answers[name].touched):
            find_setting(name, card_settings(saved.ruleset, card)).set(answers[name].text)
            card.edited_by(library.user)


async def write_notes(library: Library, saved: LibraryEntry, notes: str, seen: str) -> None:
    """`seen` is the checksum of the notes that the box opened with."""
    if len(notes) > NOTES_LENGTH:
        raise Refusal(f"Notes hold {NOTES_LENGTH:,} characters, and those are {len(notes):,}.")
    async with library.editing(saved) as card:
        if checksum(card.recruit.notes) != seen:
            raise Refusal("That box did not show the latest notes. Tap Notes again.")
        card.recruit.notes = notes
        card.edited_by(library.user)
