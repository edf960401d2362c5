from collections import defaultdict

from rules.core.model.combatant import AnyCombatant
from rules.core.model.events import Event, Role, Said, Tone
from rules.core.model.text import listed


class RunCredits:
    """Says once, under a run of NPC turns, who acted by which kind of automation."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._names: dict[str, list[str]] = defaultdict(list)
        self._latest = 0

    def add(self, who: AnyCombatant, by: str) -> None:
        self._names[by].append(str(who))
        self._latest = len(self._events)

    def close(self) -> None:
        """Writes the line, above the next round's heading if that has come already."""
        if not self._names:
            return
        events = self._events
        text = " ".join(_sentence(names, by) for by, names in self._names.items())
        headings = (i for i in range(self._latest, len(events)) if _is_heading(events[i]))
        events.insert(
            next(headings, len(events)), Said(text=text, tone=Tone.ASIDE, role=Role.SEQUEL)
        )
        self._names.clear()


def _sentence(names: list[str], by: str) -> str:
    unique = dict.fromkeys(names)
    return f"{listed(unique)} {'acts' if len(unique) == 1 else 'act'} {by}."


def _is_heading(event: Event) -> bool:
    return isinstance(event, Said) and event.tone is Tone.ROUND
