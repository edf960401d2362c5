"""A roll in writing, for a card and for the story files."""

from collections.abc import Callable
from itertools import groupby

from rules.core.model.events import Die, Rolled


def working(roll: Rolled, text: Callable[[str], str], strong: str, struck: str) -> str:
    """Every die and named modifier, in whichever markup `text` and the two formats write."""

    def face(die: Die) -> str:
        return (struck if die.dropped else strong if die.strong else "{}").format(die.face)

    handfuls = [
        " ".join([text(note), *map(face, dice)]).strip()
        for note, dice in groupby(roll.dice, key=lambda die: die.note)
    ]
    parts = [f"[{', '.join(handfuls)}]"] if handfuls else []
    parts += [
        f"{'−' if m.value < 0 else '+'} {abs(m.value)} {text(m.name)}" for m in roll.modifiers
    ]
    speaks_for_itself = [die.face for die in roll.dice] == [roll.total] and not roll.modifiers
    if roll.total is not None and not speaks_for_itself:
        total = strong.format(roll.total)
        parts.append(f"= {total}" if parts else total)
    return " ".join(parts) or "no dice"
