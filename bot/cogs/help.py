from contextlib import suppress

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.visit import Visit
from bot.ui.help import game_help, general_help
from rules.refusal import Refusal


class Help(Cog):
    @command("How to play, and the actions of this channel's game", game="Another game to explain")
    @app_commands.autocomplete(game=suggest.rulesets)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def help(self, visit: Visit, game: str | None = None) -> None:
        if game is not None:
            await visit.reply(*game_help(self.bot.rulesets.find(game)))
            return
        messages = general_help(self.bot.rulesets)
        with suppress(Refusal):
            messages += game_help((await visit.sitting()).ruleset)
        await visit.reply(*messages)
