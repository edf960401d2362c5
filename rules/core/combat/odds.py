from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from rules.core.model.text import counted


@dataclass(frozen=True)
class Odds:
    """Exact chances for one action, from what the viewer may know."""

    chances: dict[str, Fraction] = field(default_factory=dict)
    """By outcome, the chance to hit first."""
    means: dict[str, Fraction] = field(default_factory=dict)
    note: str = ""
    """What was assumed, or why there are no figures."""
    summary: str = ""
    """What matters most to whoever is choosing, such as `hit_summary` gives."""

    @property
    def in_a_line(self) -> str:
        first = (f"{name[0].upper()}{name[1:]}: {in_ten(p)}" for name, p in self.chances.items())
        return self.summary or next(first, self.note)


def in_ten(chance: Fraction) -> str:
    """A chance in words. Only the certain and the impossible read as such."""
    if chance in (0, 1):
        return "every time" if chance else "never"
    tenths = _nearest(chance * 10)
    if tenths in (0, 10):
        return "almost every time" if tenths else "almost never"
    return f"{counted(tenths, 'time')} in 10"


def hit_summary(chance: Fraction, mean: Fraction | None = None, unit: str = "") -> str:
    """As in "Hits 7 times in 10, for about 4". The `mean` is over hits and misses alike."""
    if not chance:
        return "Cannot hit"
    hits = f"Hits {in_ten(chance)}"
    if mean is None:
        return hits
    return f"{hits}, for about {_nearest(mean / chance)} {unit}".strip()


def being_hit(chance: Fraction) -> str:
    """For a defender, to follow "you": "get hit 4 times in 10"."""
    often = in_ten(chance)
    return f"{often} get hit" if often.endswith("never") else f"get hit {often}"


def _nearest(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))
