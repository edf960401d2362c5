"""What /plan and /odds share: a turn that may not have come yet."""

from bot.framework.autocomplete import entered
from bot.framework.request import Request
from bot.services.automation.plans import whose_turn
from bot.services.fights.loaded_fight import LoadedFight
from rules.core.access.rights import own_combatant
from rules.core.automation.plans import coming_turn
from rules.core.engine.waits import Wait
from rules.core.model.combatant import AnyCombatant, key_of


async def turn_being_typed(request: Request) -> Wait:
    loaded = await request.load_fight()
    who = whose_turn(loaded, request.caller(loaded), entered(request, "character"))
    return coming_turn(loaded.fight, who)


async def fight_and_combatant(
    request: Request, fight_id: int | str, who_id: int | str
) -> tuple[LoadedFight, AnyCombatant]:
    """The fight and the combatant that a button or a panel names, if the user controls it."""
    loaded = await request.load_fight(fight_id)
    caller = request.caller(loaded)
    seen = own_combatant(loaded.view_for(caller), caller, key_of(int(who_id)))
    return loaded, loaded.fight[seen.id]
