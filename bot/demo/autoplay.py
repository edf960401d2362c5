"""Everyone at the demo's table. They choose by the game's tactics, and act only through Discord."""

from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import suppress
from itertools import cycle
from typing import Any, Final

import discord
import simcord

from bot.cogs.shared.typed_turn import DESCRIPTIONS
from bot.demo.controls import PanelUser, every_answer, reply_in, shows
from bot.demo.prose import ProseWriter, felled_by
from bot.demo.server import DemoServer
from bot.demo.transcript import transcribed
from bot.services.fights.loaded_fight import LoadedFight
from bot.ui.message import custom_id
from rules.core.automation.state import Tactic
from rules.core.automation.tactics import tactical_draft
from rules.core.engine.shared_steps import OneSideLeft
from rules.core.engine.waits import Need, Wait, blocking_waits, open_waits
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.model.encounter import Phase
from rules.core.model.steps import Turn, WaitKind
from rules.refusal import Refusal

_MOST_ROUNDS: Final = 100
_POSTS_IN_REACH: Final = 8
# An uneven pattern, so that declaring and rolling do not each keep to one way.
_BY_COMMAND: Final = (True, False, False, False, True, True, False)


class Autoplay:
    def __init__(self, server: DemoServer, seed: int | None = 0) -> None:
        self._server = server
        self._writer = ProseWriter(seed)
        self._answered: int | None = None
        self._person = server.gm
        self._by_command: Iterator[bool] = cycle(_BY_COMMAND)
        self._showpieces: list[Draft] = []
        # A game may list, in data/demo.yaml, turns worth seeing that its tactics never choose.
        with suppress(FileNotFoundError):
            self._showpieces = server.ruleset.read_data("demo")

    async def play(self) -> None:
        """Plays the fight to its end."""
        async for _ in self.steps():
            pass

    async def posts(self) -> AsyncIterator[discord.Message]:
        """Plays the fight to its end, yielding each public message once, as it first appears."""
        last = None
        async for _ in self.steps():
            async for post in self._channel.history(limit=None, after=last, oldest_first=True):
                last = post
                if not post.is_system():
                    yield post

    async def steps(self) -> AsyncIterator[None]:
        """Plays the fight to its end, pausing before the first answer and after each one."""
        yield
        while await self.step():
            yield

    async def step(self, unless_asked: Collection[int] = ()) -> bool:
        """Gives one answer. False if the fight is over, or waits for one of those users."""
        server = self._server
        loaded = await server.load_fight()
        asked = {loaded.asked_of(wait.player) for wait in blocking_waits(loaded.fight)}
        if loaded.fight.phase is Phase.ENDED or asked.intersection(unless_asked):
            return False
        if loaded.fight.round > _MOST_ROUNDS:
            raise SystemExit(f"Nobody has won after {_MOST_ROUNDS} rounds; try another seed.")
        if loaded.version == self._answered:
            refusal = transcribed(server, server.channel.history(viewer=self._person)[-1])
            raise SystemExit(f"The demo is stuck on this reply from {refusal}")
        await self._answer(loaded, _next_wait(loaded, unless_asked))
        self._answered = loaded.version
        return True

    @property
    def _channel(self) -> discord.PartialMessageable:
        server = self._server
        return server.bot.get_partial_messageable(server.channel.id, guild_id=server.guild.id)

    async def _answer(self, loaded: LoadedFight, wait: Wait) -> None:
        await self._answer_as(self._server.person(loaded.asked_of(wait.player)), loaded, wait)

    async def _answer_as(
        self, person: simcord.MemberActor, loaded: LoadedFight, wait: Wait
    ) -> None:
        self._person = person
        progress, by_command = self._decide(wait), next(self._by_command)
        prose = self._prose(wait, progress)
        if by_command:
            result = await self._command(wait, progress, prose)
        else:
            result = await self._tap(loaded, wait, progress, prose)
        if result.modal:
            result = await person.submit_modal(result, {"text": prose})
        hand = PanelUser(self._server, person, reply_in(result))
        await hand.complete(wait, every_answer(progress), prose, roll=self._rolls_at_once(wait))

    def _prose(self, wait: Wait, progress: Progress) -> str:
        return self._writer.write(wait, progress)

    def _rolls_at_once(self, wait: Wait) -> bool:
        return wait.player is None

    def _decide(self, wait: Wait) -> Progress:
        question, view, who = wait.question, wait.view, wait.subject
        if not isinstance(question, Turn):
            ordered = question.by_orders(view, who, view.ruleset.sensible_orders())
            draft = question.default(view, who) if ordered is None else ordered
            return wait.fill(draft, Filling.AUTOMATIC)
        if wait.player and self._showpieces:
            with suppress(Refusal):
                progress = wait.fill(self._showpieces[0], Filling.AUTOMATIC)
                del self._showpieces[0]
                return progress
        return wait.fill(tactical_draft(wait, Tactic()), Filling.AUTOMATIC)

    async def _command(
        self, wait: Wait, progress: Progress, prose: str
    ) -> simcord.InteractionResult:
        options: dict[str, Any] = {"character": wait.who.name} if wait.who.id else {}
        answers = every_answer(progress)
        if wait.kind is WaitKind.DECLARE:
            command = "declare"
            options |= {"text": prose} if prose else {}
            # A turn that needs more than the command's options is declared in its panel.
            if progress.draft.keys() <= DESCRIPTIONS.keys():
                options |= {name: answers[name] for name in progress.draft}
            if "amount" in options:
                options["amount"] = int(options["amount"])
        elif wait.kind is WaitKind.ROLL:
            command = "roll"
        elif wait.kind is WaitKind.NARRATE:
            command, options["text"] = "resolve", prose
        else:
            command = "react"
            if choice := _sole_answer(wait, progress):
                options["choice"] = choice
        return await self._person.slash(self._server.channel, command, **options)

    async def _tap(
        self, loaded: LoadedFight, wait: Wait, progress: Progress, prose: str
    ) -> simcord.InteractionResult:
        buttons = [custom_id("quick", loaded.id, wait.id, _sole_answer(wait, progress))]
        buttons += [custom_id(action, loaded.id, wait.id) for action in ("wait", "tell")]
        async for post in self._channel.history(limit=_POSTS_IN_REACH):
            for button in buttons:
                if shows(post, button):
                    return await self._person.click(post, custom_id=button)
        # The button is far up the channel, or would have named one who is hidden.
        return await self._command(wait, progress, prose)


def _next_wait(loaded: LoadedFight, left_alone: Collection[int]) -> Wait:
    """Where a game leaves narration optional, players tell of their first turn and of any fall."""
    fight = loaded.fight
    waits = [w for w in open_waits(fight) if loaded.asked_of(w.player) not in left_alone]
    if isinstance(waits[0].question, Turn | OneSideLeft):
        for wait in waits:
            notable = fight.round == 1 or not wait.who.fighting or felled_by(wait, wait.who)
            if wait.need is Need.OWED and notable:
                return wait
    return waits[0]


def _sole_answer(wait: Wait, progress: Progress) -> str:
    """The answer to the first question, if giving it posts nothing but what was decided."""
    asked = wait.fill({}).next
    if asked is None or not progress.draft.keys() <= {asked.name}:
        return ""
    return every_answer(progress)[asked.name]
