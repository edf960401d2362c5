import discord

from bot.ui.message import Message
from bot.ui.text import CONTENT, escape, label
from rules.core.model.events import Prose


def prose_message(prose: Prose) -> Message:
    """As the bot itself posts it, where no webhook can."""
    embed = discord.Embed(description=escape(prose.text))
    embed.set_author(name=label(prose.speaker, 256), icon_url=prose.portrait or None)
    return Message(embeds=[embed], prose=prose)


def webhook_message(text: str) -> Message:
    """As a webhook posts it, under the speaker's own name."""
    escaped = escape(text)
    if len(escaped) <= CONTENT:
        return Message(escaped)
    return Message(embeds=[discord.Embed(description=escaped)])
