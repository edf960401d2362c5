"""Who comes into a fight when a player joins, and what they take away from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.transaction import Transaction
from bot.services.library.entries import AnyCard, Kind, LibraryEntry, LibrarySection, card_of
from bot.services.library.libraries import Library
from rules.core.access.rights import Caller, Right, require, require_entry
from rules.core.access.secrecy import name_taken
from rules.core.commands import Join
from rules.core.commands.base import require_phase
from rules.core.commands.roster import CarryOver
from rules.core.files.prep import unless_fresh
from rules.core.files.setups import AnyRecruit
from rules.core.forms.names import find, fold
from rules.core.model.combatant import AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import one_line
from rules.refusal import Refusal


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


def as_combatant(fight: AnyEncounter, saved: LibraryEntry) -> AnyCombatant | None:
    """A character in a fight is known by its owner and its name."""
    own = owned_by(fight, saved.owner)
    return next((who for who in own if fold(who.name) == fold(saved.name)), None)


def free_heroes(fight: AnyEncounter, mine: Sequence[LibraryEntry]) -> list[AnyCard]:
    """Those that a sample fight has yet to hand out, with any orders the player saved for them."""
    orders = {fold(saved.name): saved.card.orders for saved in mine}
    return [
        card_of(fight.ruleset, hero).model_copy(update={"orders": orders.get(fold(hero.name))})
        for hero in (fight.ruleset.sample.heroes if fight.sample else ())
        if not name_taken(fight, hero.name, by_gm=True)
    ]


def candidates(fight: AnyEncounter, mine: Sequence[LibraryEntry]) -> list[AnyCard]:
    """The player's own characters who are not in yet, then the sample's heroes."""
    own = [saved.card for saved in mine if not as_combatant(fight, saved)]
    names = {fold(saved.name) for saved in mine}
    return own + [hero for hero in free_heroes(fight, mine) if fold(hero.name) not in names]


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
    fight: AnyEncounter,
    player: int,
    mine: Sequence[LibraryEntry],
    typed: str | None,
    *,
    once: bool,
) -> AnyCard | None:
    """None is a new character. `once` is for a button, whose second click is likely a slip."""
    if typed is not None:
        return _named(fight, mine, typed)
    playing = owned_by(fight, player)
    if once and playing:
        raise NotObvious
    if heroes := free_heroes(fight, mine):
        return heroes[0]
    if playing or len(mine) > 1:
        raise NotObvious
    return mine[0].card if mine else None


def _named(fight: AnyEncounter, mine: Sequence[LibraryEntry], typed: str) -> AnyCard:
    # Those already in are searched too, or "Dan" would bring Daniel once Dan had joined.
    inside = [saved.card for saved in mine if as_combatant(fight, saved)]
    cards, what = candidates(fight, mine) + inside, f"{fight.ruleset.title} character"
    try:
        return find(typed, cards, lambda card: card.name, what)
    except Refusal as refusal:
        raise Refusal(f"{refusal} /character create makes a new one.") from None


async def bring_in(
    transaction: Transaction,
    caller: Caller,
    player: int,
    card: AnyCard | None,
    side: str,
    *,
    new_name: str,
) -> Joined:
    """With no card, a character is made, and named after `new_name`."""
    made = None
    if card is None:
        made = await _new_character(transaction, caller, player, new_name)
        card = made.card
    recruit = card.recruit.model_copy(update={"side": one_line(side) or card.recruit.side})
    transaction.apply(Join(by=caller, recruit=recruit, player=player, orders=card.orders))
    return Joined(card.name, made, transaction.loaded.fight.phase is Phase.SETUP)


async def _new_character(
    transaction: Transaction, caller: Caller, player: int, name: str
) -> LibraryEntry:
    """A default sheet in the player's library, under the first such name that is free."""
    fight, section = transaction.loaded.fight, _section(transaction, player)
    stem = one_line(name) or "Hero"
    for free in chain([stem], (f"{stem} {number}" for number in count(2))):
        if not (name_taken(fight, free, by_gm=False) or await section.named(free)):
            break
    recruit = fight.ruleset.recruit_type(name=free, sheet=fight.ruleset.default_sheet(npc=False))
    maker = None if caller.user == player else caller.user
    return await section.add(card_of(fight.ruleset, recruit, maker))


async def _in_library(
    transaction: Transaction, who: AnyCombatant, owner: int
) -> LibraryEntry | None:
    """A player's combatant as a library entry, added if need be. None if there is no room."""
    section = _section(transaction, owner)
    saved = await section.named(who.name)
    if saved or await section.full():
        return saved
    return await section.add(card_of(section.ruleset, recruit_of(transaction.loaded.fight, who)))


def recruit_of(fight: AnyEncounter, who: AnyCombatant) -> AnyRecruit:
    return fight.ruleset.recruit_type(name=who.name, sheet=who.sheet, portrait=who.portrait)


async def carry_over(transaction: Transaction, caller: Caller) -> list[AnyCombatant]:
    """Saves each character's lasting status. Returns those whose library had no room."""
    fight, ruleset = transaction.loaded.fight, transaction.loaded.ruleset
    require(fight, caller, Right.GM)
    if fight.phase is not Phase.ENDED:
        raise Refusal("Injuries carry over once the fight is over. /encounter end ends it.")
    characters = {who.id: who.owner for who in fight.roster if who.owner}
    if not characters:
        raise Refusal("No player's character was in this fight.")
    # An undo raises the epoch, so a fight that is reopened and ended again carries over afresh.
    ending, carried, left_out = f"{transaction.loaded.id}.{fight.epoch}", [], []
    for combatant, owner in characters.items():
        who = fight[combatant]
        saved = await _in_library(transaction, who, owner)
        if saved is None:
            left_out.append(who)
        elif saved.card.carried_from != ending:
            saved.card.recruit.status = unless_fresh(ruleset, who.sheet, ruleset.lasting(who))
            saved.card.carried_from = ending
            await _section(transaction, owner).rewrite(saved, saved.card)
            carried.append(who.id)
    if carried:
        transaction.apply(CarryOver(by=caller, combatants=carried))
    elif not left_out:
        raise Refusal("This fight's injuries have been carried over already.")
    return left_out


def _section(transaction: Transaction, owner: int) -> LibrarySection:
    loaded = transaction.loaded
    return LibrarySection(transaction.connection, loaded.guild_id, owner, loaded.ruleset)
