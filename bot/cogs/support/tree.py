import discord
from discord import app_commands

from bot.cogs.support.host import Host
from bot.cogs.support.visit import Interaction, Visit
from rules.refusal import Refusal


class Tree(app_commands.CommandTree[Host]):
    """Acknowledges every command before it runs, and turns every failure into a private reply."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        visit, command = Visit.of(interaction), interaction.command
        try:
            visit.admit()
        except Refusal as refusal:
            await visit.fail(refusal)
            return False
        if not (command and command.extras.get("self_acknowledged")):
            await visit.acknowledge()
        return True

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await Visit.of(interaction).fail(getattr(error, "original", error))
