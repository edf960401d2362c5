"""Who comes into a fight when a player joins, and what they take away from it."""

from collections.abc import Sequence
from itertools import chain, count

from bot.services.fights.transaction import Transaction
from bot.services.library.entries import AnyCard, LibraryEntry, LibrarySection, card_of
from rules.core.access.rights import Caller, Right, require
from rules.core.access.secrecy import name_taken
from rules.core.commands import Join
from rules.core.commands.roster import CarryOver
from rules.core.files.prep import unless_fresh
from rules.core.files.setups import AnyRecruit
from rules.core.forms.names import fold
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import one_line
from rules.refusal import Refusal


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


def obvious_choice(
    fight: AnyEncounter, player: int, mine: Sequence[LibraryEntry]
) -> AnyCard | None:
    if heroes := free_heroes(fight, mine):
        return heroes[0]
    return mine[0].card if len(mine) == 1 and not owned_by(fight, player) else None


def bring_in(
    transaction: Transaction, caller: Caller, player: int, card: AnyCard, side: str
) -> None:
    recruit = card.recruit.model_copy(update={"side": one_line(side) or card.recruit.side})
    transaction.apply(Join(by=caller, recruit=recruit, player=player, orders=card.orders))


async def new_character(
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
