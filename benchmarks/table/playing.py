"""Playing a sample fight through SimCord: slowly, to read it, and quickly, to count taps."""

from dataclasses import dataclass
from itertools import repeat
from typing import Any, Final

import discord
import simcord

from benchmarks.table.reading import markdown_of, word_count
from bot.demo.autoplay import Autoplay
from bot.demo.server import DemoServer, public_posts
from bot.services.fights.loaded_fight import LoadedFight
from rules.core.engine.waits import Wait
from rules.core.forms.form import Progress
from rules.core.model.steps import Turn, WaitKind

_TAPS: Final = {"click": 1, "select": 2, "submit_modal": 1}


@dataclass(frozen=True)
class Channel:
    """What one whole fight left."""

    declarations: int
    messages: list[discord.Message]

    @property
    def words(self) -> int:
        return sum(word_count(markdown_of(message)) for message in self.messages)


class ByHand(Autoplay):
    """Everyone declares and then rolls, the GM included."""

    declarations = 0

    def _rolls_at_once(self, wait: Wait) -> bool:
        return False

    async def _answer(self, loaded: LoadedFight, wait: Wait) -> None:
        if wait.kind is WaitKind.DECLARE:
            self.declarations += 1
        await super()._answer(loaded, wait)


async def read_channel(server: DemoServer, seed: int) -> Channel:
    players = ByHand(server, seed)
    await players.play()
    assert server.bot.user
    own = [
        post
        for post in public_posts(server)
        if post.id > server.last_setup_post and post.author.id == server.bot.user.id
    ]
    return Channel(players.declarations, own)


class Finger:
    """A person whose presses are counted."""

    def __init__(self, person: simcord.MemberActor) -> None:
        self._person = person
        self.taps = self.commands = 0

    def __getattr__(self, name: str) -> Any:
        self.taps += _TAPS.get(name, 0)
        if name == "slash":
            self.commands += 1
        return getattr(self._person, name)


class ByTaps(Autoplay):
    """Players press buttons only, write prose, make the suggested move and roll it at once."""

    def __init__(self, server: DemoServer, seed: int) -> None:
        super().__init__(server, seed)
        self._by_command, self._showpieces = repeat(False), []
        self.attacks: list[int] = []
        """The taps that each player's attack took."""

    def _rolls_at_once(self, wait: Wait) -> bool:
        return True

    def _prose(self, wait: Wait, progress: Progress) -> str:
        return super()._prose(wait, progress) or ("Steel rings." if _is_turn(wait) else "")

    async def _answer(self, loaded: LoadedFight, wait: Wait) -> None:
        attacks = _is_turn(wait) and "attack" in self._decide(wait).draft.values()
        if not (attacks and wait.player):
            await super()._answer(loaded, wait)
            return
        finger = Finger(self._server.person(wait.player))
        await self._answer_as(finger, loaded, wait)  # type: ignore[arg-type]
        if finger.commands:
            raise RuntimeError(f"{wait.who.name} was up, and found no button to press")
        self.attacks.append(finger.taps)


async def count_taps(server: DemoServer, seed: int) -> list[int]:
    """For each attack that a player makes in the first two rounds."""
    players = ByTaps(server, seed)
    while (await server.load_fight()).fight.round <= 2 and await players.step():
        pass
    return players.attacks


def _is_turn(wait: Wait) -> bool:
    return isinstance(wait.question, Turn)
