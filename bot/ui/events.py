from collections.abc import Iterable
from itertools import groupby

import discord

from bot.ui.message import STORY, Message
from bot.ui.text import escape, label, markdown, pages, pieces, small
from rules.core.events import Die, Event, Prose, Rolled, Said, Tone

_FORMS = {
    Tone.PLAIN: "{}",
    Tone.OUTCOME: "➤ {}",
    Tone.ASIDE: small("{}"),
    Tone.ROUND: "### {}",
    Tone.GM: "⚖️ {}",
}


def event_messages(events: Iterable[Event]) -> list[Message]:
    """Prose stands alone, under its speaker's name; all else shares a message while it fits."""
    messages: list[Message] = []
    for _, run in groupby(events, key=lambda event: isinstance(event, Prose)):
        lines = []
        for event in run:
            if isinstance(event, Prose):
                messages += prose_messages(event)
            elif line := event_line(event):
                lines.append(line)
        messages += [
            Message(embeds=[discord.Embed(description=page, colour=STORY)]) for page in pages(lines)
        ]
    return messages


def prose_messages(prose: Prose) -> list[Message]:
    return [
        Message(
            embeds=[
                discord.Embed(description=escape(piece)).set_author(
                    name=label(prose.speaker, 256), icon_url=prose.portrait or None
                )
            ],
            voice=prose.model_copy(update={"text": piece}),
        )
        for piece in pieces(prose.text)
    ]


def event_line(event: Said | Rolled) -> str:
    if isinstance(event, Said):
        return event.text and _FORMS[event.tone].format(markdown(event.text))
    working = " ".join(map(_die, event.dice))
    if event.modifiers or (event.total is not None and len(event.dice) > 1):
        working = working and f"({working})"
    for modifier in event.modifiers:
        sign = "−" if modifier.value < 0 else "+"
        working += f" {sign} {abs(modifier.value)} {markdown(modifier.name)}"
    if event.total is not None:
        working += f"{' = ' if working else ''}**{event.total}**"
    verdict = f" · {markdown(event.verdict)}" if event.verdict else ""
    return f"🎲 {markdown(event.label)}: {working.strip() or 'no dice'}{verdict}"


def _die(die: Die) -> str:
    face = f"~~{die.face}~~" if die.dropped else f"**{die.face}**" if die.strong else str(die.face)
    return f"{face} ({markdown(die.note)})" if die.note else face
