"""The one place that decides who may do what."""

from enum import Enum, auto

from rules.core.engine.waits import Wait
from rules.core.forms.selection import find_combatant
from rules.core.model.base import Model
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.model.text import listed, mention
from rules.refusal import Refusal


class Caller(Model):
    user: int
    manager: bool = False
    """May manage the server."""
    covers: list[int] = []
    """Players who are away and named this one as their stand-in."""


class Right(Enum):
    ANYONE = auto()
    GM = auto()
    GM_OR_MANAGER = auto()


def is_gm(fight: AnyEncounter, caller: Caller) -> bool:
    return caller.user == fight.gm or caller.user in fight.co_gms


def require(fight: AnyEncounter, caller: Caller, right: Right) -> None:
    if right is Right.ANYONE or is_gm(fight, caller):
        return
    if right is Right.GM:
        raise Refusal(f"Only this fight's GM, {mention(fight.gm)}, can do that.")
    if not caller.manager:
        raise Refusal(
            f"Only this fight's GM, {mention(fight.gm)}, or a server manager can do that."
        )


def speaks_for(fight: AnyEncounter, caller: Caller, player: int | None) -> bool:
    """Whether what is asked of `player` (none is the GM) is the caller's own to answer."""
    if player is None:
        return is_gm(fight, caller)
    return player == caller.user or player in caller.covers


def may_answer(caller: Caller, wait: Wait) -> bool:
    return is_gm(wait.fight, caller) or speaks_for(wait.fight, caller, wait.player)


def require_answerer(caller: Caller, wait: Wait) -> None:
    if not may_answer(caller, wait):
        raise Refusal(f"That is for {mention(wait.player or wait.fight.gm)} to answer.")


def require_control(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> None:
    if not (is_gm(fight, caller) or speaks_for(fight, caller, who.controller)):
        raise Refusal(f"{who} is played by {mention(who.controller or fight.gm)}, not by you.")


def own_combatant(view: AnyEncounter, caller: Caller, typed: str | None) -> AnyCombatant:
    """The combatant that the caller named and may speak for, or else their only one."""
    if typed is not None:
        who = find_combatant(view.roster, typed)
        require_control(view, caller, who)
        return who
    own = [who for who in view.roster if who.controller == caller.user]
    own = own or [who for who in view.roster if speaks_for(view, caller, who.controller)]
    own = [who for who in own if who.fighting] or own
    if not own:
        raise Refusal("You have no character in this fight. /encounter join brings one in.")
    if len(own) > 1:
        names = listed((who.name for who in own[:8]), "or")
        raise Refusal(f"Say which with the “character” option: {names}.")
    return own[0]
