"""One of several bot processes on one database: rival.py URL SHARD

Before each race it prints a line and waits for one, so that all set off together.
"""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from bot.registry import Registry
from bot.services.fights.referee import Referee
from bot.services.posting.outbox import Outbox
from bot.services.shards import Shards
from bot.storage.database import Database
from rules.core.access.rights import Caller
from rules.core.commands import Open, SetCoGm
from rules.dice import RandomDice
from rules.refusal import Refusal

GM = Caller(user=7)
CHANGES = 20
CONTESTED = 5


def referee_on(db):
    return Referee(db, RandomDice(Random(1)), lambda: datetime.now(UTC))


async def open_fight(referee, guild_id, channel_id):
    brawl = Registry()["brawl"]
    opening = Open(by=GM, setup=brawl.sample, sample=True)
    return (await referee.start(brawl, guild_id, channel_id, "Race", opening)).loaded


def report(result):
    print(result, flush=True)
    sys.stdin.readline()


async def main(url, shard):
    async with Database(url) as db:
        referee = referee_on(db)
        report("ready")
        await db.migrate()
        await open_fight(referee, 10**9 * 2**22 + shard * 2**22, 100 + shard)
        report("migrated")
        try:
            await open_fight(referee, 0, CONTESTED)
            report("started")
        except Refusal:
            report("refused")
        fight = await referee.latest_in(0, CONTESTED)
        for number in range(CHANGES):
            change = SetCoGm(by=GM, user=100 + shard, helping=number % 2 == 1)
            await referee.run(Registry()["brawl"], fight.id, change)
        report(sorted(await Outbox(db, Shards(2, [shard])).channels_behind()))


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1] / "support" / "site"))
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
