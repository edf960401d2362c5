import discord
from discord import app_commands

from bot.framework.base_bot import BaseBot
from bot.framework.request import Interaction, Request
from bot.services.privacy.scrubbing import WORDS
from rules.core.model.text import clean
from rules.refusal import Refusal


class Tree(app_commands.CommandTree[BaseBot]):
    """Acknowledges every command before it runs, and turns every failure into a private reply."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        request, command = Request.of(interaction), interaction.command
        try:
            request.admit()
        except Refusal as refusal:
            typed = (getattr(interaction.namespace, option) for option in WORDS)
            request.prose = clean("\n\n".join(filter(None, typed)))
            await request.fail(refusal)
            return False
        if not (command and command.extras.get("self_acknowledged")):
            await request.acknowledge()
        return True

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await Request.of(interaction).fail(getattr(error, "original", error))
