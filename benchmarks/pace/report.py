from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any

from benchmarks.pace.table import Tally

Figures = dict[str, Any]


def figures(tallies: Mapping[str, Sequence[Tally]]) -> Figures:
    """One game's median hours per round under each arm's name, and the rest under `arms`."""
    hours = {arm: median(t.hours / t.rounds for t in fights) for arm, fights in tallies.items()}
    arms = {
        arm: {
            "speedup": round(hours["none"] / hours[arm], 2),
            "waits_per_round": round(median(t.waits / t.rounds for t in fights), 2),
            "rounds": median(t.rounds for t in fights),
            "days_per_fight": round(median(t.hours for t in fights) / 24, 1),
            "plans_run": sum(t.plans_run for t in fights),
            "plans_stale": sum(t.plans_stale for t in fights),
            "heroes_won": sum(t.heroes_won for t in fights),
            "unfinished": sum(not t.finished for t in fights),
        }
        for arm, fights in tallies.items()
    }
    rounded = {arm: round(figure, 2) for arm, figure in hours.items()}
    return {**rounded, "seeds": len(tallies["none"]), "arms": arms}


def table_lines(games: Mapping[str, Figures]) -> Iterator[str]:
    """A Markdown table, as docs/performance.md has it."""
    yield (
        "| Game | Aids | Hours a round | Faster | Waits a round | Rounds | Days a fight "
        "| Stale plans | Heroes won | Unfinished |"
    )
    yield "|---|---|" + "--:|" * 8
    for game, found in games.items():
        for name, arm in found["arms"].items():
            plans = arm["plans_run"] + arm["plans_stale"]
            stale = f"{arm['plans_stale'] / plans:.0%}" if plans else "–"
            yield (
                f"| {game} | {name} | {found[name]:.1f} | {arm['speedup']:.2f}× "
                f"| {arm['waits_per_round']:.1f} | {arm['rounds']:g} | {arm['days_per_fight']} "
                f"| {stale} | {arm['heroes_won'] / found['seeds']:.0%} | {arm['unfinished']} |"
            )
