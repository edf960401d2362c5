"""People's own words. Unlike all other text, they keep the formatting that was typed."""

from collections.abc import Iterable
from typing import Final

import discord
from rapidfuzz import fuzz

from bot.ui.message import Message
from bot.ui.text import label
from rules.core.forms.names import loose
from rules.core.model.combatant import THE_GM
from rules.core.model.events import Prose
from rules.core.model.markup import passages, without_spoilers

_SHUT_SPOILER: Final = "▒▒▒"
_ALIKE: Final = 80
"""Of 100. One letter in five may differ, as when it is swapped for a twin from another script."""


def prose_message(prose: Prose) -> Message:
    """As the bot itself posts it, where no webhook can. The footer tells it from a card."""
    embed = discord.Embed(description=prose.text)
    embed.set_author(name=label(prose.speaker, 256), icon_url=prose.portrait or None)
    embed.set_footer(text="Narration" if prose.actor == THE_GM.id else "In character")
    return Message(embeds=[embed], prose=prose)


def webhook_name(prose: Prose, bot_names: Iterable[str]) -> str:
    """The speaker's name, marked if it could be taken for the bot's or the narrator's."""
    if prose.actor == THE_GM.id:
        return prose.speaker
    speaker = loose(prose.speaker)
    taken = (loose(name) for name in (*bot_names, THE_GM.name))
    if any(f" {name} " in f" {speaker} " or fuzz.ratio(name, speaker) >= _ALIKE for name in taken):
        return f"(Character) {prose.speaker}"
    return prose.speaker


def excerpt(text: str, limit: int) -> str:
    """The start of some prose, on one line. Spoilers are blanked, so no clipping can open one."""
    line = " ".join(without_spoilers(text, _SHUT_SPOILER).split()).removeprefix(">>> ")
    line = line.removeprefix("> ")
    return line if len(line) <= limit else f"{next(passages(line, limit - 2))} …"
