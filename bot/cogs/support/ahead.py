"""What /plan and /odds share: a turn that may not have come yet."""

from bot.cogs.support.suggest import entered
from bot.cogs.support.visit import Visit
from bot.services.aids import whose_turn
from bot.services.sitting import Sitting
from rules.core.access.rights import own_combatant
from rules.core.automation.plans import coming_turn
from rules.core.engine.waits import Wait
from rules.core.model.combatant import AnyCombatant, key_of


async def turn_being_typed(visit: Visit) -> Wait:
    sitting = await visit.sitting()
    who = whose_turn(sitting, visit.caller(sitting), entered(visit, "character"))
    return coming_turn(sitting.fight, who)


async def own_subject(visit: Visit, fight_id: str, who_id: str) -> tuple[Sitting, AnyCombatant]:
    """The fight and the combatant that a button or a panel names, if the visitor controls it."""
    sitting = await visit.sitting(fight_id)
    caller = visit.caller(sitting)
    seen = own_combatant(sitting.view_for(caller), caller, key_of(int(who_id)))
    return sitting, sitting.fight[seen.id]
