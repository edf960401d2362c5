from typing import Literal

from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.services.fights.loaded_fight import LoadedFight
from bot.ui.channel.buttons import catch_up_button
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
    @app_commands.autocomplete(character=autocomplete.own_combatants)
    async def leave(
        self,
        request: Request,
        how: Literal["surrender", "flee", "sit out", "remove me"] | None = None,
        character: str | None = None,
    ) -> None:
        loaded = await request.load_fight()
        caller = request.caller(loaded)
        who = own_combatant(loaded.view_for(caller), caller, character)
        presence = _WAYS_OUT[how or ("sit out" if loaded.fight.round else "remove me")]
        await request.run(loaded, Leave(by=caller, who=who.key, how=presence))
        back = Button("Come back", custom_id("return", loaded.id, who.key))
        buttons = [back] if presence is Presence.BENCHED else []
        await request.confirm(Message.saying(f"{who} is out of the fight.", *buttons))

    @route("return")
    async def come_back(self, request: Request, fight_id: str, key: str) -> None:
        loaded = await request.load_fight(fight_id)
        await request.run(loaded, Leave(by=request.caller(loaded), who=key, how=Presence.FIGHTING))
        await request.confirm("Welcome back.")

    @command(
        "Take your character back from the bench, autopilot or another player",
        character="Which character. Leave it out for all of yours",
    )
    @app_commands.autocomplete(character=autocomplete.own_combatants)
    async def reclaim(self, request: Request, character: str | None = None) -> None:
        await _reclaim(request, await request.load_fight(), character)

    @route("reclaim")
    async def reclaim_tapped(self, request: Request, fight_id: str, key: str) -> None:
        await _reclaim(request, await request.load_fight(fight_id), key)


async def _reclaim(request: Request, loaded: LoadedFight, character: str | None) -> None:
    await request.require_may_post(loaded.channel_id)
    change = TakeBack(by=request.caller(loaded), who=character)
    loaded = await request.bot.availability.reclaim(loaded, change, request.interaction.id)
    buttons = [catch_up_button(loaded.id), *next_buttons(request, loaded)]
    await request.confirm(Message.saying("Welcome back.", *buttons))
