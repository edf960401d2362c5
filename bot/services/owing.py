"""Which waits are a caller's to answer, and what to tell them when none is."""

from collections.abc import Collection

from bot.services.posts import public_calls
from bot.services.sitting import Sitting
from rules.core.encounter import Phase
from rules.core.projection import project
from rules.core.rights import Caller, may_answer, speaks_for
from rules.core.selection import find_combatant
from rules.core.steps import WaitKind
from rules.core.text import mention
from rules.core.waits import Need, Wait, blocking_waits, open_waits

_BY_PHASE = {
    Phase.SETUP: "The fight has not begun. The GM starts it with /encounter begin.",
    Phase.PAUSED: "The fight is paused. The GM continues it with /encounter resume.",
    Phase.ENDED: "The fight is over.",
}


def own_waits(
    sitting: Sitting, caller: Caller, kinds: Collection[WaitKind] = tuple(WaitKind)
) -> list[Wait]:
    """What is asked of the caller in their own right, blocking waits first."""
    fight = sitting.fight
    return [w for w in open_waits(fight) if w.kind in kinds and speaks_for(fight, caller, w.player)]


def waits_meant(
    sitting: Sitting, caller: Caller, kinds: Collection[WaitKind], character: str | None
) -> list[Wait]:
    """The waits that a command could mean. The GM answers for a player only by naming them."""
    if character is None:
        waits = own_waits(sitting, caller, kinds)
    else:
        who = find_combatant(sitting.view_for(caller).roster, character)
        waits = [
            wait
            for wait in open_waits(sitting.fight)
            if wait.kind in kinds and wait.who.id == who.id and may_answer(caller, wait)
        ]
    return [wait for wait in waits if wait.need is Need.BLOCKING] or waits


def where_things_stand(sitting: Sitting) -> str:
    fight = sitting.fight
    if fight.phase is not Phase.ACTIVE:
        return _BY_PHASE[fight.phase]
    calls = public_calls(sitting, project(fight, gm=False), blocking_waits(fight))
    asked = " ".join(f"{call.prompt} ({mention(call.user)})" for call in calls[:4])
    return f"Round {fight.round}: {asked}"
