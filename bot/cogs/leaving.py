from typing import Literal

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.absences import set_away
from bot.cogs.support.answering import next_buttons
from bot.cogs.support.cog import Cog, command, route
from bot.cogs.support.visit import Visit
from bot.services.players import change_player
from bot.services.sitting import Sitting
from bot.ui.message import Button, Message, custom_id
from rules.core.access.rights import own_combatant
from rules.core.commands import Leave
from rules.core.commands.absence import TakeBack
from rules.core.model.combatant import Presence

_WAYS_OUT = {
    "surrender": Presence.SURRENDERED,
    "flee": Presence.FLED,
    "sit out": Presence.BENCHED,
    "remove me": Presence.REMOVED,
}


class Leaving(Cog):
    group = "encounter"

    @command(
        "Surrender, flee, sit out, or take your character off the tracker",
        how="Sitting out is the one that you can reverse yourself",
        character="Which character, if you have several",
    )
    @app_commands.autocomplete(character=suggest.own_combatants)
    async def leave(
        self,
        visit: Visit,
        how: Literal["surrender", "flee", "sit out", "remove me"] | None = None,
        character: str | None = None,
    ) -> None:
        sitting = await visit.sitting()
        caller = visit.caller(sitting)
        who = own_combatant(sitting.view_for(caller), caller, character)
        presence = _WAYS_OUT[how or ("sit out" if sitting.fight.round else "remove me")]
        await visit.run(sitting, Leave(by=caller, who=who.key, how=presence))
        back = [Button("Come back", custom_id("return", sitting.id, who.key))]
        await visit.confirm(
            Message.saying(f"{who} is out of the fight.", *back * (presence is Presence.BENCHED))
        )

    @route("return")
    async def come_back(self, visit: Visit, fight_id: str, key: str) -> None:
        sitting = await visit.sitting(fight_id)
        await visit.run(sitting, Leave(by=visit.caller(sitting), who=key, how=Presence.FIGHTING))
        await visit.confirm("Welcome back.")

    @command(
        "Take your character back from the bench, autopilot or another player",
        character="Which character. Leave it out for all of yours",
    )
    @app_commands.autocomplete(character=suggest.own_combatants)
    async def reclaim(self, visit: Visit, character: str | None = None) -> None:
        await _reclaim(visit, await visit.sitting(), character)

    @route("reclaim")
    async def reclaim_tapped(self, visit: Visit, fight_id: str, key: str) -> None:
        await _reclaim(visit, await visit.sitting(fight_id), key)


async def _reclaim(visit: Visit, sitting: Sitting, character: str | None) -> None:
    """It ends an absence too, which would only put the character back on autopilot."""
    async with visit.changing(sitting.ruleset, sitting.id) as transaction:
        transaction.apply(TakeBack(by=visit.caller(sitting), who=character))
        await change_player(transaction.connection, visit.guild_id, visit.user, away=None)
    await set_away(visit, None)
    await visit.confirm(Message.saying("Welcome back.", *next_buttons(visit, transaction.sitting)))
