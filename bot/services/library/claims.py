"""Imported characters whose player was not found. They wait with the GM until one is claimed."""

from collections.abc import Sequence

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.transaction import Transaction
from bot.services.library.entries import Kind, LibraryEntry, LibrarySection
from bot.services.library.joining import bring_in
from bot.services.library.libraries import Library
from bot.services.posting.posts import ButtonSpec, Post
from rules.core.access.rights import Caller, Right, is_gm, require
from rules.core.forms.names import matching
from rules.core.model.text import mention, named
from rules.refusal import Refusal


async def unclaimed_in(library: Library, loaded: LoadedFight) -> list[LibraryEntry]:
    """Those that this fight's GMs have imported for its game."""
    fight = loaded.fight
    return [
        saved
        for gm in (fight.gm, *fight.co_gms)
        for saved in await library.entries(Kind.UNCLAIMED, ruleset=loaded.ruleset, owner=gm)
    ]


def named_among(
    typed: str, waiting: Sequence[LibraryEntry], mine: Sequence[LibraryEntry]
) -> LibraryEntry | None:
    """The unclaimed character that was named, unless one of the player's own fits as well."""
    found = matching(typed, [*mine, *waiting], lambda saved: saved.name)
    return found[0] if len(found) == 1 and found[0].kind is Kind.UNCLAIMED else None


async def claim(
    transaction: Transaction, caller: Caller, player: int, waiting: LibraryEntry, side: str
) -> bool:
    """Asks the GM who imported it. Returns True if a GM's own word has settled it at once."""
    if is_gm(transaction.loaded.fight, caller):
        await _give(transaction, caller, player, waiting, side)
        return True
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
        raise Refusal("That character has been given to a player already, or deleted.")
    if yes:
        await _give(transaction, caller, player, waiting, "")
        return
    notice = f"{mention(player)}, the GM is keeping {named(waiting.name)} for someone else."
    join = ButtonSpec(label="Join", action="join")
    transaction.post(Post(notice=notice, pings=[player], buttons=[join]))


async def _give(
    transaction: Transaction, caller: Caller, player: int, waiting: LibraryEntry, side: str
) -> None:
    waiting = await _section(transaction, waiting.owner).afresh(waiting)
    maker = None if player == waiting.owner else waiting.owner
    card = waiting.card.model_copy(update={"maker": maker, "meant_for": ""})
    await _section(transaction, waiting.owner).remove(waiting)
    theirs = _section(transaction, player, Kind.CHARACTER)
    saved = await theirs.add(card, f"{mention(player)} must rename theirs first.")
    await bring_in(transaction, caller, player, saved, side, new_name="")


def _section(transaction: Transaction, owner: int, kind: Kind = Kind.UNCLAIMED) -> LibrarySection:
    loaded = transaction.loaded
    return LibrarySection(transaction.connection, loaded.guild_id, owner, loaded.ruleset, kind)
