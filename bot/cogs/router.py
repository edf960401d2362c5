import inspect

import discord

from bot.cogs.support.cog import Cog
from bot.cogs.support.visit import Interaction, Visit
from bot.ui.message import read_custom_id, split_arguments
from rules.core.model.text import clean
from rules.refusal import Refusal

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router(Cog):
    """Routes buttons, menus and modals by custom id alone, so that all outlive a restart."""

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _ROUTED:
            return
        visit = Visit.of(interaction)
        try:
            if interaction.type is discord.InteractionType.modal_submit:
                visit.prose = clean(visit.typed)
            visit.admit()
            action, arguments = read_custom_id(str(dict(interaction.data or {}).get("custom_id")))
            handler = self.bot.routes.get(action)
            if handler is None:
                raise Refusal("I do not know that button. /encounter status shows what is open.")
            if not vars(handler)["opens_modal"]:
                await visit.acknowledge()
            count = len(inspect.signature(handler).parameters) - 1
            await handler(visit, *split_arguments(arguments, count))
        except Exception as error:
            await visit.fail(error)
