"""Counting what a reader has to get through."""

import re

import discord

from bot.demo.controls import card_text, controls

_TAG = re.compile(r"<[@#t][^>]*>")
_HANDFUL = re.compile(r"(?<!\\)\[[^]]*]")
"""Dice stand in square brackets. Those in anyone's text are escaped."""
_FACES = re.compile(r"(?:[ *~]*\d+[*~]*)+(?=[],])")
_WORD = re.compile(r"[^\W_]+")


def markdown_of(message: discord.Message) -> str:
    parts: list[str | None] = [message.content, card_text(message)]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    for control in controls(message):
        parts.append(control.label if isinstance(control, discord.Button) else control.placeholder)
    return "\n".join(filter(None, parts))


def word_count(markdown: str) -> int:
    """Runs of letters or digits, except die faces. A mention or a timestamp is one word."""
    without_faces = _HANDFUL.sub(lambda dice: _FACES.sub("", dice[0]), markdown)
    return len(_WORD.findall(_TAG.sub(" tag ", without_faces)))
