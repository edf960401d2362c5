"""A fight's ending in words, for its last card and its story. Names are marked, and not escaped."""

from itertools import groupby

from bot.services.posting.ending import Deeds, Ending
from rules.core.model.text import counted, listed, named


def who_won(ending: Ending) -> str:
    if len(ending.standing) == 1:
        return f"Victory for {ending.standing[0]}"
    return "It ends with no winner" if ending.standing else "Nobody is left standing"


def accounts_by_side(ending: Ending) -> dict[str, list[str]]:
    sides = groupby(ending.deeds, key=lambda deeds: deeds.side)
    return {side: [_account(deeds) for deeds in members] for side, members in sides}


def _account(deeds: Deeds) -> str:
    done = []
    if deeds.attacks:
        done.append(f"made {counted(deeds.attacks, 'attack')} ({deeds.hits or 'none'} hit)")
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
