"""Who comes into a fight when a player joins."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.transaction import Transaction
from bot.services.library.appearances import as_combatant, fights_of, player_characters, set_base
from bot.services.library.entries import Kind, LibraryEntry, LibrarySection, card_of
from bot.services.library.libraries import Library
from rules.core.access.rights import Caller, is_gm, require_entry
from rules.core.access.secrecy import may_name, name_taken
from rules.core.campaign.changes import change_sentences
from rules.core.campaign.character import Character
from rules.core.commands import Join
from rules.core.commands.base import require_phase
from rules.core.files.setups import AnyRecruit
from rules.core.forms.names import find, fold
from rules.core.model.combatant import AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import one_line
from rules.refusal import Refusal

Candidate = LibraryEntry | AnyRecruit
"""One of the player's own characters, or a sample's ready-made hero."""


class NotObvious(Exception):
    """The player must be asked who joins. Raising it leaves the transaction unsaved."""


@dataclass(frozen=True)
class Joined:
    name: str
    made: LibraryEntry | None
    """The library entry, if the character was made just now."""
    before_start: bool


def owned_by(fight: AnyEncounter, player: int) -> list[AnyCombatant]:
    return [who for who in fight.roster if who.owner == player]


def free_heroes(fight: AnyEncounter, mine: Sequence[LibraryEntry]) -> list[AnyRecruit]:
    """Those that a sample fight has yet to hand out, less any that the player has made theirs."""
    own = {fold(saved.name) for saved in mine}
    return [
        hero
        for hero in (fight.ruleset.sample.heroes if fight.sample else ())
        if not (name_taken(fight, hero.name, by_gm=True) or fold(hero.name) in own)
    ]


def candidates(fight: AnyEncounter, mine: Sequence[LibraryEntry]) -> list[Candidate]:
    """The player's own characters who are not in yet, then the sample's heroes."""
    return [*(saved for saved in mine if not as_combatant(fight, saved)), *free_heroes(fight, mine)]


async def characters_for(
    library: Library, loaded: LoadedFight, caller: Caller, player: int
) -> list[LibraryEntry]:
    """The player's characters for this fight, if the caller may bring them in."""
    require_phase(loaded.fight, *Join.phases)
    require_entry(loaded.fight, caller, player)
    return await library.entries(Kind.CHARACTER, ruleset=loaded.ruleset, owner=player)


def benched(fight: AnyEncounter, player: int, typed: str | None) -> AnyCombatant | None:
    """The player's character who is sitting out, for whom to join is to come back."""
    for who in owned_by(fight, player):
        if who.presence is Presence.BENCHED and (typed is None or fold(typed) == fold(who.name)):
            return who
    return None


def choose_character(
    fight: AnyEncounter, player: int, mine: Sequence[LibraryEntry], typed: str | None
) -> Candidate | None:
    """None is a new character."""
    if typed is not None:
        return _named(fight, mine, typed)
    # A second try is more likely a slip than a wish for a second character.
    if owned_by(fight, player) or len(mine) > 1:
        raise NotObvious
    if not mine:
        return next(iter(free_heroes(fight, mine)), None)
    if name_taken(fight, mine[0].name, by_gm=False):
        raise NotObvious
    return mine[0]


def _named(fight: AnyEncounter, mine: Sequence[LibraryEntry], typed: str) -> Candidate:
    # Those already in are searched too, or "Dan" would bring Daniel once Dan had joined.
    everyone: list[Candidate] = [*mine, *free_heroes(fight, mine)]
    try:
        return find(typed, everyone, lambda one: one.name, f"{fight.ruleset.title} character")
    except Refusal as refusal:
        raise Refusal(f"{refusal} /character create makes a new one.") from None


async def bring_in(
    transaction: Transaction,
    caller: Caller,
    player: int,
    chosen: Candidate | None,
    side: str,
    *,
    new_name: str,
) -> Joined:
    """With none chosen, a character is made, and named after `new_name`."""
    loaded, connection = transaction.loaded, transaction.connection
    section = LibrarySection(connection, loaded.guild_id, player, loaded.ruleset)
    if chosen is None:
        saved = await _new_character(section, loaded.fight, caller, new_name)
    elif isinstance(chosen, LibraryEntry):
        saved = await section.afresh(chosen)
    else:
        saved = await section.borrow(chosen)
    recruit = saved.card.recruit
    square = _sample_square(loaded.fight, chosen)
    placed = recruit.model_copy(update={"side": one_line(side) or recruit.side, "square": square})
    join = Join(
        by=caller,
        recruit=placed,
        player=player,
        orders=saved.card.orders,
        character=saved.id,
        changes=await _changes_since_last_here(transaction, saved),
    )
    transaction.apply(join)
    await set_base(connection, loaded, owned_by(transaction.loaded.fight, player)[-1], recruit)
    return Joined(saved.name, None if chosen else saved, loaded.fight.phase is Phase.SETUP)


def _sample_square(fight: AnyEncounter, chosen: Candidate | None) -> str | None:
    """A ready-made hero starts where the sample puts it, also once a player has kept it."""
    heroes = fight.ruleset.sample.heroes if fight.sample and chosen else ()
    return next((hero.square for hero in heroes if chosen and hero.name == chosen.name), None)


async def _new_character(
    section: LibrarySection, fight: AnyEncounter, caller: Caller, name: str
) -> LibraryEntry:
    """A default sheet in the player's library, under the first such name that is free."""
    here = [who.name for who in fight.roster if may_name(who)]
    free = await section.free_name(one_line(name) or "Hero", here)
    recruit = fight.ruleset.recruit_type(name=free, sheet=fight.ruleset.default_sheet(npc=False))
    maker = None if caller.user == section.owner else caller.user
    return await section.add(card_of(fight.ruleset, recruit, maker))


async def _changes_since_last_here(transaction: Transaction, saved: LibraryEntry) -> list[str]:
    """Against the end of its latest fight under this fight's GM. Empty if there was none."""
    gm, ruleset = Caller(user=transaction.loaded.fight.gm), saved.ruleset
    for stored in await fights_of(transaction.connection, saved, ended=True):
        fight = ruleset.load(stored.snapshot)
        was = next((who for who in player_characters(fight) if who.character == saved.id), None)
        if was and is_gm(fight, gm):
            then, now = (
                Character.of(ruleset, was).lasting(),
                Character.of(ruleset, saved.card.recruit),
            )
            renamed = [] if was.name == saved.name else [f"Was called {was.name}."]
            healed = ["Has healed."] if now.health > then.with_sheet(now.sheet).health else []
            return renamed + healed + change_sentences(then, now) or ["Nothing has changed."]
    return []
