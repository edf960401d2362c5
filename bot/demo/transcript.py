"""A Discord message as plain text, for a terminal."""

import re
from datetime import timedelta
from textwrap import indent

import discord

from bot.demo.controls import card_text, controls
from bot.demo.server import DemoServer
from rules.core.files.coercion import shown

_MARKUP = re.compile(
    r"\\(?P<escaped>.)|<@(?P<user>\d+)>|<t:(?P<time>\d+):R>|(?m:^#+ |^-#(?= ))|[*_~`]"
)


def transcribed(server: DemoServer, message: discord.Message) -> str:
    def readable(markup: re.Match[str]) -> str:
        if markup["user"]:
            return f"@{server.person(int(markup['user'])).name}"
        if markup["time"]:
            hours = round((int(markup["time"]) - message.created_at.timestamp()) / 3600)
            return f"in {shown(timedelta(hours=hours))}" if hours > 0 else "now"
        return markup["escaped"] or ""

    blocks = [_MARKUP.sub(readable, message.content)]
    for embed in message.embeds:
        parts = [embed.author.name, embed.title, embed.description, embed.footer.text]
        text = _MARKUP.sub(readable, "\n".join(filter(None, parts)))
        blocks.append(indent(text, "│ ", lambda _: True))
    blocks.append(indent(_MARKUP.sub(readable, card_text(message)), "┃ ", lambda _: True))
    blocks += [f"(picture: {attachment.filename})" for attachment in message.attachments]
    buttons = (c.label for c in controls(message) if isinstance(c, discord.Button))
    blocks.append(" ".join(f"[{label}]" for label in buttons))
    return f"{message.author.display_name}:\n" + indent("\n".join(filter(None, blocks)), "  ")
