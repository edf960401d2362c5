import discord
from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command
from bot.framework.request import Request, person
from bot.services.deadlines.absent_players import offer_back, put_aside
from bot.services.deadlines.expiry import skip_all
from bot.services.fights.pending_waits import where_things_stand
from rules.core.commands import Handover, Reassign, SetCoGm, Skip
from rules.core.commands.absence import SetAutopilot
from rules.core.engine.waits import blocking_waits
from rules.core.forms.selection import find_group
from rules.refusal import Refusal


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
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            # Chosen from what the GM saw, so that an answer arriving meanwhile is not skipped too.
            waits = blocking_waits(loaded.fight)
            if who is not None:
                named = {member.id for member in find_group(loaded.fight, who)}
                waits = [wait for wait in waits if wait.who.id in named]
            if not waits:
                raise Refusal(f"The fight is not waiting on them. {where_things_stand(loaded)}")
            skip = Skip(by=request.caller(loaded), wait=waits[0].id, safely=safely)
            skip_all(transaction, skip, waits if who else waits[:1], by_person=True)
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
        caller, player = request.caller(loaded), to and person(to)
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            transaction.apply(Reassign(by=caller, who=who, to=player))
            moved = find_group(loaded.view_for(caller), who)
            offer_back(transaction, [member for member in moved if member.owner != player])
        await request.confirm("Reassigned.")

    @command("Sit a character out until its player takes it back (GM)", who="A name or a group")
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def bench(self, request: Request, who: str) -> None:
        await _put_aside(request, who, bench=True)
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
            await _put_aside(request, who, bench=False)
        await request.confirm(f"Autopilot is {'off' if off else 'on'}.")


async def _put_aside(request: Request, who: str, *, bench: bool) -> None:
    loaded = await request.load_fight_as_gm()
    async with request.changing(loaded.ruleset, loaded.id) as transaction:
        group = find_group(transaction.loaded.fight, who)
        put_aside(transaction, request.caller(loaded), group, bench=bench)
