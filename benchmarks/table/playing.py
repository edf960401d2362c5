"""Playing a sample fight through SimCord: slowly, to read it, and quickly, to count taps."""

from dataclasses import dataclass
from itertools import repeat
from typing import Any, Final

import discord
import simcord

from benchmarks.table.reading import markdown_of, word_count
from bot.demo.autoplay import Autoplay
from bot.demo.controls import every_answer
from bot.demo.server import DemoServer, public_posts
from bot.services.fights.answering import suggestion_for
from bot.services.fights.loaded_fight import LoadedFight
from rules.core.automation.knock_on import with_answer
from rules.core.engine.waits import Wait, blocking_waits
from rules.core.forms.form import Filling, Progress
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

    def __init__(self, server: DemoServer, seed: int, *, another_target: bool) -> None:
        super().__init__(server, seed)
        self._by_command, self._showpieces = repeat(False), []
        self._another_target = another_target
        self._attack: Progress | None = None
        self.attacks: list[int] = []
        """The taps that each player's attack took."""

    def _rolls_at_once(self, wait: Wait) -> bool:
        return True

    def _prose(self, wait: Wait, progress: Progress) -> str:
        return super()._prose(wait, progress) or ("Steel rings." if _is_turn(wait) else "")

    def _decide(self, wait: Wait) -> Progress:
        return self._attack or super()._decide(wait)

    async def _answer(self, loaded: LoadedFight, wait: Wait) -> None:
        self._attack = self._attack_for(loaded, wait)
        if not (self._attack and wait.player):
            await super()._answer(loaded, wait)
            return
        finger = Finger(self._server.person(wait.player))
        await self._answer_as(finger, loaded, wait)  # type: ignore[arg-type]
        if finger.commands:
            raise RuntimeError(f"{wait.who.name} was up, and found no button to press")
        await self._require_rolled(wait, self._attack)
        self.attacks.append(finger.taps)

    def _attack_for(self, loaded: LoadedFight, wait: Wait) -> Progress | None:
        if not (_is_turn(wait) and wait.player):
            return None
        suggested = wait.fill(suggestion_for(loaded, wait, {}))
        if "attack" not in suggested.draft.values():
            return None
        return _on_another_foe(wait, suggested) if self._another_target else suggested

    async def _require_rolled(self, turn: Wait, attack: Progress) -> None:
        now = await self._server.load_fight()
        declared = now.bookkeeping.automations.by_combatant[turn.who.id].last_turn
        unrolled = (w for w in blocking_waits(now.fight) if w.kind is WaitKind.ROLL)
        if every_answer(turn.fill(declared)) != every_answer(attack):
            raise RuntimeError(f"{turn.who.name}'s taps did not declare the move that was meant")
        if any(wait.who.id == turn.who.id for wait in unrolled):
            raise RuntimeError(f"{turn.who.name}'s taps left the attack unrolled")


def _on_another_foe(wait: Wait, suggested: Progress) -> Progress | None:
    """None if the same attack can reach nobody else."""
    foes = {foe.key for foe in wait.view.opponents(wait.subject)}
    aim = next(entry for entry in suggested.entries if entry.answer in foes)
    draft, name = suggested.draft, aim.field.name
    for other in (o.key for o in aim.field.options if o.key in foes - {aim.answer}):
        changed = with_answer(wait, draft, name, other).draft
        progress = wait.fill(changed, Filling.LENIENT)
        if progress.next is None and any(entry.answer == other for entry in progress.entries):
            return progress
    return None


async def count_taps(
    server: DemoServer, seed: int, *, another_target: bool = False, most: int = 100
) -> list[int]:
    """For each attack that a player makes in the first two rounds, up to `most` of them."""
    players = ByTaps(server, seed, another_target=another_target)
    while len(players.attacks) < most and (await server.load_fight()).fight.round <= 2:
        if not await players.step():
            break
    return players.attacks


def _is_turn(wait: Wait) -> bool:
    return isinstance(wait.question, Turn)
