"""A post from the outbox as the messages that carry it."""

from bot.services.posting.posts import Post
from bot.ui.channel.buttons import spec_buttons
from bot.ui.channel.ending import ending_messages
from bot.ui.channel.events import event_messages
from bot.ui.channel.standings import prompt_line
from bot.ui.message import Message, button_rows
from bot.ui.text import CONTENT, markdown, squeeze


def post_messages(fight_id: int, post: Post) -> list[Message]:
    messages = event_messages(post.events)
    if post.ending:
        lead = messages.pop().card if messages and messages[-1].card else ""
        messages += ending_messages(post.ending, lead)
    lines = [markdown(post.notice)] if post.notice else []
    lines += [prompt_line(prompt) for prompt in post.prompts if prompt.user in post.pings]
    if lines:
        messages.append(Message(squeeze(lines, CONTENT), pings=post.pings))
    if messages:
        messages[-1].rows = button_rows(spec_buttons(fight_id, post.buttons))
    return messages
