"""The GM's own decision about a wait: to skip it, or to give a late player more time."""

from bot.services.deadlines.expiry import more_time, skip_all
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import overdue, where_things_stand
from bot.services.fights.transaction import Transaction
from rules.core.access.rights import Caller
from rules.core.commands import Skip
from rules.core.engine.waits import Wait, blocking_waits
from rules.core.forms.selection import find_group
from rules.refusal import Refusal


def skip_named(
    transaction: Transaction, seen: LoadedFight, gm: Caller, who: str | None, *, safely: bool
) -> None:
    """Chosen from what the GM saw, so that an answer arriving meanwhile is not skipped too."""
    waits = blocking_waits(seen.fight)
    if who is None:
        waits = waits[:1]
    else:
        named = {member.id for member in find_group(seen.fight, who)}
        waits = [wait for wait in waits if wait.who.id in named]
    if not waits:
        raise Refusal(f"The fight is not waiting on them. {where_things_stand(seen)}")
    skip_all(transaction, Skip(by=gm, wait=waits[0].id, safely=safely), waits, by_person=True)


def late_player(loaded: LoadedFight, wait_id: str) -> tuple[int, list[Wait]]:
    """Who is late with that wait, and all that they are late with."""
    for player, waits in overdue(loaded).items():
        if any(wait.id == wait_id for wait in waits):
            return player, waits
    raise Refusal(f"That is no longer overdue. {where_things_stand(loaded)}")


def decide_overdue(transaction: Transaction, gm: Caller, wait_id: str, choice: str) -> None:
    """`choice` is the key of one of the buttons that `question_for_gm` offers."""
    _, waits = late_player(transaction.loaded, wait_id)
    if choice == "more":
        more_time(transaction, gm.user, waits)
    else:
        skip = Skip(by=gm, wait=waits[0].id, safely=choice == "safe")
        skip_all(transaction, skip, waits, by_person=True)
