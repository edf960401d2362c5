import asyncio
import gc
import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from benchmarks.cost import commands
from benchmarks.cost.fights import deliver_everything, new_database, populate
from bot.registry import Registry

_FEW, _MANY = 100, 10_000
_COMMANDS, _LONG_FIGHT, _STARTS = 400, 5000, 5


async def _service_figures(folder: Path) -> dict[str, Any]:
    rulesets = list(Registry())
    gc.freeze()  # As `riposte run` does once it has started.
    by_game = {r.id: await commands.command_ratio(folder, r, _COMMANDS) for r in rulesets}
    few, many = await new_database(folder / "few.db"), await new_database(folder / "many.db")
    await populate(few, rulesets, _FEW)
    await populate(many, rulesets, _MANY)
    rounds = _FEW // len(rulesets)
    fights = await commands.fights_ratio(few, many, rulesets, (_FEW, _MANY), rounds)
    await deliver_everything(many)
    for db in (few, many):
        await db.close()
    history, growth = await commands.history_ratio(
        folder, Registry()["flamepunk"], _LONG_FIGHT, _COMMANDS
    )
    return {
        "command_ratio": max(ratio for ratio, _, _ in by_game.values()),
        "fights_ratio": fights,
        "history_ratio": history,
        "mb_per_1000_commands": growth,
        "by_game": {
            game: dict(zip(("ratio", "command_ms", "bare_ms"), figures, strict=True))
            for game, figures in by_game.items()
        },
    }


def _live(measure: str, database: Path | str) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.cost.live", measure, str(database)]
    figures: dict[str, float] = json.loads(subprocess.check_output(command))
    return figures


def _start_up_ratio(empty: Path, full: Path) -> float:
    # The first start of each creates tables or records the synced commands, so it is not counted.
    pairs = [[_live("start_up", db)["seconds"] for db in (empty, full)] for _ in range(_STARTS + 1)]
    return median(full for _, full in pairs[1:]) / median(empty for empty, _ in pairs[1:])


def main(as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    # Not in the system's temporary folder, which may be memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as name:
        folder = Path(name)
        figures = asyncio.run(_service_figures(folder))
        figures["start_up_ratio"] = _start_up_ratio(folder / "empty.db", folder / "many.db")
        # SimCord gives out the same channel ids each time, so each needs its own copy.
        for measure in ("resting", "burst"):
            figures |= _live(measure, shutil.copy(folder / "many.db", folder / f"{measure}.db"))
        figures |= _live("api_calls", folder / "calls.db")
        figures |= _live("stall_figures", folder / "stalls.db")
    rounded = json.loads(json.dumps(figures), parse_float=lambda text: round(float(text), 2))
    if as_json:
        print(json.dumps(rounded))
    else:
        print("\n".join(f"{name}: {figure}" for name, figure in rounded.items()))


typer.run(main)
