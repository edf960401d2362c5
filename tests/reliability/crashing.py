"""Plays Brawl in a process that is killed again and again: crashing.py FOLDER KILLS SEED

Each line of FOLDER/witness.jsonl is written the moment that Discord, or the dice, saw something.
"""

import asyncio
import json
import os
import re
import secrets
import signal
import sqlite3
import sys
import time
import traceback
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random, SystemRandom

from simcord.http import router

from bot.services.fights.referee import NoFight
from bot.storage import files
from bot.storage.database import Database
from rules.core.engine.waits import blocking_waits
from rules.core.model.encounter import Phase
from rules.core.model.steps import WaitKind
from tests.support.persistent_harness import PersistentHarness

# The outbox forgets what it has sent. This remembers, in the same transaction.
_KEEP_EVERY_POST = """
CREATE TABLE posted AS SELECT * FROM outbox;
CREATE TRIGGER keep AFTER INSERT ON outbox
BEGIN INSERT INTO posted SELECT * FROM outbox WHERE id = new.id; END;
"""


class Witness:
    def __init__(self, file):
        self._file = os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self._dispatch, router.dispatch = router.dispatch, self._receive
        self._random = SystemRandom()
        self.runs = 0

    def note(self, what, *details):
        os.write(self._file, f"{json.dumps([what, *details])}\n".encode())

    def roll(self, sides):
        face = self._random.randint(1, sides)
        self.note("rolled", face)
        return face

    def _receive(self, backend, method, path, **request):
        response = self._dispatch(backend, method, path, **request)
        body = request.get("json") or {}
        if asked := re.fullmatch(r"/interactions/(\d+)/.*/callback", path):
            self.note("asked", int(asked[1]))
        elif path.endswith("/messages/@original"):
            self.note("replied", body.get("content"))
        elif method == "POST" and re.fullmatch(r"/channels/\d+/messages|/webhooks/\d+/[^/]+", path):
            self.note("received", int(response["channel_id"]), body.get("nonce"), body)
        return response


async def take_a_step(harness):
    """The next thing that the fight in the venue's channel needs. It is always one command."""
    try:
        fight = (await harness.load_fight()).fight
    except NoFight:
        fight = None
    if fight is None or fight.phase is Phase.ENDED:
        return await harness.slash(harness.gm, "encounter start", ruleset="brawl", sample=True)
    if fight.phase is Phase.SETUP:
        for player in (harness.alice, harness.bob):
            if all(who.owner != player.id for who in fight.roster):
                return await harness.slash(player, "encounter join")
        return await harness.slash(harness.gm, "encounter begin")
    wait = blocking_waits(fight)[0]
    person, who = harness.person(wait.player or fight.gm), wait.who
    if wait.kind is WaitKind.ROLL:
        return await harness.slash(person, "roll", character=who.name)
    if wait.kind is not WaitKind.DECLARE:
        return await harness.slash(harness.gm, "encounter end")
    turn = {"action": "punch", "target": fight.opponents(who)[0].name, "character": who.name}
    return await harness.slash(person, "declare", **turn, text=f"Words {secrets.token_hex(8)}")


async def play(url, witness, steps, ready=lambda: None):
    harness = PersistentHarness(url, run=witness.runs)
    harness.bot.referee.dice = witness
    async with harness:
        ready()
        for _ in steps:
            harness.channel = secrets.choice(harness.channels[:2])
            await take_a_step(harness)


def play_and_be_killed(url, witness, random, start_up):
    """Returns how long the bot took to start, if it lived so long. One kill in five is earlier."""
    listening, telling = os.pipe()
    if not (child := os.fork()):
        try:
            asyncio.run(play(url, witness, count(), lambda: os.write(telling, b"!")))
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(telling)
    if random.random() < 0.2:
        time.sleep(random.uniform(0, start_up))
    else:
        began = time.monotonic()
        os.read(listening, 1)
        start_up = time.monotonic() - began
        time.sleep(random.uniform(0, start_up))
    os.kill(child, signal.SIGKILL)
    _, status = os.waitpid(child, 0)
    os.close(listening)
    assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL, "it died by itself"
    return start_up


async def set_up(url):
    async with Database(url) as db:
        await db.migrate()
    with closing(sqlite3.connect(db.file)) as connection:
        connection.executescript(_KEEP_EVERY_POST)


def main(folder, kills, seed):
    file, witness = folder / "riposte.db", Witness(folder / "witness.jsonl")
    url, random, start_up = f"sqlite:///{file}", Random(seed), 0.2
    asyncio.run(set_up(url))
    # Playing here first leaves every import and model ready for the forks.
    asyncio.run(play(url, witness, range(14)))
    for _ in range(kills):
        witness.runs += 1
        start_up = play_and_be_killed(url, witness, random, start_up)
        files.verify(file)
        with files.reading(file) as connection:
            witness.note(
                "killed", connection.exec_driver_sql("SELECT count(*) FROM outbox").scalar()
            )
    witness.runs += 1
    asyncio.run(play(url, witness, range(2)))


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1] / "support" / "site"))
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
