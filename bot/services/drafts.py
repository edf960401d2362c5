"""Half-filled panels, kept so that they survive a restart."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Final, Literal

from sqlalchemy import Row, delete, select, update

from bot.storage.database import Database, inserting
from bot.storage.tables import drafts
from rules.core.forms.form import Draft, Progress
from rules.core.model.base import Model
from rules.refusal import Refusal

DRAFT_LIFE: Final = timedelta(days=90)


class DraftState(Model):
    format: Literal[1] = 1
    answers: Draft = {}
    prose: str = ""
    focus: str = ""
    """The field being changed, in place of the next one."""
    page: int = 0
    stamp: str = ""
    """What the panel was about when it was last shown."""
    suggested: bool = False
    """The answers are the panel's own suggestion, which nobody has changed."""
    labels: dict[str, str] = {}
    """How each field was worded when it was asked, for the modal in which it can be typed."""
    prose_needed: str = ""
    """What the form last asked to have written, for the modal in which it is."""


def ready(progress: Progress, prose: str) -> bool:
    """Whether a form lacks nothing, and so can be submitted."""
    return progress.next is None and bool(prose or not progress.prose_needed)


@dataclass
class SavedDraft:
    id: int
    panel: str
    subject: str
    state: DraftState

    @classmethod
    def load(cls, row: Row[Any]) -> "SavedDraft":
        return cls(row.id, row.panel, row.subject, DraftState.model_validate_json(row.body))


class Drafts:
    def __init__(self, db: Database, clock: Callable[[], datetime]) -> None:
        self._db, self._clock = db, clock

    async def begin(self, guild_id: int, user: int, panel: str, subject: str) -> SavedDraft:
        """The user's draft on this subject, or a new one."""
        key = {"guild_id": guild_id, "user_id": user, "panel": panel, "subject": subject}
        touch = {"touched_at": self._clock()}
        async with self._db.write() as connection:
            # One statement, since on PostgreSQL two taps may get here at the same moment.
            new = inserting(connection, drafts).values(**key, **touch, body="{}")
            either = new.on_conflict_do_update(index_elements=list(key), set_=touch)
            row = (await connection.execute(either.returning(drafts))).one()
        return SavedDraft.load(row)

    async def get(self, guild_id: int, user: int, draft_id: int) -> SavedDraft:
        query = select(drafts).filter_by(id=draft_id, guild_id=guild_id, user_id=user)
        async with self._db.read() as connection:
            row = (await connection.execute(query)).first()
        if row is None:
            raise Refusal("That panel is finished. Run the command again for a new one.")
        return SavedDraft.load(row)

    async def save(self, draft: SavedDraft) -> None:
        changes = {"body": draft.state.model_dump_json(), "touched_at": self._clock()}
        async with self._db.write() as connection:
            await connection.execute(update(drafts).filter_by(id=draft.id).values(changes))

    async def discard(self, draft: SavedDraft) -> None:
        async with self._db.write() as connection:
            await connection.execute(delete(drafts).filter_by(id=draft.id))

    async def take(self, guild_id: int, user: int, panel: str, subject: str) -> DraftState:
        """Discards the user's draft on this subject, and returns what was in it."""
        key = {"guild_id": guild_id, "user_id": user, "panel": panel, "subject": subject}
        async with self._db.read() as connection:
            row = (await connection.execute(select(drafts).filter_by(**key))).first()
        if row is None:
            return DraftState()
        await self.discard(draft := SavedDraft.load(row))
        return draft.state

    async def prune(self) -> None:
        abandoned = drafts.c.touched_at < self._clock() - DRAFT_LIFE
        async with self._db.write() as connection:
            await connection.execute(delete(drafts).where(abandoned))
