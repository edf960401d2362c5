"""What may be said where everyone reads it. `projection` takes the secrets out of a fight."""

from collections.abc import Iterable

from rules.core.access.projection import project, project_events
from rules.core.access.rights import Caller, is_gm
from rules.core.engine.waits import Wait
from rules.core.forms.names import fold
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Event, FactKind, Said
from rules.core.model.steps import WaitKind

NOTES = "notes"
_PUBLIC_VALUES = ("presence", "side", "name", "fate", "square")


def view_for(fight: AnyEncounter, caller: Caller) -> AnyEncounter:
    return project(fight, gm=is_gm(fight, caller))


def may_hide(who: AnyCombatant) -> bool:
    return who.npc and who.controller is None


def name_taken(fight: AnyEncounter, name: str, *, by_gm: bool) -> bool:
    """A player's name may clash with a hidden one, since refusing it would give that away."""
    return any(fold(who.name) == fold(name) and (by_gm or may_name(who)) for who in fight.roster)


def is_public_value(setting_name: str) -> bool:
    """Whether players read the GM's change to it even when the combatant's numbers are veiled."""
    return setting_name in _PUBLIC_VALUES


def is_secret_value(fight: AnyEncounter, setting_name: str) -> bool:
    """Whether players hear nothing of a change to it: notes, and "range to" someone hidden."""
    names_the_hidden = any(who.hidden and who.name in setting_name for who in fight.roster)
    return names_the_hidden or setting_name == NOTES


def may_name(who: AnyCombatant) -> bool:
    """Whether a public post or button may name them."""
    return not who.hidden


def may_name_wait(wait: Wait) -> bool:
    """Whether the channel may be told whom this waits for."""
    return may_name(wait.who)


def may_show_options(wait: Wait) -> bool:
    """The GM's options may depend on secrets, so they are public only while there are none."""
    return wait.player is not None or not any(map(wait.fight.veils, wait.fight.roster))


def is_public_reaction(wait: Wait) -> bool:
    """Whether it may have a reaction's shorter clock, which would give away someone hidden."""
    return wait.kind in (WaitKind.REACT, WaitKind.CHOOSE) and may_name_wait(wait)


def gm_only_events(events: Iterable[Event]) -> list[Event]:
    """What the channel was not shown, as the GM reads it."""
    return project_events((event for event in events if event.secret), gm=True)


def gives_away_a_secret(events: Iterable[Event]) -> bool:
    said = (event for event in events if isinstance(event, Said) and not event.secret)
    return any(fact.kind is FactKind.DISCOVERY for event in said for fact in event.facts)


def all_secret(events: Iterable[Event]) -> bool:
    """Whether the channel was shown none of them, and so must not hear that they are withdrawn."""
    return not project_events(events, gm=False)
