"""What holds for every list of weapons, skills or other items."""

from collections.abc import Iterable

from rules.core.forms.names import fold
from rules.core.model.base import Item
from rules.refusal import Refusal


def require_distinct_names(items: Iterable[Item]) -> None:
    """Checked on what people enter. A stored sheet may repeat a name, and must still open."""
    seen = set()
    for item in items:
        if fold(item.name) in seen:
            raise Refusal(f"{item.name} is listed twice. Keep one, or give one another name.")
        seen.add(fold(item.name))
