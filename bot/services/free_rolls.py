from bot.services.journal import Entry, Tag
from bot.services.posts import Post, Tap
from bot.services.transaction import Transaction
from rules.core.model.events import Rolled
from rules.core.model.text import mention
from rules.dice import Throw
from rules.dice.free_roll import FreeRoll


def journal_roll(
    transaction: Transaction, user: int, result: FreeRoll, throws: list[Throw], audience: str
) -> None:
    """A roll for the roller alone keeps its dice in the journal, but is in nobody's log."""
    working = "".join(f"({p.text} dropped)" if p.dropped else p.text for p in result.pieces)
    rolled = Rolled(
        label=f"{mention(user)} rolls {working}",
        dice=[],
        total=result.total,
        verdict=result.comment,
        secret=audience != "everyone",
    )
    events = [] if audience == "me" else [rolled]
    transaction.record(Entry(command=Tag.FREE_ROLL, throws=throws, events=events), user)
    if audience == "gm":
        gm, version = transaction.sitting.fight.gm, str(transaction.sitting.version)
        transaction.post(
            Post(
                notice=f"{mention(user)} made a roll for {mention(gm)} alone to see.",
                taps=[Tap(label="See the roll", action="peek", arguments=[version])],
            )
        )
