from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class Odds:
    """Exact chances for one action, from what the viewer may know."""

    chances: dict[str, Fraction] = field(default_factory=dict)
    """By outcome, the chance to hit first."""
    means: dict[str, Fraction] = field(default_factory=dict)
    note: str = ""
    """What was assumed, or why there are no figures."""
