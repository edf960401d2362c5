import asyncio
import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Final

import typer
from sqlalchemy import event

from benchmarks.pace.report import figures, table_lines
from benchmarks.pace.table import ARMS, Match, Tally
from bot.registry import Registry
from bot.storage.database import Database

_SEEDS_A_BATCH: Final = 10


def play_batch(ruleset_id: str, seeds: range) -> dict[str, list[Tally]]:
    with TemporaryDirectory() as folder:
        return asyncio.run(_play_batch(Database(f"sqlite:///{folder}/pace.db"), ruleset_id, seeds))


async def _play_batch(db: Database, ruleset_id: str, seeds: range) -> dict[str, list[Tally]]:
    @event.listens_for(db.writer.sync_engine, "connect")
    def skip_fsync(driver: Any, _: object) -> None:
        # The clock is virtual, so the disk's speed changes no figure.
        driver.cursor().execute("PRAGMA synchronous=OFF")

    ruleset = Registry()[ruleset_id]
    try:
        await db.migrate()
        return {
            name: [await Match(db, ruleset, arm, seed).play() for seed in seeds]
            for name, arm in ARMS.items()
        }
    finally:
        await db.close()


def main(
    seeds: Annotated[int, typer.Option(min=1, help="Fights for each game and arm.")] = 200,
    ruleset: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Measure the hours that a round takes, with no aids, with each, and with all."""
    ids = [game.id for game in Registry()]
    if ruleset not in (None, *ids):
        raise typer.BadParameter(f"Choose from {', '.join(ids)}.", param_hint="--ruleset")
    batches = [
        (game, range(first, min(first + _SEEDS_A_BATCH, seeds)))
        for game in ([ruleset] if ruleset else ids)
        for first in range(0, seeds, _SEEDS_A_BATCH)
    ]
    tallies: dict[str, dict[str, list[Tally]]] = defaultdict(lambda: defaultdict(list))
    with ProcessPoolExecutor() as pool:
        running = [(game, pool.submit(play_batch, game, batch)) for game, batch in batches]
        for game, future in running:
            for arm, fights in future.result().items():
                tallies[game][arm] += fights
    games = {game: figures(arms) for game, arms in tallies.items()}
    print(json.dumps(games, indent=2) if as_json else "\n".join(table_lines(games)))


if __name__ == "__main__":
    typer.run(main)
