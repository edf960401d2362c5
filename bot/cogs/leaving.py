from typing import Literal

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command, route
from bot.cogs.support.visit import Visit
from bot.ui.message import Button, Message, custom_id
from rules.core.combatant import Presence
from rules.core.commands import Leave
from rules.core.rights import own_combatant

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
