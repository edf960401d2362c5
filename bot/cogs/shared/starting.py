import discord

from bot.framework.permissions import missing_comforts
from bot.framework.request import Request
from bot.services.servers import server_settings
from rules.core.access.rights import Caller
from rules.core.commands import Open
from rules.core.files.setups import AnySetup
from rules.core.model.base import NAME_LENGTH
from rules.core.model.text import one_line
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


async def start_fight(
    request: Request,
    ruleset: AnyRuleset,
    title: str | None = None,
    *,
    sample: bool = False,
    setup: AnySetup | None = None,
) -> None:
    server = await server_settings(request.bot.db, request.guild_id)
    if server.gm_role and not (request.manager or _has_role(request, server.gm_role)):
        raise Refusal("On this server, only those with the GM role can start a fight.")
    prepared = ruleset.sample if sample else setup
    title = one_line(title or "") or (prepared.title if prepared else f"{ruleset.title} encounter")
    opening = Open(by=Caller(user=request.user), table=server.table, sample=sample, setup=setup)
    await request.bot.referee.start(
        ruleset,
        request.guild_id,
        request.channel_id,
        title[:NAME_LENGTH],
        opening,
        request.interaction.id,
    )
    foes = "" if prepared else "Add foes with /npc add. "
    await request.confirm(
        f"You are the GM. {foes}Players come in with /encounter join; then use /encounter begin. "
        + missing_comforts(request.interaction)
    )


def _has_role(request: Request, role_id: int) -> bool:
    member = request.interaction.user
    return isinstance(member, discord.Member) and any(role.id == role_id for role in member.roles)
