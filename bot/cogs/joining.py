import discord
from discord import app_commands

from bot.cogs.support.cog import Cog, command, route
from bot.cogs.support.visit import Visit
from bot.services.sitting import Sitting
from rules.core.combatant import Presence
from rules.core.commands import Join, Leave
from rules.core.model import NAME_LENGTH
from rules.core.reading import validated
from rules.core.setups import AnyRecruit
from rules.core.text import one_line
from rules.core.tracked import name_taken

Name = app_commands.Range[str, 1, NAME_LENGTH]


class Joining(Cog):
    group = "encounter"

    @command(
        "Bring a character into the fight",
        character="Its name. Leave it out for a ready-made one",
        side="Its side, if not the Heroes",
        player="GM only: who plays it",
    )
    async def join(
        self,
        visit: Visit,
        character: Name | None = None,
        side: Name | None = None,
        player: discord.Member | None = None,
    ) -> None:
        await _join(visit, await visit.sitting(), character, side, player)

    @route("join")
    async def join_tapped(self, visit: Visit, fight_id: str) -> None:
        await _join(visit, await visit.sitting(fight_id))


async def _join(
    visit: Visit,
    sitting: Sitting,
    name: str | None = None,
    side: str | None = None,
    player: discord.Member | None = None,
) -> None:
    member, caller = player or visit.interaction.user, visit.caller(sitting)
    for who in sitting.fight.roster:
        if who.owner == member.id and who.presence is Presence.BENCHED and name is None:
            await visit.run(sitting, Leave(by=caller, who=who.key, how=Presence.FIGHTING))
            await visit.confirm(f"{who} is back.")
            return
    recruit = _recruit(sitting, name, member.display_name)
    recruit = recruit.model_copy(update={"side": one_line(side or "") or recruit.side})
    await visit.run(sitting, Join(by=caller, recruit=recruit, player=member.id))
    await visit.confirm(f"{recruit.name} is in.")


def _recruit(sitting: Sitting, name: str | None, player_name: str) -> AnyRecruit:
    fight, ruleset = sitting.fight, sitting.ruleset
    if name is None and fight.sample:
        for hero in ruleset.sample.heroes:
            if not name_taken(fight, hero.name, by_gm=True):
                return hero
    fields = {"name": one_line(name or player_name), "sheet": ruleset.default_sheet(npc=False)}
    return validated(ruleset.recruit_type, fields)
