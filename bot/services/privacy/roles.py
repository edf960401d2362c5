"""Taking one person's roles in a stored fight from them.

The fight's game may no longer be installed, so all that is the game's own (sheets, steps, orders)
is read as plain data, and written back as it came.
"""

from typing import Any

from pydantic import ConfigDict

from bot.services.fights.bookkeeping import AnyBookkeeping
from rules.core.automation.state import Automation
from rules.core.model.base import Model


class StoredCombatant(Model):
    model_config = ConfigDict(extra="allow")

    id: int
    owner: int | None
    controller: int | None


class StoredFight(Model):
    """Who has which role in a fight of any game."""

    model_config = ConfigDict(extra="allow")

    gm: int
    co_gms: list[int]
    combatants: list[StoredCombatant]


def remove_roles(fight: StoredFight, bookkeeping: AnyBookkeeping, user: int) -> None:
    """Their plans and orders go, and so does their part as a GM or a stand-in."""
    automations = bookkeeping.automations.by_combatant
    covered = [player for player, stand_in in bookkeeping.stand_ins.items() if stand_in == user]
    for who in fight.combatants:
        automation = automations.get(who.id) or Automation[Any]()
        if who.owner == user and automation.shelved:
            automation.shelved = None, None
        if who.controller == user:
            automations.pop(who.id, None)
        elif who.controller is None and fight.gm == user:
            # The next GM inherits how it fights, but none of the words written for it.
            automations[who.id] = Automation[Any](
                orders=automation.orders, tactic=automation.tactic, shelved=automation.shelved
            )
        elif who.controller in covered:
            automation.autopilot = True
            automations[who.id] = automation
    if fight.gm == user and fight.co_gms:
        fight.gm = fight.co_gms.pop(0)
