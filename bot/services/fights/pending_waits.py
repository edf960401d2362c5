"""Which waits are a caller's to answer, and what to tell them when none is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf
from typing import Final

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.posts import Prompt, private_prompt, public_prompts
from rules.core.access.projection import project
from rules.core.access.rights import Caller, is_gm, may_answer, speaks_for
from rules.core.access.secrecy import may_name_wait
from rules.core.commands.base import PHASE_ADVICE
from rules.core.engine.waits import Need, Wait, blocking_waits, open_waits
from rules.core.forms.selection import find_combatant
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import Phase
from rules.core.model.steps import WaitKind
from rules.core.model.text import listed, mention, named

_MOST_OFFERED: Final = 20


@dataclass(frozen=True)
class TodoEntry:
    """All that one fight wants of one person. It is for their eyes only."""

    fight_id: int
    channel_id: int
    title: str
    prompts: list[Prompt]
    late: list[Prompt]
    """For the GM: players who are out of time."""
    held: Phase | None
    """For the GM: it waits to be begun or resumed."""

    def urgency(self) -> tuple[bool, float]:
        pressing = self.late + [prompt for prompt in self.prompts if prompt.need is Need.BLOCKING]
        times = (prompt.due.timestamp() for prompt in pressing if prompt.due)
        return not pressing, min(times, default=inf)


def todo_entries(user: int, loaded_fights: Iterable[LoadedFight]) -> list[TodoEntry]:
    entries = (_todo_entry(loaded, loaded.caller(user)) for loaded in loaded_fights)
    return sorted((e for e in entries if e.prompts or e.late or e.held), key=TodoEntry.urgency)


def _todo_entry(loaded: LoadedFight, caller: Caller) -> TodoEntry:
    fight, gm = loaded.fight, is_gm(loaded.fight, caller)
    active = fight.phase is Phase.ACTIVE
    late = [waits[0] for waits in overdue(loaded).values()] if gm and active else []
    return TodoEntry(
        loaded.id,
        loaded.channel_id,
        fight.title,
        [private_prompt(loaded, wait) for wait in answerable(loaded, caller)],
        [private_prompt(loaded, wait) for wait in late],
        fight.phase if gm and not active else None,
    )


def answerable(loaded: LoadedFight, caller: Caller) -> list[Wait]:
    """The caller's own waits, less those that a pause holds up."""
    waits = own_waits(loaded, caller)
    if loaded.fight.phase is Phase.PAUSED:
        return [w for w in waits if w.kind is WaitKind.NARRATE and w.need is not Need.BLOCKING]
    return waits


def next_prompts(loaded: LoadedFight, caller: Caller) -> list[Prompt]:
    """One for each thing the caller can do now. They are private, so may name the hidden."""
    waits = [wait for wait in answerable(loaded, caller) if not wait.tucked_away]
    return [private_prompt(loaded, wait) for wait in waits[:_MOST_OFFERED]]


def rare_prompts(loaded: LoadedFight, caller: Caller, combatant: int) -> list[Prompt]:
    waits = [wait for wait in answerable(loaded, caller) if wait.who.id == combatant]
    return [private_prompt(loaded, wait) for wait in waits if wait.tucked_away]


def others_prompts(loaded: LoadedFight, caller: Caller) -> list[Prompt]:
    """What holds up the fight, for a GM, who may answer for anyone."""
    waits = blocking_waits(loaded.fight) if is_gm(loaded.fight, caller) else []
    return [private_prompt(loaded, wait) for wait in waits[:_MOST_OFFERED]]


def overdue(loaded: LoadedFight) -> dict[int, list[Wait]]:
    """Each late player's waits, about which the GM has been asked."""
    clocks, waits = loaded.bookkeeping.clocks, blocking_waits(loaded.fight)
    return by_player(wait for wait in waits if wait.id in clocks and clocks[wait.id].expired)


def by_player(waits: Iterable[Wait]) -> dict[int, list[Wait]]:
    """Leaves out the GM's and the hidden, which no public button may name."""
    grouped: dict[int, list[Wait]] = {}
    for wait in waits:
        if wait.player and may_name_wait(wait):
            grouped.setdefault(wait.player, []).append(wait)
    return grouped


def own_waits(
    loaded: LoadedFight, caller: Caller, kinds: Collection[WaitKind] = tuple(WaitKind)
) -> list[Wait]:
    """What is asked of the caller in their own right, blocking waits first."""
    fight = loaded.fight
    return [w for w in open_waits(fight) if w.kind in kinds and speaks_for(fight, caller, w.player)]


def waits_meant(
    loaded: LoadedFight, caller: Caller, kinds: Collection[WaitKind], character: str | None
) -> list[Wait]:
    """The waits that a command could mean. The GM answers for a player only by naming them."""
    if character is None:
        waits = own_waits(loaded, caller, kinds)
    else:
        who = find_combatant(loaded.view_for(caller).roster, character)
        waits = [
            wait
            for wait in open_waits(loaded.fight)
            if wait.kind in kinds and wait.who.id == who.id and may_answer(caller, wait)
        ]
    return [wait for wait in waits if wait.need is Need.BLOCKING] or waits


def reactions_meant(loaded: LoadedFight, caller: Caller, character: str | None) -> list[Wait]:
    """Never a turn or a rare offer, which an answer sent too early could take up by mistake."""
    waits = waits_meant(loaded, caller, tuple(WaitKind), character)
    choices = (w for w in waits if w.kind is WaitKind.CHOOSE and not w.question.rare)
    return [wait for wait in waits if wait.interrupts] or list(choices)


def npc_meant(loaded: LoadedFight, caller: Caller, character: str | None) -> AnyCombatant | None:
    """The one whom a GM has named, if the GM plays them."""
    if character is None or not is_gm(loaded.fight, caller):
        return None
    who = find_combatant(loaded.fight.roster, character)
    return who if who.controller is None else None


def where_things_stand(loaded: LoadedFight) -> str:
    fight = loaded.fight
    if fight.phase is not Phase.ACTIVE:
        return "The fight is over." if fight.phase is Phase.ENDED else PHASE_ADVICE[fight.phase]
    if loaded.in_a_chain:
        return f"Round {fight.round}: automatic turns are being played."
    prompts = public_prompts(loaded, project(fight, gm=False), blocking_waits(fight))
    if len(prompts) == 1:
        return f"Round {fight.round}: {prompts[0].text} ({mention(prompts[0].user)})"
    awaited = dict.fromkeys(
        named(prompt.name) if prompt.name else mention(prompt.user) for prompt in prompts
    )
    return f"Round {fight.round}: waiting for {listed(awaited)}."
