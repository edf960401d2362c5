"""The buttons of prompts and posts."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.services.posting.posts import ButtonSpec, Prompt
from bot.ui.message import ID_LENGTH, Button, custom_id
from rules.core.engine.waits import Need
from rules.core.model.steps import WaitKind

VERBS = {
    WaitKind.DECLARE: "Declare",
    WaitKind.ROLL: "Roll",
    WaitKind.REACT: "React",
    WaitKind.CHOOSE: "Choose",
    WaitKind.RULING: "Rule",
    WaitKind.NARRATE: "Narrate",
}


def wait_button(fight_id: int, prompt: Prompt, *, named: bool, may_open_box: bool = True) -> Button:
    verb = prompt.verb or VERBS[prompt.kind]
    style = ButtonStyle.primary if prompt.need is Need.BLOCKING else ButtonStyle.secondary
    if not prompt.wait:
        offer = prompt.need is not Need.BLOCKING
        return Button(
            verb,
            custom_id("offer", fight_id, verb) if offer else custom_id("mine", fight_id),
            style,
        )
    action = "tell" if prompt.kind is WaitKind.NARRATE and may_open_box else "wait"
    text = f"{verb}: {prompt.name}" if named and prompt.name else verb
    return Button(text, custom_id(action, fight_id, prompt.wait), style)


def answer_buttons(fight_id: int, prompt: Prompt, prompts: list[Prompt]) -> list[Button]:
    rivals = sum(other.need is Need.BLOCKING for other in prompts) > 1
    shortcuts = [
        Button(
            f"{prompt.name}: {shortcut.label}" if rivals else shortcut.label,
            custom_id("quick", fight_id, prompt.wait, shortcut.key),
            ButtonStyle.secondary if index else ButtonStyle.primary,
        )
        for index, shortcut in enumerate(prompt.shortcuts)
    ]
    if not shortcuts or any(len(button.id) > ID_LENGTH for button in shortcuts):
        named = rivals or prompt.need is not Need.BLOCKING
        # A box can fail to submit once its message is gone, and the prompt may go at any moment.
        return [wait_button(fight_id, prompt, named=named, may_open_box=False)]
    if prompt.more:
        more = f"{prompt.name}: More…" if rivals else "More…"
        shortcuts.append(Button(more, custom_id("wait", fight_id, prompt.wait)))
    return shortcuts


def spec_buttons(fight_id: int, specs: Iterable[ButtonSpec]) -> list[Button]:
    return [Button(s.label, custom_id(s.action, fight_id, *s.arguments)) for s in specs]


def my_move_button(fight_id: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button("My move", custom_id("mine", fight_id), style)


def catch_up_button(fight_id: int, title: str = "") -> Button:
    text = f"Catch me up: {title}" if title else "Catch me up"
    return Button(text, custom_id("recap", fight_id, 0))
