"""Orders and plans belong to whoever plays the character. The GM reaches only the NPCs'."""

from typing import Any

from rules.core.automation.aids import Aid, Aids
from rules.core.automation.driver import aid_of
from rules.core.combatant import AnyCombatant
from rules.core.encounter import AnyEncounter
from rules.core.rights import Caller, speaks_for
from rules.core.text import mention
from rules.refusal import Refusal


def own_aid(fight: AnyEncounter, aids: Aids[Any], caller: Caller, who: AnyCombatant) -> Aid[Any]:
    if not speaks_for(fight, caller, who.controller):
        player = mention(who.controller or fight.gm)
        raise Refusal(f"Orders and plans are private, and {who} is played by {player}.")
    return aid_of(fight, aids, who)


def adopt_habit(
    fight: AnyEncounter, aids: Aids[Any], caller: Caller, who: AnyCombatant, wait_id: str
) -> None:
    """Makes the answer just given to that wait a standing order."""
    aid = own_aid(fight, aids, caller, who)
    if aid.habit is None or aid.habit_from != wait_id:
        raise Refusal("That answer cannot be made a standing order now. Set one with /orders.")
    aid.orders, aid.habit = aid.habit, None
