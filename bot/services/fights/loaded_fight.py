from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row

from bot.services.fights.bookkeeping import AnyBookkeeping, Bookkeeping
from rules.core.access.rights import Caller
from rules.core.access.secrecy import view_for
from rules.core.model.encounter import AnyEncounter
from rules.core.ruleset import AnyRuleset, specialised


@dataclass(frozen=True)
class StoredFight:
    """A fight as it was read, before a ruleset has parsed it."""

    id: int
    guild_id: int
    channel_id: int
    version: int
    ruleset: str
    snapshot: str
    bookkeeping: str

    @classmethod
    def of(cls, row: Row[Any]) -> "StoredFight":
        return cls(
            row.id, row.guild_id, row.channel_id, row.version, row.ruleset, row.snapshot, row.desk
        )


@dataclass
class LoadedFight:
    """A stored fight, loaded with the strategy that plays it."""

    id: int
    guild_id: int
    channel_id: int
    version: int
    fight: AnyEncounter
    bookkeeping: AnyBookkeeping

    @classmethod
    def load(cls, stored: StoredFight, ruleset: AnyRuleset) -> "LoadedFight":
        bookkeeping = specialised(Bookkeeping, ruleset.orders).model_validate_json(
            stored.bookkeeping
        )
        fight = ruleset.load(stored.snapshot)
        return cls(
            stored.id, stored.guild_id, stored.channel_id, stored.version, fight, bookkeeping
        )

    @property
    def ruleset(self) -> AnyRuleset:
        return self.fight.ruleset

    @property
    def in_a_chain(self) -> bool:
        """Automatic answers are still being played, in transactions of their own."""
        return self.bookkeeping.automations.chain is not None

    def caller(self, user: int, *, manager: bool = False, link_previews: bool = False) -> Caller:
        covers = [away for away, stand_in in self.bookkeeping.stand_ins.items() if stand_in == user]
        return Caller(user=user, manager=manager, covers=covers, link_previews=link_previews)

    def view_for(self, caller: Caller) -> AnyEncounter:
        return view_for(self.fight, caller)

    def asked_of(self, player: int | None) -> int:
        """The user to ping for a wait that is `player`'s, or the GM's if none."""
        return self.bookkeeping.stand_ins.get(player, player) if player else self.fight.gm
