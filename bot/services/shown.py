"""What a panel shows, and the tickets by which its controls remember that.

Several messages may show one draft, and the fight moves on under all of them. So a control's id
holds a ticket: the draft's id, and a digest of what the control relies on.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2s
from itertools import takewhile
from typing import Final

from bot.services.drafts import SavedDraft
from rules.core.combat.odds import Odds
from rules.core.forms.form import Progress

_SEPARATOR: Final = "~"


@dataclass(frozen=True)
class Shown:
    draft: SavedDraft
    progress: Progress
    odds: Odds | None = None
    remarks: Sequence[str] = ()
    lasting_answers: bool = False
    """An answer means the same after the panel's stamp has changed."""

    @property
    def ticket(self) -> str:
        """For a button that submits, which relies on everything."""
        state, progress = self.draft.state, self.progress
        answers = [(entry.field.name, entry.answer, entry.shown) for entry in progress.entries]
        odds = self.odds and self.odds.in_a_line
        said = [progress.review, *progress.notes, *self.remarks, odds]
        return self._ticket(state.stamp, state.prose, answers, said)

    def ticket_for(self, name: str) -> str:
        """For a control that answers one field, which relies on the answers that lead to it."""
        earlier = takewhile(lambda entry: entry.field.name != name, self.progress.entries)
        stamp = "" if self.lasting_answers else self.draft.state.stamp
        return self._ticket(stamp, [(entry.field.name, entry.answer) for entry in earlier])

    def _ticket(self, *relied_on: object) -> str:
        return f"{self.draft.id}{_SEPARATOR}{digest(*relied_on)}"


def digest(*things: object) -> str:
    return blake2s(json.dumps(things).encode(), digest_size=4).hexdigest()


def draft_id_in(ticket: str) -> int:
    return int(ticket.partition(_SEPARATOR)[0])


def still_holds(pressed: str, current: str) -> bool:
    """A control posted by release 0.1.0 has the draft's id alone."""
    return pressed in (current, str(draft_id_in(current)))
