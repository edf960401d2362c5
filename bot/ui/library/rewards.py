"""A reward, as the GM who is making it and the player who is offered it see it."""

from typing import Any

from discord import ButtonStyle

from bot.services.library.entries import LibraryEntry, Reward
from bot.services.library.fight_updates import GmChange
from bot.services.library.rewards import answers, open_rewards, reward_text
from bot.ui.library.sheets import sheet_text
from bot.ui.message import Button, custom_id
from bot.ui.text import clip, escape, markdown, small
from rules.core.campaign.changes import sheet_changes
from rules.core.model.text import mention
from rules.core.ruleset import AnyRuleset


def reward_lines(ruleset: AnyRuleset, reward: Reward[Any], last_list: str) -> list[str]:
    sheet = sheet_text(ruleset, reward.after, last_list)
    if not (words := reward_text(ruleset, reward)):
        advice = "Change the sheet to what it should become, then offer that to its player."
        return [*sheet, small(advice)]
    state = "Offered. If you change it, offer it again." if reward.offer else "Not offered yet."
    return [*sheet, f"**Reward:** {escape(words)}", small(state)]


def reward_buttons(fight_id: int | str, saved: LibraryEntry, reward: Reward[Any]) -> list[Button]:
    offer = Button("Offer it", custom_id("offer_reward", fight_id, saved.id), ButtonStyle.success)
    withdraw = Button("Withdraw it", custom_id("withdraw_reward", saved.id))
    if reward.offer:
        return [withdraw]
    return [offer, withdraw] if reward.after != reward.before else []


def offer_lines(saved: LibraryEntry) -> list[str]:
    return [
        f"**Reward from** {markdown(mention(reward.giver))}: "
        + escape(reward_text(saved.ruleset, reward))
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


def accepted_text(change: GmChange) -> str:
    """From the sheet as it was just now, which its owner may have changed since the offer."""
    changes = sheet_changes(change.after.ruleset, change.before.sheet, change.after.sheet)
    return f"Accepted: {clip(escape('; '.join(changes)), 900) or 'the sheet had it already'}."
