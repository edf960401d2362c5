"""Which waits are a caller's to answer, and what to tell them when none is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf

from bot.services.posts import Call, private_call, public_calls
from bot.services.sitting import Sitting
from rules.core.access.projection import project
from rules.core.access.rights import Caller, is_gm, may_answer, speaks_for
from rules.core.commands.base import PHASE_ADVICE
from rules.core.engine.waits import Need, Wait, blocking_waits, open_waits
from rules.core.forms.selection import find_combatant
from rules.core.model.encounter import Phase
from rules.core.model.steps import WaitKind
from rules.core.model.text import listed, mention, named


@dataclass(frozen=True)
class Errand:
    """All that one fight wants of one person. It is for their eyes only."""

    fight_id: int
    channel_id: int
    title: str
    calls: list[Call]
    late: list[Call]
    """For the GM: players who are out of time."""
    held: Phase | None
    """For the GM: it waits to be begun or resumed."""

    def urgency(self) -> tuple[bool, float]:
        pressing = self.late + [call for call in self.calls if call.need is Need.BLOCKING]
        times = (call.due.timestamp() for call in pressing if call.due)
        return not pressing, min(times, default=inf)


def errands_of(user: int, sittings: Iterable[Sitting]) -> list[Errand]:
    errands = (_errand(sitting, sitting.caller(user)) for sitting in sittings)
    return sorted((e for e in errands if e.calls or e.late or e.held), key=Errand.urgency)


def _errand(sitting: Sitting, caller: Caller) -> Errand:
    fight, gm = sitting.fight, is_gm(sitting.fight, caller)
    active = fight.phase is Phase.ACTIVE
    late = [waits[0] for waits in overdue(sitting).values()] if gm and active else []
    return Errand(
        sitting.id,
        sitting.channel_id,
        fight.title,
        [private_call(sitting, wait) for wait in answerable(sitting, caller)],
        [private_call(sitting, wait) for wait in late],
        fight.phase if gm and not active else None,
    )


def answerable(sitting: Sitting, caller: Caller) -> list[Wait]:
    """The caller's own waits, less those that a pause holds up."""
    waits = own_waits(sitting, caller)
    if sitting.fight.phase is Phase.PAUSED:
        return [w for w in waits if w.kind is WaitKind.NARRATE and w.need is not Need.BLOCKING]
    return waits


def overdue(sitting: Sitting) -> dict[int, list[Wait]]:
    """Each late player's waits, about which the GM has been asked."""
    clocks, waits = sitting.desk.clocks, blocking_waits(sitting.fight)
    return by_player(wait for wait in waits if wait.id in clocks and clocks[wait.id].expired)


def by_player(waits: Iterable[Wait]) -> dict[int, list[Wait]]:
    """Leaves out the GM's and the hidden, which no public button may name."""
    grouped: dict[int, list[Wait]] = {}
    for wait in waits:
        if wait.player and not wait.who.hidden:
            grouped.setdefault(wait.player, []).append(wait)
    return grouped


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
        return "The fight is over." if fight.phase is Phase.ENDED else PHASE_ADVICE[fight.phase]
    calls = public_calls(sitting, project(fight, gm=False), blocking_waits(fight))
    if len(calls) == 1:
        return f"Round {fight.round}: {calls[0].prompt} ({mention(calls[0].user)})"
    awaited = dict.fromkeys(named(call.name) if call.name else mention(call.user) for call in calls)
    return f"Round {fight.round}: waiting for {listed(awaited)}."
