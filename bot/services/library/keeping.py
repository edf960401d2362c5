"""What each player's character would keep from a fight. `carrying.py` saves it."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.appearances import Appearance, appearance_of, player_characters
from bot.services.library.entries import Kind
from bot.services.posting.posts import ButtonSpec, Post
from rules.core.campaign.changes import change_sentences
from rules.core.campaign.character import Character
from rules.core.model.combatant import AnyCombatant, Presence
from rules.core.model.text import named, pieces
from rules.refusal import Refusal

_NOTICE_LENGTH = 900
"""Escaping may double it, and a message holds 2,000."""


@dataclass(frozen=True)
class Keeping:
    appearance: Appearance
    before: Character
    """As the library has it."""
    after: Character
    taken: Character
    """The fight's copy, as far as `after` takes it in."""
    remark: str = ""

    @classmethod
    def of(cls, appearance: Appearance, *, sheet: bool) -> "Keeping":
        """Without `sheet`, only injuries and what was spent or found."""
        ruleset = appearance.saved.ruleset
        before = Character.of(ruleset, appearance.saved.card.recruit)
        base = Character.of(ruleset, appearance.base).lasting()
        taken = Character.of(ruleset, appearance.who).lasting()
        try:
            if not sheet:
                taken = taken.back_on_sheet_of(base).lasting()
            after = before if taken == base else before.changed(base, taken).tidied().lasting()
        except Refusal as refusal:
            less = (
                cls.of(appearance, sheet=False) if sheet else cls(appearance, before, before, base)
            )
            return replace(less, remark=f"Some changes do not fit, and are left out. {refusal}")
        return cls(appearance, before, after, taken)

    @property
    def anything(self) -> bool:
        """A ready-made hero who stayed to the end is kept even if unchanged."""
        borrowed = self.appearance.saved.kind is Kind.BORROWED
        stayed = self.appearance.who.presence is not Presence.REMOVED
        return self.after != self.before or (borrowed and stayed)

    def line(self) -> str:
        who, saved = self.appearance.who, self.appearance.saved
        also = "" if who.name == saved.name else f" ({saved.name} in the library)"
        sentences = change_sentences(self.before, self.after)
        if saved.kind is Kind.BORROWED:
            sentences.append("Their player keeps this hero for later fights.")
        return " ".join([f"{named(who.name)}{also} ·", *sentences, self.remark]).strip()


def deleted_line(who: AnyCombatant) -> str:
    return f"{named(who.name)} is no longer in their player's library, and keeps nothing."


async def offer_to_keep(connection: AsyncConnection, loaded: LoadedFight) -> list[Post]:
    """The posts that follow a fight's ending; none if nobody has anything to keep."""
    keepings, deleted = [], []
    for who in player_characters(loaded.fight):
        if appearance := await appearance_of(connection, loaded, who):
            keepings.append(Keeping.of(appearance, sheet=True))
        elif who.presence is not Presence.REMOVED:
            deleted.append(deleted_line(who))
    lines = [keeping.line() for keeping in keepings if keeping.anything or keeping.remark]
    if not lines:
        return []
    notice = "\n".join(
        ["What each character would keep, once the GM carries it over:", *lines, *deleted]
    )
    posts = [Post(notice=part) for part in pieces(notice, _NOTICE_LENGTH)]
    posts[-1].buttons = [ButtonSpec(label="Carry it all over (GM)", action="carry")]
    if any(keeping.after.sheet != keeping.before.sheet for keeping in keepings):
        only = ButtonSpec(label="Carry without sheet changes (GM)", action="carry_conditions")
        posts[-1].buttons.append(only)
    return posts
