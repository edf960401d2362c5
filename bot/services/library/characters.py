"""Finding, making, copying and resting a player's characters."""

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.entries import Kind, LibraryEntry, card_of
from bot.services.library.joining import owned_by
from bot.services.library.libraries import Library
from rules.core.access.rights import made_entry
from rules.core.campaign.character import Character
from rules.core.files.coercion import validated
from rules.core.forms.names import find, fold
from rules.core.model.text import named, one_line
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


async def character_meant(
    library: Library, in_play: LoadedFight | None, typed: str | None
) -> LibraryEntry:
    """The one named; else the user's only one in the fight in play; else their only one.

    A sample hero joins the library the first time that its player looks after it.
    """
    if in_play is None:
        return await library.find(typed, Kind.CHARACTER)
    # After a rename, a name in the fight may be another character's in the library.
    for entry in await library.entries(Kind.CHARACTER, ruleset=in_play.ruleset):
        if typed is not None and fold(entry.name) == fold(typed):
            return entry
    own = owned_by(in_play.fight, library.user)
    here = [who for who in own if typed is None or fold(who.name) == fold(typed)]
    saved = await library.adopted(here[0].character) if len(here) == 1 else None
    return saved or await library.find(typed, Kind.CHARACTER)


async def made_for(library: Library, player: int) -> list[LibraryEntry]:
    """The characters of another player that the user may edit."""
    theirs = await library.entries(Kind.CHARACTER, owner=player)
    made = [saved for saved in theirs if made_entry(library.user, saved.card.maker)]
    if not made:
        raise Refusal(
            "You can edit a player's character only if you made it, and until they edit it "
            "themselves. In a fight, the GM has /gm set."
        )
    return made


async def create_character(
    library: Library, ruleset: AnyRuleset, name: str, like: str | None, owner: int
) -> LibraryEntry:
    """`like` names a sample hero whose sheet it starts with."""
    if like:
        sheet = find(like, ruleset.sample.heroes, lambda hero: hero.name, "ready-made hero").sheet
    else:
        sheet = ruleset.default_sheet(npc=False)
    recruit = validated(ruleset.recruit_type, {"name": one_line(name), "sheet": sheet})
    maker = None if owner == library.user else library.user
    return await library.add(ruleset, Kind.CHARACTER, card_of(ruleset, recruit, maker), owner=owner)


async def copy_character(library: Library, original: LibraryEntry, name: str) -> LibraryEntry:
    ruleset = original.ruleset
    fields = {**dict(original.card.recruit), "name": one_line(name), "status": None}
    copy = card_of(ruleset, validated(ruleset.recruit_type, fields))
    copy.orders = original.card.orders
    return await library.add(ruleset, Kind.CHARACTER, copy)


async def rest(library: Library, saved: LibraryEntry, *, fully: bool) -> LibraryEntry:
    """Returns it as it is afterwards."""
    ruleset = saved.ruleset
    async with library.editing(saved) as card:
        sheet, status = card.recruit.sheet, card.recruit.status
        if status is None:
            raise Refusal(f"{named(saved.name)} carries no injuries.")
        rested = Character(ruleset, sheet, ruleset.rested(sheet, status))
        # Where a rest heals all, what it leaves is no injury but something found.
        still_hurt = rested.health < 1
        card.recruit = rested.written_to(card.recruit)
        if fully and still_hurt:
            card.recruit.status = None
    return await library.numbered(saved.id)
