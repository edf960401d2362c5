"""Imported characters whose player was not found. They wait with the GM until one is claimed."""

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.transaction import Transaction
from bot.services.library.entries import Kind, LibraryEntry, LibrarySection
from bot.services.library.joining import bring_in
from bot.services.library.libraries import Library
from bot.services.posting.posts import ButtonSpec, Post
from rules.core.access.rights import Caller, Right, is_gm, require
from rules.core.model.text import mention, named
from rules.refusal import Refusal

_SETTLED = "That claim has been settled, or its character was deleted."


async def unclaimed_in(library: Library, loaded: LoadedFight) -> list[LibraryEntry]:
    """Those that this fight's GMs have imported for its game."""
    fight = loaded.fight
    return [
        saved
        for gm in (fight.gm, *fight.co_gms)
        for saved in await library.entries(Kind.UNCLAIMED, ruleset=loaded.ruleset, owner=gm)
    ]


async def claim(
    transaction: Transaction, caller: Caller, player: int, waiting: LibraryEntry, side: str
) -> bool:
    """Asks the GM who imported it. Returns True if a GM's own word has settled it at once."""
    section = _section(transaction, waiting.owner)
    waiting = await section.afresh(waiting)
    if waiting.kind is not Kind.UNCLAIMED:
        raise Refusal(f"{named(waiting.name)} has just been given to a player.")
    if is_gm(transaction.loaded.fight, caller):
        await _give(transaction, caller, player, waiting, side)
        return True
    if player in waiting.card.claims:
        raise Refusal(f"You have asked for {named(waiting.name)}, and the GM has yet to answer.")
    waiting.card.claims[player] = side
    await section.rewrite(waiting, waiting.card)
    notice = f"{mention(waiting.owner)}, {mention(player)} asks to play {named(waiting.name)}."
    buttons = [
        ButtonSpec(label=label, action="claim", arguments=[str(waiting.id), str(player), answer])
        for label, answer in (("Approve", "yes"), ("Decline", "no"))
    ]
    transaction.post(Post(notice=notice, pings=[waiting.owner], buttons=buttons))
    return False


async def answer_claim(
    transaction: Transaction,
    caller: Caller,
    waiting: LibraryEntry | None,
    player: int,
    *,
    yes: bool,
) -> None:
    require(transaction.loaded.fight, caller, Right.GM)
    if waiting is None:
        raise Refusal(_SETTLED)
    section = _section(transaction, waiting.owner)
    waiting = await section.afresh(waiting)
    if player not in waiting.card.claims:
        raise Refusal(_SETTLED)
    side = waiting.card.claims.pop(player)
    if yes:
        await _give(transaction, caller, player, waiting, side)
        return
    await section.rewrite(waiting, waiting.card)
    notice = f"{mention(player)}, the GM is keeping {named(waiting.name)} for someone else."
    join = ButtonSpec(label="Join", action="join")
    transaction.post(Post(notice=notice, pings=[player], buttons=[join]))


async def _give(
    transaction: Transaction, caller: Caller, player: int, waiting: LibraryEntry, side: str
) -> None:
    maker = None if player == waiting.owner else waiting.owner
    card = waiting.card.model_copy(update={"maker": maker, "meant_for": "", "claims": {}})
    await _section(transaction, waiting.owner).remove(waiting)
    theirs = _section(transaction, player, Kind.CHARACTER)
    saved = await theirs.add(card, f"{mention(player)} must rename theirs first.")
    await bring_in(transaction, caller, player, saved, side, new_name="")


def _section(transaction: Transaction, owner: int, kind: Kind = Kind.UNCLAIMED) -> LibrarySection:
    loaded = transaction.loaded
    return LibrarySection(transaction.connection, loaded.guild_id, owner, loaded.ruleset, kind)
