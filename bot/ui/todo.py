"""/todo: a numbered entry and a row of buttons for each fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import discord

from bot.services.owing import Errand
from bot.services.posts import Call
from bot.ui.message import PRIVATE, Button, Message, custom_id
from bot.ui.posts import wait_button
from bot.ui.text import bold, markdown, relative_time, small, squeeze
from rules.core.engine.waits import Need
from rules.core.model.encounter import Phase

_ROWS: Final = 5
_PER_ROW: Final = 5
_UNHURRIED = {Need.OWED: "When you can: ", Need.OFFER: "If you like: "}
_FOR_THE_GM = {
    Phase.SETUP: ("It has not begun.", "Begin", "begin"),
    Phase.PAUSED: ("It is paused.", "Resume", "unpause"),
}


def todo_messages(errands: Sequence[Errand]) -> list[Message]:
    numbered = list(enumerate(errands, 1))
    messages = []
    for start in range(0, len(numbered), _ROWS):
        message, lines = Message(), []
        for number, errand in numbered[start : start + _ROWS]:
            items = _items(errand)
            lines += [f"{bold(f'{number} · {errand.title}')} in <#{errand.channel_id}>"]
            lines += [line for line, _ in items]
            message.rows.append([replace(b, text=f"{number} · {b.text}") for _, b in items])
        message.embeds = [discord.Embed(title="To do", description=squeeze(lines), colour=PRIVATE)]
        messages.append(message)
    return messages or [Message("No fight on this server is waiting for you.")]


def _items(errand: Errand) -> list[tuple[str, Button]]:
    fight = errand.fight_id
    items = [
        (_late_line(call), Button(f"Decide: {call.name}", custom_id("decide", fight, call.wait)))
        for call in errand.late
    ]
    if errand.held:
        news, verb, action = _FOR_THE_GM[errand.held]
        items.append((news, Button(verb, custom_id(action, fight))))
    items += [(_line(call), wait_button(fight, call, named=True)) for call in errand.calls]
    if len(items) > _PER_ROW:
        rest = small(f"And {len(items) - _PER_ROW + 1} more.")
        items[_PER_ROW - 1 :] = [(rest, Button("More…", custom_id("mine", fight)))]
    return items


def _line(call: Call) -> str:
    if call.need is not Need.BLOCKING:
        return small(_UNHURRIED[call.need] + markdown(call.prompt))
    return f"⏳ {markdown(call.prompt)}" + (f" Due {relative_time(call.due)}." if call.due else "")


def _late_line(call: Call) -> str:
    when = f" {relative_time(call.due)}" if call.due else ""
    return f"⏰ <@{call.user}> ran out of time{when}: {markdown(call.prompt)}"
