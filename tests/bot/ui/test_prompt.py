"""The live prompt within Discord's limits, however many are asked."""

from datetime import UTC, datetime

import pytest

from bot.services.posting.live_prompt import LivePrompt
from bot.services.posting.posts import Prompt, Shortcut
from bot.ui.channel.prompt import prompt_message
from rules.core.access.summary import summarise
from rules.core.model.steps import WaitKind
from rules.core.model.text import named
from tests.support.brawl.game import Brawl

OPTIONS = [Shortcut(key=str(n), label=f"Way {n}", detail="a long tale " * 5) for n in range(5)]


def asking(count):
    users = [10**18 + number for number in range(count)]
    prompts = [
        Prompt(
            user=user,
            kind=WaitKind.REACT,
            text=f"{named('*' * 60)} is attacked.",
            wait=f"0.r1.{user % 100}",
            name=f"{user % 100} {'*' * 57}",
            shortcuts=OPTIONS,
            due=datetime(2030, 1, 1, tzinfo=UTC),
        )
        for user in users
    ]
    summary = summarise(Brawl().new_fight("Crowd", 1))
    reasons = dict.fromkeys(users, "⏰ A reminder:")
    return users, prompt_message(1, LivePrompt(summary, prompts, reasons, False, [], []))


@pytest.mark.parametrize("count", [1, 4, 9, 24, 25, 60])
def test_everyone_who_is_asked_is_mentioned_and_has_a_button(count):
    users, message = asking(count)
    assert len(message.content) <= 2000
    assert all(f"<@{user}>" in message.content for user in users)
    assert "Due <t:1893456000:R>." in message.content
    ids = [button.id for row in message.rows for button in row]
    assert len(ids) <= 25
    assert ids[-1] == "rp|recap|1|0"
    waits = {id.split("|")[3] for id in ids if id.startswith(("rp|wait", "rp|quick"))}
    assert len(waits) == count or (count > 24 and "rp|mine|1" in ids)
