import discord
from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command
from bot.framework.request import Request, person
from bot.services.deadlines.absent_players import play_without, reassign
from bot.services.deadlines.skipping import skip_named
from bot.services.fights.pending_waits import where_things_stand
from rules.core.commands import Handover, Reassign, SetCoGm
from rules.core.commands.absence import SetAutopilot
from rules.core.forms.selection import find_group


class GmPlayers(Cog):
    group = "gm"

    @command(
        "Pass for whoever the fight is waiting on (GM)",
        who="Whom to skip, if it waits on several",
        safely="Take the safe default, such as defending, rather than pass",
    )
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def skip(self, request: Request, who: str | None = None, safely: bool = False) -> None:
        loaded = await request.load_fight_as_gm()
        async with request.changing(loaded) as transaction:
            skip_named(transaction, loaded, request.caller(loaded), who, safely=safely)
        await request.confirm(f"Skipped. {where_things_stand(transaction.loaded)}")

    @command("Make someone else the GM (GM or server manager)", to="The new GM")
    async def handover(self, request: Request, to: discord.Member) -> None:
        loaded = await request.load_fight()
        await request.run(loaded, Handover(by=request.caller(loaded), to=person(to)))
        await request.confirm("Handed over.")

    @command(
        "Share the GM's rights and secrets with someone (GM)",
        name="co-gm",
        user="The co-GM",
        remove="Take the rights away again",
    )
    async def co_gm(self, request: Request, user: discord.Member, remove: bool = False) -> None:
        loaded = await request.load_fight()
        change = SetCoGm(by=request.caller(loaded), user=person(user), helping=not remove)
        await request.run(loaded, change)
        await request.confirm("Done.")

    @command(
        "Change who plays a combatant (GM)",
        who="A name or a group",
        to="Their new player. Leave it out to play them yourself",
    )
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def reassign(self, request: Request, who: str, to: discord.Member | None = None) -> None:
        loaded = await request.load_fight()
        change = Reassign(by=request.caller(loaded), who=who, to=to and person(to))
        async with request.changing(loaded) as transaction:
            reassign(transaction, loaded, change)
        await request.confirm("Reassigned.")

    @command("Sit a character out until its player takes it back (GM)", who="A name or a group")
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def bench(self, request: Request, who: str) -> None:
        await _play_without(request, who, bench=True)
        await request.confirm("Benched. /gm set presence also brings them back.")

    @command(
        "Have the bot play a character cautiously until its player takes it back (GM)",
        who="A name or a group",
        off="Switch it off again",
    )
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def autopilot(self, request: Request, who: str, off: bool = False) -> None:
        if off:
            loaded = await request.load_fight()
            await request.run(loaded, SetAutopilot(by=request.caller(loaded), who=who, on=False))
        else:
            await _play_without(request, who, bench=False)
        await request.confirm(f"Autopilot is {'off' if off else 'on'}.")


async def _play_without(request: Request, who: str, *, bench: bool) -> None:
    loaded = await request.load_fight_as_gm()
    async with request.changing(loaded) as transaction:
        group = find_group(transaction.loaded.fight, who)
        play_without(transaction, request.caller(loaded), group, bench=bench)
