"""The last card of a fight: who won, how, and what each character did."""

from bot.services.posting.ending import Ending
from bot.ui.ending_words import accounts_by_side, who_won
from bot.ui.message import CARD_LENGTH, Message
from bot.ui.text import escape_within_line, markdown, pages


def ending_messages(ending: Ending, lead: str) -> list[Message]:
    """`lead` is the card that it goes on from."""
    lines = [lead] if lead else []
    lines.append(f"## {escape_within_line(who_won(ending))}")
    if ending.last_blow:
        lines.append(markdown(ending.last_blow))
    for side, accounts in accounts_by_side(ending).items():
        lines.append(f"### {escape_within_line(side)}")
        lines += map(markdown, accounts)
    lines.append("-# `/encounter log` has the whole story.")
    return [Message(card=page) for page in pages(lines, CARD_LENGTH)]
