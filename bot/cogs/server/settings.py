import discord
from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import settings_panel
from bot.services.servers import editing_server, server_settings
from bot.ui.private.sheets import setting_lines
from rules.core.forms.settings import Setting, find_setting, settings_of
from rules.refusal import Refusal


async def _defaults(request: Request) -> list[Setting]:
    request.require_manager()
    return settings_of((await server_settings(request.bot.db, request.guild_id)).table)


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
            answers = {"setting0": find_setting(name, defaults).path[0]} if name else None
            await open_panel(request, PanelRequest("server", "", answers))
        elif name is None:
            raise Refusal("Say which option to set, with “name”.")
        else:
            now = await self._set_default(request, name, value)
            await request.reply(f"New fights start with {now.name} set to {now.current}.")

    @panel("server")
    async def settings_panel(self, request: Request, subject: str) -> Panel:
        request.require_manager()
        server = await server_settings(self.bot.db, request.guild_id)
        defaults = settings_of(server.table)
        who = f"<@&{server.gm_role}> and server managers" if server.gm_role else "anyone"
        intro = [f"Fights can be started by {who} (`/server gm-role`). They start with:"]

        async def change(name: str, value: str) -> None:
            await self._set_default(request, name, value)

        intro += setting_lines(defaults)
        return settings_panel(
            "Server settings", intro, defaults, change, PanelRequest("server", "")
        )

    @command(
        "Let only one role start fights (server managers)",
        name="gm-role",
        role="The role. Leave it out to let anyone start a fight",
    )
    async def gm_role(self, request: Request, role: discord.Role | None = None) -> None:
        request.require_manager()
        if role and role.is_bot_managed():
            raise Refusal("That is a bot's own role, which no person can have. Pick another.")
        async with editing_server(self.bot.db, request.guild_id) as server:
            server.gm_role = role.id if role and not role.is_default() else None
        who = f"Only {role.name} and server managers" if role and server.gm_role else "Anyone"
        await request.reply(f"{who} can start fights now. Those under way keep their GMs.")

    async def _set_default(self, request: Request, name: str, value: str) -> Setting:
        async with editing_server(self.bot.db, request.guild_id) as server:
            find_setting(name, settings_of(server.table)).set(value)
        return find_setting(name, settings_of(server.table))
