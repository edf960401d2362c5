"""A reward, as the GM who is making it and the player who is offered it see it."""

from typing import Any

from discord import ButtonStyle

from bot.services.library.entries import LibraryEntry, Reward
from bot.services.library.rewards import answers, open_rewards, reward_text
from bot.ui.message import Button, custom_id
from bot.ui.private.sheets import sheet_text
from bot.ui.text import escape, markdown, small
from rules.core.model.text import mention


def reward_lines(saved: LibraryEntry, reward: Reward[Any] | None) -> list[str]:
    if reward is None:
        advice = "Change the sheet to what it should become, then offer that to its player."
        return [*sheet_text(saved.ruleset, saved.card.recruit.sheet), small(advice)]
    state = "Offered. If you change it, offer it again." if reward.offer else "Not offered yet."
    words = escape(reward_text(reward) or "nothing so far")
    return [*sheet_text(saved.ruleset, reward.after), f"**Reward:** {words}", small(state)]


def reward_buttons(fight_id: int, saved: LibraryEntry, reward: Reward[Any] | None) -> list[Button]:
    if reward is None:
        return []
    offer = Button("Offer it", custom_id("offer_reward", fight_id, saved.id), ButtonStyle.success)
    withdraw = Button("Withdraw it", custom_id("withdraw_reward", saved.id))
    return [withdraw] if reward.offer else [offer, withdraw]


def offer_lines(saved: LibraryEntry) -> list[str]:
    return [
        f"**Reward from** {markdown(mention(reward.giver))}: {escape(reward_text(reward))}"
        for reward in open_rewards(saved.card)
    ]


def offer_buttons(saved: LibraryEntry) -> list[Button]:
    """As in the channel, but for the fight's id, which an answer has no use for."""
    offered = open_rewards(saved.card)
    return [
        Button(
            spec.label + (f" {number}" if len(offered) > 1 else ""),
            custom_id(spec.action, 0, *spec.arguments),
        )
        for number, reward in enumerate(offered, 1)
        for spec in answers(saved, reward)
    ]
