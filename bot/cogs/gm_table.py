import discord
from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.visit import Visit, person
from bot.services.deadlines import skip_all
from bot.services.owing import where_things_stand
from bot.services.vanished import offer_back, put_aside
from rules.core.commands import Handover, Reassign, SetCoGm, Skip
from rules.core.commands.absence import SetAutopilot
from rules.core.engine.waits import blocking_waits
from rules.core.forms.selection import find_group
from rules.refusal import Refusal


class GmTable(Cog):
    group = "gm"

    @command(
        "Pass for whoever the fight is waiting on (GM)",
        who="Whom to skip, if it waits on several",
        safely="Take the safe default, such as defending, rather than pass",
    )
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def skip(self, visit: Visit, who: str | None = None, safely: bool = False) -> None:
        sitting = await visit.gm_sitting()
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            # Chosen from what the GM saw, so that an answer arriving meanwhile is not skipped too.
            waits = blocking_waits(sitting.fight)
            if who is not None:
                named = {member.id for member in find_group(sitting.fight, who)}
                waits = [wait for wait in waits if wait.who.id in named]
            if not waits:
                raise Refusal(f"The fight is not waiting on them. {where_things_stand(sitting)}")
            skip = Skip(by=visit.caller(sitting), wait=waits[0].id, safely=safely)
            skip_all(transaction, skip, waits if who else waits[:1], by_person=True)
        await visit.confirm(f"Skipped. {where_things_stand(transaction.sitting)}")

    @command("Make someone else the GM (GM or server manager)", to="The new GM")
    async def handover(self, visit: Visit, to: discord.Member) -> None:
        sitting = await visit.sitting()
        await visit.run(sitting, Handover(by=visit.caller(sitting), to=person(to)))
        await visit.confirm("Handed over.")

    @command(
        "Share the GM's rights and secrets with someone (GM)",
        name="co-gm",
        user="The co-GM",
        remove="Take the rights away again",
    )
    async def co_gm(self, visit: Visit, user: discord.Member, remove: bool = False) -> None:
        sitting = await visit.sitting()
        change = SetCoGm(by=visit.caller(sitting), user=person(user), helping=not remove)
        await visit.run(sitting, change)
        await visit.confirm("Done.")

    @command(
        "Change who plays a combatant (GM)",
        who="A name or a group",
        to="Their new player. Leave it out to play them yourself",
    )
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def reassign(self, visit: Visit, who: str, to: discord.Member | None = None) -> None:
        sitting = await visit.sitting()
        caller, player = visit.caller(sitting), to and person(to)
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            transaction.apply(Reassign(by=caller, who=who, to=player))
            moved = find_group(sitting.view_for(caller), who)
            offer_back(transaction, [member for member in moved if member.owner != player])
        await visit.confirm("Reassigned.")

    @command("Sit a character out until its player takes it back (GM)", who="A name or a group")
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def bench(self, visit: Visit, who: str) -> None:
        await _put_aside(visit, who, bench=True)
        await visit.confirm("Benched. /gm set presence also brings them back.")

    @command(
        "Have the bot play a character cautiously until its player takes it back (GM)",
        who="A name or a group",
        off="Switch it off again",
    )
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def autopilot(self, visit: Visit, who: str, off: bool = False) -> None:
        if off:
            sitting = await visit.sitting()
            await visit.run(sitting, SetAutopilot(by=visit.caller(sitting), who=who, on=False))
        else:
            await _put_aside(visit, who, bench=False)
        await visit.confirm(f"Autopilot is {'off' if off else 'on'}.")


async def _put_aside(visit: Visit, who: str, *, bench: bool) -> None:
    sitting = await visit.gm_sitting()
    async with visit.changing(sitting.ruleset, sitting.id) as transaction:
        group = find_group(transaction.sitting.fight, who)
        put_aside(transaction, visit.caller(sitting), group, bench=bench)
