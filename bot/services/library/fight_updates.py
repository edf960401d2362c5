"""Passing a library character's changes to the open fights that it is in."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.referee import Referee
from bot.services.library.appearances import (
    Appearance,
    appearance_of,
    as_combatant,
    fights_of,
    set_base,
)
from bot.services.library.entries import LibraryEntry
from rules.core.access.rights import Caller, is_gm
from rules.core.campaign.character import Character
from rules.core.commands import Command, EditOwnSheet
from rules.core.commands.characters import SetNotes, SetPortrait, TakeGmChange
from rules.core.files.setups import AnyRecruit
from rules.core.model.encounter import Phase
from rules.core.model.text import named
from rules.refusal import Refusal


@dataclass(frozen=True)
class GmChange:
    """What a carry or a reward did to a library character."""

    gm: int
    before: Character
    after: Character


@dataclass(frozen=True)
class FightUpdates:
    """On behalf of `user`, who has changed the library."""

    referee: Referee
    user: int
    require_may_post: Callable[[int], Awaitable[None]]

    async def send(self, saved: LibraryEntry, by_gm: GmChange | None = None) -> list[str]:
        """Returns a sentence for each change that a fight did not take."""
        async with self.referee.db.read() as connection:
            open_fights = await fights_of(connection, saved, ended=False)
        unreached = []
        for stored in open_fights:
            loaded = LoadedFight.load(stored, saved.ruleset)
            # Apart, so that a name which is taken there holds nothing else back.
            for part in (_Update.profile, _Update.name, _Update.sheet):
                try:
                    await self._send_one(loaded, saved, part, by_gm)
                except _NothingNew:
                    continue
                except Refusal as refusal:
                    unreached.append(f"{self._unchanged(loaded, saved)} {refusal}")
        return list(dict.fromkeys(unreached))

    async def send_all(self, entries: Iterable[LibraryEntry]) -> list[str]:
        return [sentence for saved in entries for sentence in await self.send(saved)]

    async def _send_one(
        self,
        loaded: LoadedFight,
        saved: LibraryEntry,
        part: Callable[["_Update"], "_Passed"],
        by_gm: GmChange | None,
    ) -> None:
        # Discord is asked only if there is something to post, and never under the fight's lock.
        async with self.referee.db.read() as connection:
            part(await _Update.read(connection, loaded, saved, by_gm))
        await self.require_may_post(loaded.channel_id)
        # One interaction may reach several fights, and its id can be journalled only once.
        async with self.referee.changing(saved.ruleset, loaded.id) as transaction:
            update = await _Update.read(transaction.connection, transaction.loaded, saved, by_gm)
            commands, base = part(update)
            for command in commands:
                transaction.apply(command, by_person=command.by.user == self.user)
            await set_base(transaction.connection, loaded, update.appearance.who, base)

    def _unchanged(self, loaded: LoadedFight, saved: LibraryEntry) -> str:
        # The title of somebody else's fight may be private.
        known = self.user == saved.owner or is_gm(loaded.fight, loaded.caller(self.user))
        where = named(loaded.fight.title) if known else "another fight"
        return f"{named(saved.name)} is unchanged in {where}."


class _NothingNew(Exception):
    """Raising it leaves the transaction unsaved."""


_Passed = tuple[list[Command], AnyRecruit]
"""What to ask of the fight, and the appearance's base afterwards."""


@dataclass(frozen=True)
class _Update:
    loaded: LoadedFight
    appearance: Appearance
    by_gm: GmChange | None

    @classmethod
    async def read(
        cls,
        connection: AsyncConnection,
        loaded: LoadedFight,
        saved: LibraryEntry,
        by_gm: GmChange | None,
    ) -> "_Update":
        who = as_combatant(loaded.fight, saved)
        found = await appearance_of(connection, loaded, who) if who else None
        if found is None or loaded.fight.phase is Phase.ENDED:
            raise _NothingNew
        return cls(loaded, found, by_gm)

    def profile(self) -> _Passed:
        who, recruit = self.appearance.who, self.appearance.saved.card.recruit
        commands: list[Command] = []
        if who.portrait != recruit.portrait:
            commands.append(
                SetPortrait(by=self._owner, combatant=who.id, portrait=recruit.portrait)
            )
        if who.notes != recruit.notes:
            commands.append(SetNotes(by=self._owner, combatant=who.id, text=recruit.notes))
        if not commands:
            raise _NothingNew
        return commands, self.appearance.base

    def name(self) -> _Passed:
        who, base, name = self.appearance.who, self.appearance.base, self.appearance.saved.name
        if name == base.name or (self._begun and name == who.name):
            raise _NothingNew
        if self._begun:
            raise Refusal(f"That fight has begun, so there the name stays {named(who.name)}.")
        rename = EditOwnSheet(by=self._owner, combatant=who.id, sheet=who.sheet, name=name)
        return [rename], base.model_copy(update={"name": name})

    def sheet(self) -> _Passed:
        loaded, who, by_gm = self.loaded, self.appearance.who, self.by_gm
        base = Character.of(loaded.ruleset, self.appearance.base)
        wanted = Character.of(loaded.ruleset, self.appearance.saved.card.recruit)
        if wanted == base:
            raise _NothingNew
        if not self._begun:
            edit, by = EditOwnSheet, self._owner
        elif by_gm and is_gm(loaded.fight, loaded.caller(by_gm.gm)):
            edit, by = TakeGmChange, loaded.caller(by_gm.gm)
            # The player's own edits since the fight began stay out of it.
            wanted = base.changed(by_gm.before, by_gm.after)
        else:
            raise Refusal(
                "That fight has begun, so only its GM changes the sheet there, with /gm set."
            )
        now = Character.of(loaded.ruleset, who).changed(base, wanted)
        command = edit(by=by, combatant=who.id, sheet=now.sheet, status=now.status)
        return [command], wanted.written_to(self.appearance.base)

    @property
    def _begun(self) -> bool:
        return self.loaded.fight.phase is not Phase.SETUP

    @property
    def _owner(self) -> Caller:
        return self.loaded.caller(self.appearance.saved.owner)
