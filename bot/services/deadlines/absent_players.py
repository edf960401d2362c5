"""Playing on without someone, and leaving them a way back."""

from collections.abc import Sequence

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.transaction import Transaction
from bot.services.posting.posts import ButtonSpec, Post
from rules.core.access.rights import Caller, Right, require
from rules.core.access.secrecy import may_name
from rules.core.commands import Reassign
from rules.core.commands.absence import Bench, SetAutopilot
from rules.core.forms.selection import find_group
from rules.core.model.combatant import AnyCombatant
from rules.core.model.text import listed, mention
from rules.refusal import Refusal


def play_without(
    transaction: Transaction, gm: Caller, characters: Sequence[AnyCombatant], *, bench: bool
) -> None:
    keys = ",".join(who.key for who in characters)
    transaction.apply(Bench(by=gm, who=keys) if bench else SetAutopilot(by=gm, who=keys))
    _offer_back(transaction, characters)


def play_without_missing(transaction: Transaction, gm: Caller, player: int, way: str) -> None:
    """For a player who has missed turn after turn. `way` is "bench" or "autopilot"."""
    loaded = transaction.loaded
    require(loaded.fight, gm, Right.GM)
    own = [who for who in loaded.fight.fighters if who.controller == player]
    if not (own and loaded.bookkeeping.misses.get(player)):
        raise Refusal(
            f"{mention(player)} has posted since, or that is settled already. "
            f"/gm {way} still works."
        )
    del loaded.bookkeeping.misses[player]
    play_without(transaction, gm, own, bench=way == "bench")


def reassign(transaction: Transaction, seen: LoadedFight, command: Reassign) -> None:
    transaction.apply(command)
    moved = find_group(seen.view_for(command.by), command.who)
    _offer_back(transaction, [who for who in moved if who.owner != command.to])


def _offer_back(transaction: Transaction, characters: Sequence[AnyCombatant]) -> None:
    """The ping is what lets an owner find the button, weeks later."""
    for owner in dict.fromkeys(who.owner for who in characters):
        own = [who for who in characters if who.owner == owner and may_name(who)]
        if owner and own:
            notice = f"{mention(owner)} One tap gives you {listed(own)} back, whenever you like."
            buttons = [
                ButtonSpec(label=f"Take back {who.name}", action="reclaim", arguments=[who.key])
                for who in own
            ]
            transaction.post(Post(notice=notice, pings=[owner], buttons=buttons))
