"""Reaching a combatant's orders and plan on a caller's behalf."""

from typing import Any

from rules.core.access.rights import Caller, require_automation_access
from rules.core.automation.driver import automation_of
from rules.core.automation.state import Automation, AutomationState
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.refusal import Refusal


def own_automation(
    fight: AnyEncounter, automations: AutomationState[Any], caller: Caller, who: AnyCombatant
) -> Automation[Any]:
    require_automation_access(fight, caller, who)
    return automation_of(fight, automations, who)


def adopt_habit(
    fight: AnyEncounter,
    automations: AutomationState[Any],
    caller: Caller,
    who: AnyCombatant,
    wait_id: str,
) -> None:
    """Makes the answer just given to that wait a standing order."""
    automation = own_automation(fight, automations, caller, who)
    if automation.habit is None or automation.habit_from != wait_id:
        raise Refusal("That answer cannot be made a standing order now. Set one with /orders.")
    automation.orders, automation.habit = automation.habit, None
