"""SimCord takes one action at a time, so these race below the cogs, on real connections."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack

import pytest

from bot.registry import Registry
from bot.services.drafts import Drafts
from bot.services.fights.referee import CHANNEL_TAKEN
from bot.storage.database import Database
from rules.core.commands import Answer, Begin, SetCoGm
from rules.core.engine.waits import blocking_waits
from rules.refusal import Refusal
from tests.reliability.rival import CHANGES, CONTESTED, GM, open_fight, referee_on
from tests.support.databases import contents, contents_at
from tests.support.paths import ROOT


@pytest.fixture
async def referees(database_url, with_brawl):
    """Fifty, on five sets of connections that share no lock but the database's own."""
    async with AsyncExitStack() as stack:
        dbs = [await stack.enter_async_context(Database(database_url)) for _ in range(5)]
        for db in dbs:
            await db.migrate()
        yield [referee_on(db) for db in dbs] * 10


async def refusals_of(attempts):
    """Anything but a result or a Refusal fails the test."""

    async def refusal_of(attempt):
        try:
            await attempt
        except Refusal as refusal:
            return str(refusal)

    return [refusal for refusal in await asyncio.gather(*map(refusal_of, attempts)) if refusal]


async def test_fifty_answers_to_one_wait_give_one_result(referees):
    first, brawl = referees[0], Registry()["brawl"]
    loaded = await open_fight(first, 1, 2)
    async with first.changing(brawl, loaded.id) as transaction:
        transaction.loaded.fight[2].side = "Others"
        transaction.apply(Begin(by=GM))
        (turn,) = blocking_waits(transaction.loaded.fight)
        transaction.apply(Answer(by=GM, wait=turn.id, draft={"action": "punch", "target": "c:2"}))
    (swing,) = blocking_waits(transaction.loaded.fight)
    before = await contents(first.db)

    roll = Answer(by=GM, wait=swing.id)
    attempts = [r.run(brawl, loaded.id, roll, 1000 + n) for n, r in enumerate(referees)]

    assert len(await refusals_of(attempts)) == 49
    after = await contents(first.db)
    (line,) = after["journal"][len(before["journal"]) :]
    assert len(json.loads(line["entry"])["throws"]) == 1
    assert len(after["outbox"]) == len(before["outbox"]) + 1


async def test_many_starts_in_a_channel_give_one_fight(referees):
    refusals = await refusals_of(open_fight(referee, 1, 2) for referee in referees)

    assert refusals == [CHANNEL_TAKEN] * 49
    stored = await contents(referees[0].db)
    assert [len(stored[table]) for table in ("fights", "journal", "outbox")] == [1, 1, 1]


async def test_a_repeated_interaction_counts_once(referees):
    loaded = await open_fight(referees[0], 1, 2)
    # The rules would accept this one any number of times.
    command = SetCoGm(by=GM, user=8)

    async with referees[0].changing(loaded.ruleset, loaded.id, 99) as transaction:
        transaction.apply(command)
        repeats = (r.run(loaded.ruleset, loaded.id, command, 99) for r in referees[1:10])
        refusals = asyncio.create_task(refusals_of(repeats))
        await asyncio.sleep(0.4)  # so that they are waiting on its lock when it commits

    assert await refusals == ["That has been done already."] * 9
    assert len((await contents(referees[0].db))["journal"]) == 2


async def test_many_taps_share_one_draft(referees):
    taps = [Drafts(r.db, r.clock).begin(1, 2, "answer", "3") for r in referees]
    assert len({draft.id for draft in await asyncio.gather(*taps)}) == 1


async def test_two_processes_share_one_database(postgres_url):
    rivals = [
        await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.reliability.rival", postgres_url, shard),
            stdin=PIPE,
            stdout=PIPE,
            cwd=ROOT,
        )
        for shard in "01"
    ]

    async def race():
        reports = [(await rival.stdout.readline()).decode().strip() for rival in rivals]
        for rival in rivals:
            rival.stdin.write(b"go\n")
        return reports

    try:
        assert await race() == ["ready", "ready"]
        assert await race() == ["migrated", "migrated"]
        assert sorted(await race()) == ["refused", "started"]
        assert await race() == [f"[{CONTESTED}, 100]", "[101]"]
    finally:
        for rival in rivals:
            await rival.communicate(b"")

    stored = await contents_at(postgres_url)
    (fight,) = (row for row in stored["fights"] if row["channel_id"] == CONTESTED)
    assert sorted(json.loads(fight["snapshot"])["co_gms"]) == [100, 101]
    assert sum(line["fight_id"] == fight["id"] for line in stored["journal"]) == 1 + 2 * CHANGES
    posts = [post["version"] for post in stored["outbox"] if post["fight_id"] == fight["id"]]
    assert posts == sorted(posts)
