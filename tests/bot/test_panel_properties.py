"""Several panels stay open on one turn while the fight changes under them."""

import re
from random import Random

import pytest

from bot.services.fights.journal import read_journal
from rules.core.engine.waits import blocking_waits
from rules.core.model.events import Prose
from rules.core.model.steps import Turn
from rules.core.model.text import plain
from tests.support.bot_harness import controls, messages_of, text

GAMES = ["flamepunk", "runic-flux", "aprpg", "post-roll-post"]
FINISHING = ("Write and", "Declare")


class Player:
    """One player, who presses anything on any of their last few messages."""

    def __init__(self, harness, seed):
        self.harness, self.random, self.person = harness, Random(seed), harness.alice
        self.panels, self.boxes = [], []
        self.written, self.handed_back = [], ""
        self.applied = self.asked_again = 0

    async def own_turn(self):
        """Skips everyone else. None once the player is out or the fight is over."""
        for _ in range(30):
            fight = (await self.harness.load_fight()).fight
            waits = blocking_waits(fight)
            own = [w for w in waits if w.player == self.person.id and isinstance(w.question, Turn)]
            if own or not waits:
                return next(iter(own), None)
            await self.harness.slash(self.harness.gm, "gm skip")
        return None

    def new_prose(self):
        self.written.append(f"Passage{len(self.written)}end")
        return self.written[-1]

    def receive(self, reply):
        for message in messages_of(reply):
            if message.embeds and message.components:
                older = [panel for panel in self.panels if panel.id != message.id]
                self.panels = [*older[-2:], message]
            else:
                self.panels = [panel for panel in self.panels if panel.id != message.id]
                self.handed_back += message.content
        self.asked_again += "changed since it was shown" in text(reply)

    async def open_a_panel(self, turn):
        command = self.random.choice(["declare", "declare", "odds"])
        writes = command == "declare" and self.random.random() < 0.3
        options = {"text": self.new_prose()} if writes else {}
        self.receive(await self.harness.slash(self.person, command, **options))

    async def change_the_fight(self, turn):
        random, fight = self.random, turn.fight
        foe = random.choice(fight.opponents(turn.who))
        command, options = "gm effect", {"who": turn.who.name, "name": "Ill", "modifier": -1}
        if fight.board and random.random() < 0.6:
            square = random.choice(list(fight.board.floor()))
            who = random.choice([turn.who, foe]).name
            command, options = "gm set", {"who": who, "value": "square", "to": square}
        elif len(fight.opponents(turn.who)) > 2 and random.random() < 0.5:
            command, options = "npc remove", {"who": foe.name}
        await self.harness.slash(self.harness.gm, command, **options)

    async def press(self, turn, wanted=lambda control: True):
        if len(self.panels) < 2:
            return await self.open_a_panel(turn)
        every = controls(self.panels)
        panel, control = self.random.choice([pair for pair in every if wanted(pair[1])] or every)
        if hasattr(control, "options"):
            values = [self.random.choice(control.options).value]
            pressing = self.person.select(panel, values, custom_id=control.custom_id)
        else:
            pressing = self.person.click(panel, custom_id=control.custom_id)
        reply = await self.checked(turn, text(panel), pressing)
        if reply.modal:
            assert 1 <= len(reply.modal["components"]) <= 5
            if "prose" in control.label or "Write" in control.label:
                self.boxes.append((reply, text(panel)))
        return None

    async def pick(self, turn):
        await self.press(turn, lambda control: hasattr(control, "options"))

    async def finish(self, turn):
        await self.press(turn, lambda c: getattr(c, "label", "").startswith(FINISHING))

    async def submit_a_box(self, turn):
        if self.boxes:
            box, said = self.boxes.pop(self.random.randrange(len(self.boxes)))
            earlier = box.modal["components"][0]["component"].get("value") or ""
            writing = self.harness.write(self.person, box, f"{earlier} {self.new_prose()}")
            assert (await self.checked(turn, said, writing)).modal is None

    async def checked(self, turn, said, doing):
        """Whatever this declares, the message that `said` must have described."""
        version = (await self.harness.load_fight()).version
        reply = await doing
        self.receive(reply)
        assert "went wrong" not in text(reply)
        for line in await self.journal(after=version):
            if line.entry.command == "Answer" and line.entry.arguments["wait"] == turn.id:
                review = plain(turn.fill(line.entry.arguments["draft"]).review)
                assert review
                assert review in re.sub(r"[*\\]", "", said)
                self.applied += 1
                self.panels = self.panels[-1:]
        return reply

    async def journal(self, after=0):
        lines = await read_journal(self.harness.bot.db, (await self.harness.load_fight()).id)
        return [line for line in lines if line.version > after]

    async def lost_prose(self):
        events = [event for line in await self.journal() for event in line.entry.events]
        posted = "".join(event.text for event in events if isinstance(event, Prose))
        kept = ""
        if await self.own_turn():
            kept = text(await self.harness.slash(self.person, "declare"))
        return [words for words in self.written if words not in posted + kept + self.handed_back]


async def play(harness, game, seed, steps):
    await harness.start(game, players=1)
    player = Player(harness, seed)
    moves = [player.pick, player.finish, player.change_the_fight] * 3
    moves += [player.press, player.submit_a_box] * 2 + [player.open_a_panel]
    for _ in range(steps):
        if turn := await player.own_turn():
            await player.random.choice(moves)(turn)
    assert await player.lost_prose() == []
    return player


async def test_what_is_applied_is_what_the_pressed_message_said(harness):
    player = await play(harness, "aprpg", 0, 40)
    assert player.applied
    assert player.asked_again
    assert player.written


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
async def test_it_holds_in_every_game(harness, game, seed):
    assert (await play(harness, game, seed, 120)).applied
