"""Naming targets in a game that asks whom before it asks with what."""

from collections.abc import Callable, Sequence

from rules.core.forms import C, Form, Option, fill
from rules.core.names import fold
from rules.core.text import listed


def targets_form(
    ask: Form,
    label: str,
    options: Sequence[Option[C]],
    *,
    most: int,
    why_not: Callable[[list[C]], str],
    default: str | None = None,
) -> list[C]:
    """One target from the menu or, if `most` allows, several typed with commas between.

    The menu offers no groups, since no one weapon might reach them. `why_not` judges a typed one.
    """

    def group(typed: str) -> Option[list[C]] | None:
        if "," not in typed or any(fold(typed) == fold(option.label) for option in options):
            return None
        named: list[C] = fill(
            lambda form: form.subset("target", label, options, least=1), {"target": typed}
        ).result
        key, names = ",".join(who.key for who in named), listed(who.name for who in named)
        return Option(key, names, named, barred=why_not(named))

    singles = [Option(o.key, o.label, [o.value], o.about, o.barred) for o in options]
    several = most > 1 and sum(not option.barred for option in options) > 1
    return ask.choice("target", label, singles, default=default, parse=group if several else None)
