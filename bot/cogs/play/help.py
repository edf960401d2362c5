from contextlib import suppress

from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.ui.private.glossary import glossary_messages
from bot.ui.private.help import game_help, general_help
from rules.refusal import Refusal


class Help(Cog):
    @command("How to play, and the actions of this channel's game", game="Another game to explain")
    @app_commands.autocomplete(game=autocomplete.rulesets)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def help(self, request: Request, game: str | None = None) -> None:
        if game is not None:
            await request.reply(*game_help(self.bot.rulesets.find(game)))
            return
        messages = general_help(self.bot.rulesets)
        with suppress(Refusal):
            messages += game_help((await request.load_fight()).ruleset)
        await request.reply(*messages)

    @route("explain")
    async def explain(self, request: Request) -> None:
        await request.reply_below(*game_help(self.bot.rulesets.find(request.picked)))

    @route("words")
    async def words(self, request: Request, game: str) -> None:
        ruleset = self.bot.rulesets.find(game) if game else None
        await request.reply_below(*glossary_messages(ruleset))
