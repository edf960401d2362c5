from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row

from bot.services.fights.bookkeeping import AnyBookkeeping, Bookkeeping
from rules.core.access.projection import project
from rules.core.access.rights import Caller, is_gm
from rules.core.model.encounter import AnyEncounter
from rules.core.ruleset import AnyRuleset, specialised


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
    def load(cls, row: Row[Any], ruleset: AnyRuleset) -> "LoadedFight":
        bookkeeping = specialised(Bookkeeping, ruleset.orders).model_validate_json(row.desk)
        fight = ruleset.load(row.snapshot)
        return cls(row.id, row.guild_id, row.channel_id, row.version, fight, bookkeeping)

    @property
    def ruleset(self) -> AnyRuleset:
        return self.fight.ruleset

    @property
    def in_a_chain(self) -> bool:
        """Automatic answers are still being played, in transactions of their own."""
        return self.bookkeeping.automations.chain is not None

    def caller(self, user: int, *, manager: bool = False) -> Caller:
        covers = [away for away, stand_in in self.bookkeeping.stand_ins.items() if stand_in == user]
        return Caller(user=user, manager=manager, covers=covers)

    def view_for(self, caller: Caller) -> AnyEncounter:
        return project(self.fight, gm=is_gm(self.fight, caller))

    def asked_of(self, player: int | None) -> int:
        """The user to ping for a wait that is `player`'s, or the GM's if none."""
        return self.bookkeeping.stand_ins.get(player, player) if player else self.fight.gm
