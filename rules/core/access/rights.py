"""The one place that decides who may do what."""

from collections.abc import Collection
from enum import Enum, auto

from rules.core.engine.waits import Wait, blocking_waits
from rules.core.forms.names import fold
from rules.core.forms.selection import find_combatant
from rules.core.model.base import Model
from rules.core.model.combatant import THE_GM, AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter
from rules.core.model.steps import WaitKind
from rules.core.model.text import listed, mention
from rules.refusal import Refusal

_NO_CHARACTER = "You have no character in this fight. /encounter join brings one in."


class Caller(Model):
    user: int
    manager: bool = False
    """May manage the server."""
    covers: list[int] = []
    """Players who are away and named this one as their stand-in."""
    link_previews: bool = False
    """May embed links in the fight's channel."""


class Right(Enum):
    ANYONE = auto()
    GM = auto()
    GM_OR_MANAGER = auto()


def is_gm(fight: AnyEncounter, caller: Caller) -> bool:
    return runs_fight(caller.user, fight.gm, fight.co_gms)


def runs_fight(user: int, gm: int, co_gms: Collection[int]) -> bool:
    return user == gm or user in co_gms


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


def may_control(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> bool:
    return is_gm(fight, caller) or speaks_for(fight, caller, who.controller)


def require_control(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> None:
    if not may_control(fight, caller, who):
        raise Refusal(f"{who} is played by {mention(who.controller or fight.gm)}, not by you.")


def require_owner_or_control(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> None:
    if who.owner != caller.user:
        require_control(fight, caller, who)


def within_reach(view: AnyEncounter, caller: Caller) -> list[AnyCombatant]:
    """Those whom the caller may act for, or take back."""
    return [w for w in view.roster if may_control(view, caller, w) or w.owner == caller.user]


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
        raise Refusal(_NO_CHARACTER)
    return _the_only(own)


def may_speak_as(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> bool:
    """The GM may act for a player's character, but not put words in its mouth."""
    own = who.owner == caller.user or speaks_for(fight, caller, who.controller)
    return own or (who.npc and is_gm(fight, caller))


def speakers_of(view: AnyEncounter, caller: Caller) -> list[AnyCombatant]:
    """Whom the caller may mean when they name nobody. A GM narrates."""
    if is_gm(view, caller):
        return [THE_GM]
    allowed = [who for who in view.roster if may_speak_as(view, caller, who)]
    if not allowed:
        raise Refusal(_NO_CHARACTER)
    own = [who for who in allowed if caller.user in (who.owner, who.controller)] or allowed
    return [who for who in own if who.fighting] or own


def speaker_for(view: AnyEncounter, caller: Caller, typed: str | None) -> AnyCombatant:
    if typed is None:
        return _the_only(speakers_of(view, caller))
    who = find_combatant(view.roster, typed)
    if not may_speak_as(view, caller, who):
        raise Refusal(f"Only {mention(who.controller or view.gm)} speaks as {who}.")
    return who


def _the_only(own: list[AnyCombatant]) -> AnyCombatant:
    if len(own) > 1:
        names = listed((who.name for who in own[:8]), "or")
        raise Refusal(f"Say which with the “character” option: {names}.")
    return own[0]


def require_automation_access(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> None:
    """Orders and plans belong to whoever plays the character. The GM reaches only the NPCs'."""
    if not speaks_for(fight, caller, who.controller):
        player = mention(who.controller or fight.gm)
        raise Refusal(f"Orders and plans are private, and {who} is played by {player}.")


def require_entry(fight: AnyEncounter, caller: Caller, player: int) -> None:
    """That the caller may bring in a character for `player`."""
    if player != caller.user:
        require(fight, caller, Right.GM)
    if fight.table.invite_only and not is_gm(fight, caller):
        raise Refusal(f"This fight is invite-only. Ask {mention(fight.gm)} to bring you in.")


def require_reentry(
    fight: AnyEncounter, caller: Caller, player: int, name: str, character: int | None
) -> None:
    """Only the GM brings back one who has left, or leaving and joining would heal anyone."""
    was_here = any(
        fold(who.name) == fold(name) or (character and who.character == character)
        for who in fight.combatants
        if who.owner == player and not who.fighting
    )
    if was_here and fight.round and not is_gm(fight, caller):
        raise Refusal(f"{name} has left this fight. Only the GM can bring them back.")


def require_presence_change(
    fight: AnyEncounter, caller: Caller, who: AnyCombatant, to: Presence
) -> None:
    """A player takes their own character out, and brings them back only from the bench."""
    require_control(fight, caller, who)
    if to is Presence.FIGHTING and who.presence is not Presence.BENCHED:
        require(fight, caller, Right.GM)


def require_no_reaction_owed(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> None:
    """Only the GM takes someone out from under a blow."""
    answering = (WaitKind.REACT, WaitKind.CHOOSE)
    owed = any(wait.who is who and wait.kind in answering for wait in blocking_waits(fight))
    if owed and not is_gm(fight, caller):
        raise Refusal(f"{who} is in the middle of something. Answer it with /react first.")


def require_reassignment(
    fight: AnyEncounter, caller: Caller, who: AnyCombatant, to: int | None
) -> None:
    """The GM gives combatants to anyone; a character's owner can always take it back."""
    if not who.owner == to == caller.user:
        require(fight, caller, Right.GM)


def require_owner(fight: AnyEncounter, caller: Caller, who: AnyCombatant) -> None:
    if who.owner != caller.user:
        raise Refusal(f"Only {mention(who.owner or fight.gm)} can take {who} back.")


def may_withdraw(caller: Caller, declared_by: int | None) -> bool:
    """A declaration is its author's alone to withdraw. The GM has undo."""
    return caller.user == declared_by


def require_manager(caller: Caller) -> None:
    if not caller.manager:
        raise Refusal("Only someone with the Manage Server permission can do that.")


def may_see_shared(
    caller: Caller, roles: Collection[int], gm_role: int | None, *, by_all: bool
) -> bool:
    """With no GM role, players see only prep whose owner agreed to its being seen `by_all`."""
    return caller.manager or (gm_role in roles if gm_role else by_all)


def require_gm_role(caller: Caller, roles: Collection[int], gm_role: int | None) -> None:
    """That the caller, who holds `roles`, may start a fight on a server that has `gm_role`."""
    if gm_role and not (caller.manager or gm_role in roles):
        raise Refusal("On this server, only those with the GM role can start a fight.")


def may_edit_entry(user: int, owner: int, maker: int | None) -> bool:
    """A library entry is its owner's, and its maker's too until the owner edits it."""
    return user in (owner, maker)


def require_entry_owner(user: int, owner: int, maker: int | None = None) -> None:
    """Give `maker` only for what a maker may do as well: to see the entry and to edit it."""
    if not may_edit_entry(user, owner, maker):
        raise Refusal("Only its owner can do that. In a fight, the GM has /gm set.")


def made_entry(user: int, maker: int | None) -> bool:
    """Whether `user` may pick this entry out of somebody else's library."""
    return user == maker


def require_prose_author(user: int, author: int | None) -> None:
    """`author` is none for a message that is nobody's prose."""
    if user != author:
        raise Refusal("You can correct only prose that you wrote. Dice and results never change.")


def require_message_author(user: int, author: int) -> None:
    if user != author:
        raise Refusal("That works only on a message that you wrote yourself.")
