"""The last card of a fight: who won, how, and what each character did."""

from itertools import groupby

from bot.services.posting.ending import Deeds, Ending
from bot.ui.message import CARD_LENGTH, Message
from bot.ui.text import escape_within_line, markdown, pages
from rules.core.model.text import counted, listed, named


def ending_messages(ending: Ending, lead: str) -> list[Message]:
    """`lead` is the card that it goes on from."""
    lines = [lead] if lead else []
    lines.append(f"## {escape_within_line(_verdict(ending))}")
    if ending.last_blow:
        lines.append(markdown(ending.last_blow))
    for side, members in groupby(ending.deeds, key=lambda deeds: deeds.side):
        lines.append(f"### {escape_within_line(side)}")
        lines += [markdown(_account(deeds)) for deeds in members]
    lines.append("-# `/encounter log` has the whole story.")
    return [Message(card=page) for page in pages(lines, CARD_LENGTH)]


def _verdict(ending: Ending) -> str:
    if len(ending.standing) == 1:
        return f"Victory for {ending.standing[0]}"
    return "It ends with no winner" if ending.standing else "Nobody is left standing"


def _account(deeds: Deeds) -> str:
    done = []
    if deeds.attacks:
        done.append(f"made {counted(deeds.attacks, 'attack')} ({deeds.hits or 'no'} hit)")
    if deeds.harm:
        done.append(f"dealt {deeds.harm}")
    if deeds.healing:
        done.append(f"healed {deeds.healing}")
    if deeds.successes:
        done.append(f"succeeded at {counted(deeds.successes, 'other action')}")
    if deeds.defeated:
        done.append(f"defeated {listed(deeds.defeated)}")
    fate = f" ({deeds.fate})" if deeds.fate else ""
    if not (done or fate):
        done = ["is still standing"]
    return f"{named(deeds.name)}{fate} {listed(done)}." if done else f"{named(deeds.name)}{fate}"
