"""A fight in which the visitor plays one hero, and everyone else is automatic."""

from dataclasses import dataclass
from typing import Self

import simcord

from bot.demo.autoplay import Autoplay
from bot.demo.server import DemoServer
from rules.core.engine.waits import blocking_waits


@dataclass(frozen=True)
class Solo:
    person: simcord.MemberActor
    hero: str
    others: Autoplay

    @classmethod
    async def begin(cls, server: DemoServer, seed: int | None) -> Self:
        """Plays until a player is asked something. The visitor is that player."""
        others = Autoplay(server, seed)
        while await others.step(unless_asked=[player.id for player in server.players]):
            pass
        fight = (await server.load_fight()).fight
        player, hero = next((w.player, w.who.name) for w in blocking_waits(fight) if w.player)
        return cls(server.person(player), hero, others)

    async def step(self) -> bool:
        """Someone else gives an answer. False if the visitor is asked, or the fight is over."""
        return await self.others.step(unless_asked=[self.person.id])
