import discord
from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import leading_to, settings_panel
from bot.framework.subjects import ServerSubject
from bot.ui.private.server import server_lines
from rules.core.access.rights import require_manager
from rules.core.forms.settings import Setting, find_setting, settings_of
from rules.refusal import Refusal


async def _defaults(request: Request) -> list[Setting]:
    require_manager(request.member)
    return settings_of((await request.bot.servers.settings(request.guild_id)).table)


class ServerOptions(Cog):
    group = "server"

    @command(
        "Show the GM role, and change the options that new fights start with (server managers)",
        name_="The option to change",
        value="Its new default",
    )
    @app_commands.autocomplete(**autocomplete.setting_suggesters(_defaults))
    async def settings(
        self, request: Request, name: str | None = None, value: str | None = None
    ) -> None:
        defaults = await _defaults(request)
        if value is None:
            answers = leading_to(find_setting(name, defaults).path[:1]) if name else None
            await open_panel(request, PanelRequest(ServerSubject(), answers))
        elif name is None:
            raise Refusal("Say which option to set, with “name”.")
        else:
            now = await self.bot.servers.set_default(request.guild_id, name, value)
            await request.reply(f"New fights start with {now.name} set to {now.current}.")

    @panel(ServerSubject)
    async def settings_panel(self, request: Request, subject: ServerSubject) -> Panel:
        require_manager(request.member)
        server = await self.bot.servers.settings(request.guild_id)

        async def change(name: str, value: str) -> None:
            await self.bot.servers.set_default(request.guild_id, name, value)

        defaults = settings_of(server.table)
        return settings_panel("Server settings", server_lines(server), defaults, change, subject)

    @command(
        "Let only one role start fights (server managers)",
        name="gm-role",
        role="The role. Leave it out to let anyone start a fight",
    )
    async def gm_role(self, request: Request, role: discord.Role | None = None) -> None:
        require_manager(request.member)
        if role and role.is_bot_managed():
            raise Refusal("That is a bot's own role, which no person can have. Pick another.")
        role = None if role is None or role.is_default() else role
        await self.bot.servers.set_gm_role(request.guild_id, role.id if role else None)
        who = f"Only {role.name} and server managers" if role else "Anyone"
        await request.reply(f"{who} can start fights now. Those under way keep their GMs.")
