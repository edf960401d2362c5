"""Telling a comment from the mistyped end of a roll, which must never be left out of the total."""

import re

from rules.refusal import Refusal

_LONE_D20 = re.compile(r"(?<![0-9])1?d20(?![0-9])")
_ADVANTAGE = re.compile(r"^\W*(dis|(dis)?adv(antage)?)\b|\b(dis|(dis)?adv(antage)?)\W*$")
_OTHER_NOTATION = re.compile(
    r"([dkp][hl]?|r[aor]?|c[sf]|m[ia]|min|max|e) ?[<>=]* ?[0-9]"
    r"|([dkp][hl]|r[or]|m[ia]|k|!+)( |$)"
    r"|(keep|drop|reroll|explode)( the| on)? ([0-9]|high|low|best|worst|ones)"
)
_ARITHMETIC = re.compile(
    r"^\d(?![0-9]*(st|nd|rd|th)\b)"  # 1d20 5, but not 1d20 2nd attack
    r"|^(?!<[@#:a])([%^=<>≤≥±!\[\]{}]|\W+[0-9]|plus\b|minus\b)"  # but not a mention or an emoji
    r"|\b[0-9]*d([0-9]|%)|\b[0-9]+d\b"  # 1d8 slashing and 1d6 fire
    r"|([-+*/]|\b(plus|minus|times|divided by|x))[ (]*[0-9]"  # 1d20 dex +5
)


def comment_from(typed: str, roll: str, tail: str) -> str:
    """The comment as `typed`. `roll` and `tail` are the two halves, in plain lower case."""
    if not tail or tail.startswith("#"):
        return typed[1:].strip()
    if _ADVANTAGE.search(tail) and _LONE_D20.search(roll):
        advice = "For advantage roll 2d20kh1, and for disadvantage 2d20kl1."
    elif _OTHER_NOTATION.match(tail):
        advice = "Rules go straight after their dice: kh3, kl1, ph1, pl1, rr1, ro<3, !, mi2, ma5."
    elif not roll.endswith(" ") or _ARITHMETIC.search(tail):
        advice = "Join every part with + - * or /, and name parts like 1d8 [cut] + 1d6 [fire]."
    else:
        return typed
    raise Refusal(
        f"“{typed}” would not count towards the roll. {advice} If it is a comment, put # before it."
    )
