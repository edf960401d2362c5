"""What the GM's commands that change combatants have in common."""

from collections.abc import Iterable
from typing import Final

from rules.core.model.events import Event, Said
from rules.core.model.text import disclose

WHO: Final = "A name, a side, a group such as Thug, or several with commas"


def what_was_told(events: Iterable[Event]) -> str:
    """For a reply that tells the GM what the channel may have been kept from."""
    told = [disclose(event.text, gm=True) for event in events if isinstance(event, Said)]
    return "\n".join(told[:10]) or "Done."
