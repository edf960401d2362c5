"""A post from the outbox as the messages that carry it."""

import discord
from discord import ButtonStyle

from bot.services.posting.posts import Post, Prompt
from bot.ui.channel.ending import ending_messages
from bot.ui.channel.events import event_messages
from bot.ui.channel.standings import fitted, prompt_lines, with_map
from bot.ui.message import ATTENTION, ID_LENGTH, Button, Message, button_rows, custom_id
from bot.ui.text import CONTENT, clip, markdown, small, squeeze
from rules.core.engine.waits import Need
from rules.core.model.encounter import Phase
from rules.core.model.events import Event, Rolled, Said, Tone
from rules.core.model.steps import WaitKind

VERBS = {
    WaitKind.DECLARE: "Declare",
    WaitKind.ROLL: "Roll",
    WaitKind.REACT: "React",
    WaitKind.CHOOSE: "Choose",
    WaitKind.RULING: "Rule",
    WaitKind.NARRATE: "Narrate",
}


def post_messages(fight_id: int, post: Post) -> list[Message]:
    """It may draw a map, so call it off the event loop."""
    messages = event_messages(post.events)
    if post.ending:
        messages += ending_messages(post.ending)
    if post.summary:
        messages.append(_how_things_stand(post))
    lines = [markdown(post.notice)] if post.notice else []
    lines += _asking_lines(post.prompts)
    buttons = [
        button for prompt in post.prompts for button in _buttons(fight_id, prompt, post.prompts)
    ]
    buttons += [Button(t.label, custom_id(t.action, fight_id, *t.arguments)) for t in post.buttons]
    if not (lines or buttons):
        return messages
    # Content is drawn above its embed, and a question must not come before the result it follows.
    weighty = any(prompt.shortcuts for prompt in post.prompts) or any(map(_is_result, post.events))
    after_result = lines and weighty and not post.summary
    if not messages or messages[-1].prose or (lines and messages[-1].card) or after_result:
        messages.append(Message())
    if len(buttons) > 25:
        buttons[24:] = [Button("My move", custom_id("mine", fight_id))]
    last = messages[-1]
    last.content = squeeze(lines, CONTENT) or ("" if last.embeds or last.card else "Open to you:")
    last.rows, last.pings = button_rows(buttons), post.pings
    return messages


def wait_button(fight_id: int, prompt: Prompt, *, named: bool) -> Button:
    verb = prompt.verb or VERBS[prompt.kind]
    style = ButtonStyle.primary if prompt.need is Need.BLOCKING else ButtonStyle.secondary
    if not prompt.wait:
        offer = prompt.need is Need.OFFER
        return Button(
            verb,
            custom_id("offer", fight_id, verb) if offer else custom_id("mine", fight_id),
            style,
        )
    action = "tell" if prompt.kind is WaitKind.NARRATE else "wait"
    text = f"{verb}: {prompt.name}" if named and prompt.name else verb
    return Button(text, custom_id(action, fight_id, prompt.wait), style)


def _how_things_stand(post: Post) -> Message:
    assert post.summary
    recap = [clip(markdown(line), 300) for line in post.recap]
    cut = [small("More happened before this: see `/encounter log`.")] if post.recap_cut else []
    lines = ["**Since your last turn**", *cut, *recap] if recap else []
    over = post.summary.phase is Phase.ENDED
    lines += ["### How it ended" if over else f"### Round {post.summary.round}"]
    lines += [small("`/encounter log` has the whole story.")] if over else []
    embed = discord.Embed(description=fitted(lines, post.summary), colour=ATTENTION)
    return with_map(Message(embeds=[embed]), post.summary)


def _is_result(event: Event) -> bool:
    return isinstance(event, Rolled) or (isinstance(event, Said) and event.tone is Tone.OUTCOME)


def _asking_lines(prompts: list[Prompt]) -> list[str]:
    blocking, lines = [prompt for prompt in prompts if prompt.need is Need.BLOCKING], []
    for prompt, line in zip(blocking, prompt_lines(blocking), strict=True):
        details = (f"{s.label}: {s.detail}" for s in prompt.shortcuts if s.detail)
        lines += [line, *(f"- {markdown(detail)}" for detail in details)]
    offers = (prompt.text for prompt in prompts if prompt.need is Need.OFFER and prompt.text)
    return lines + [small(markdown(offer)) for offer in offers]


def _buttons(fight_id: int, prompt: Prompt, prompts: list[Prompt]) -> list[Button]:
    named = len(prompts) > 1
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
        return [wait_button(fight_id, prompt, named=named)]
    if prompt.more:
        more = f"{prompt.name}: More…" if rivals else "More…"
        shortcuts.append(Button(more, custom_id("wait", fight_id, prompt.wait)))
    return shortcuts
