"""Playing on without someone, and leaving them a way back."""

from collections.abc import Sequence

from bot.services.fights.transaction import Transaction
from bot.services.posting.posts import ButtonSpec, Post
from rules.core.access.rights import Caller
from rules.core.commands.absence import Bench, SetAutopilot
from rules.core.model.combatant import AnyCombatant
from rules.core.model.text import listed, mention


def put_aside(
    transaction: Transaction, gm: Caller, characters: Sequence[AnyCombatant], *, bench: bool
) -> None:
    keys = ",".join(who.key for who in characters)
    transaction.apply(Bench(by=gm, who=keys) if bench else SetAutopilot(by=gm, who=keys))
    offer_back(transaction, characters)


def offer_back(transaction: Transaction, characters: Sequence[AnyCombatant]) -> None:
    """The ping is what lets an owner find the button, weeks later."""
    for owner in dict.fromkeys(who.owner for who in characters):
        own = [who for who in characters if who.owner == owner and not who.hidden]
        if owner and own:
            notice = f"{mention(owner)} One tap gives you {listed(own)} back, whenever you like."
            buttons = [
                ButtonSpec(label=f"Take back {who.name}", action="reclaim", arguments=[who.key])
                for who in own
            ]
            transaction.post(Post(notice=notice, pings=[owner], buttons=buttons))
