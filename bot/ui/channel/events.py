from collections.abc import Callable, Iterable
from itertools import groupby

import discord

from bot.ui.channel.prose import prose_message
from bot.ui.message import STORY, Message
from bot.ui.text import markdown, pages, small
from rules.core.access.secrecy import gm_only_events
from rules.core.model.events import Die, Event, Prose, Rolled, Said, Tone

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
                messages.append(prose_message(event))
            elif line := event_line(event):
                lines.append(line)
        messages += [
            Message(embeds=[discord.Embed(description=page, colour=STORY)]) for page in pages(lines)
        ]
    return messages


def unseen_messages(events: Iterable[Event]) -> list[Message]:
    """For the GM: what the channel was not shown, because someone is hidden."""
    messages = event_messages(gm_only_events(events))
    if messages:
        messages[0].content = "This was not posted, since it would give away a secret:"
    return messages


def turn_so_far(events: Iterable[Event]) -> list[str]:
    """An unfinished turn, dice included, as lines for an embed."""
    return [line for e in events if not isinstance(e, Prose) and (line := event_line(e))]


def event_line(event: Said | Rolled) -> str:
    if isinstance(event, Said):
        return event.text and _FORMS[event.tone].format(markdown(event.text))
    verdict = f" · {markdown(event.verdict)}" if event.verdict else ""
    return f"🎲 {markdown(event.label)}: {working(event, markdown, '**{}**', '~~{}~~')}{verdict}"


def working(roll: Rolled, text: Callable[[str], str], strong: str, struck: str) -> str:
    """Every die and named modifier, in whichever markup `text` and the two formats write."""

    def face(die: Die) -> str:
        shown = (struck if die.dropped else strong if die.strong else "{}").format(die.face)
        return f"{shown} ({text(die.note)})" if die.note else shown

    parts = [" ".join(map(face, roll.dice))]
    if len(roll.dice) > 1 and roll.total is not None:
        parts = [f"({parts[0]})"]
    parts += [
        f"{'−' if m.value < 0 else '+'} {abs(m.value)} {text(m.name)}" for m in roll.modifiers
    ]
    if roll.total is not None:
        parts += ["=" if any(parts) else "", strong.format(roll.total)]
    return " ".join(filter(None, parts)) or "no dice"
