import discord

from bot.cogs.support.permissions import missing_comforts
from bot.cogs.support.visit import Visit
from bot.services.servers import server_settings
from rules.core.access.rights import Caller
from rules.core.commands import Open
from rules.core.files.setups import AnySetup
from rules.core.model.base import NAME_LENGTH
from rules.core.model.text import one_line
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


async def start_fight(
    visit: Visit,
    ruleset: AnyRuleset,
    title: str | None = None,
    *,
    sample: bool = False,
    setup: AnySetup | None = None,
) -> None:
    server = await server_settings(visit.bot.db, visit.guild_id)
    if server.gm_role and not (visit.manager or _has_role(visit, server.gm_role)):
        raise Refusal("On this server, only those with the GM role can start a fight.")
    prepared = ruleset.sample if sample else setup
    title = one_line(title or "") or (prepared.title if prepared else f"{ruleset.title} encounter")
    opening = Open(by=Caller(user=visit.user), table=server.table, sample=sample, setup=setup)
    await visit.bot.referee.start(
        ruleset,
        visit.guild_id,
        visit.channel_id,
        title[:NAME_LENGTH],
        opening,
        visit.interaction.id,
    )
    foes = "" if prepared else "Add foes with /npc add. "
    await visit.confirm(
        f"You are the GM. {foes}Players come in with /encounter join; then use /encounter begin. "
        + missing_comforts(visit.interaction)
    )


def _has_role(visit: Visit, role_id: int) -> bool:
    member = visit.interaction.user
    return isinstance(member, discord.Member) and any(role.id == role_id for role in member.roles)
