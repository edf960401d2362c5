import asyncio
import json
from statistics import mean
from typing import Annotated

import discord
import typer

from benchmarks.table.making import RECIPES, count_making_taps
from benchmarks.table.playing import count_taps, read_channel
from bot.demo.server import sample_fight
from bot.registry import Registry
from rules.core.ruleset import AnyRuleset


async def measure(ruleset: AnyRuleset, seeds: range) -> dict[str, float]:
    channels, taps, retargeted = [], [], []
    for seed in seeds:
        async with sample_fight(ruleset, seed) as server:
            channels.append(await read_channel(server, seed))
        async with sample_fight(ruleset, seed) as server:
            taps += await count_taps(server, seed)
        async with sample_fight(ruleset, seed) as server:
            retargeted += await count_taps(server, seed, another_target=True)
    turns = sum(channel.declarations for channel in channels)
    figures = {
        "turns": turns,
        "messages_per_turn": round(sum(len(channel.messages) for channel in channels) / turns, 2),
        "words_per_turn": round(sum(channel.words for channel in channels) / turns, 1),
        "taps_per_turn": round(mean(taps), 1),
        "most_taps": max(taps),
        "most_taps_with_another_target": max(retargeted),
    }
    if ruleset.id in RECIPES:
        async with sample_fight(ruleset, seeds[0]) as server:
            figures["taps_for_a_character"] = await count_making_taps(server)
    return figures


def main(
    seeds: Annotated[int, typer.Option(min=1, help="Fights of each game.")] = 5,
    ruleset: Annotated[str | None, typer.Option(help="One game's id, rather than all.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Count the messages, words and taps of a turn, and the taps that make a character."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    registry = Registry()
    games = [registry.find(ruleset)] if ruleset else list(registry)
    figures = {game.id: asyncio.run(measure(game, range(1, seeds + 1))) for game in games}
    if as_json:
        print(json.dumps(figures, indent=2))
        return
    print(
        "| Game | Declarations | Messages for each | Words for each "
        "| Taps for an attack | At most | With another target, at most | Taps for a character |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for game in games:
        print(f"| {game.title} | {' | '.join(map(str, figures[game.id].values()))} |")


if __name__ == "__main__":
    typer.run(main)
