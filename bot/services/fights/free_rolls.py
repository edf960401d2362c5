from enum import Enum

from bot.services.fights.journal import Entry, Tag
from bot.services.fights.transaction import Transaction
from bot.services.posting.posts import ButtonSpec, Post
from rules.core.model.events import Rolled
from rules.core.model.text import mention
from rules.dice import Throw
from rules.dice.free_roll import FreeRoll


class Audience(Enum):
    """Discord shows these names as the choices of an option."""

    everyone = "everyone"
    me = "me"
    gm = "gm"


def journal_roll(
    transaction: Transaction, user: int, result: FreeRoll, throws: list[Throw], audience: Audience
) -> None:
    """A roll for the roller alone keeps its dice in the journal, but is in nobody's log."""
    working = "".join(f"({p.text} dropped)" if p.dropped else p.text for p in result.pieces)
    rolled = Rolled(
        label=f"{mention(user)} rolls {working}",
        dice=[],
        total=result.total,
        verdict=result.comment,
        secret=audience is not Audience.everyone,
    )
    events = [] if audience is Audience.me else [rolled]
    transaction.record(Entry(command=Tag.FREE_ROLL, throws=throws, events=events), user)
    if audience is Audience.gm:
        gm, version = transaction.loaded.fight.gm, str(transaction.loaded.version)
        transaction.post(
            Post(
                notice=f"{mention(user)} made a roll for {mention(gm)} alone to see.",
                buttons=[ButtonSpec(label="See the roll", action="peek", arguments=[version])],
            )
        )
