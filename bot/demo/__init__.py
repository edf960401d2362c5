"""`riposte demo`: the real bot on SimCord's Discord, with a database that is thrown away."""

import asyncio

import discord

from bot.demo.autoplay import Autoplay
from bot.demo.page import serve_page
from bot.demo.server import DemoServer, public_posts, sample_fight
from bot.demo.solo import Solo
from bot.demo.transcript import transcribed
from bot.registry import Registry
from bot.stopping import until_stopped
from rules.refusal import Refusal


def run_demo(
    ruleset_id: str | None, seed: int | None, *, auto: bool, solo: bool, port: int
) -> None:
    games = Registry()
    try:
        ruleset = games.find(ruleset_id) if ruleset_id else next(iter(games))
    except Refusal:
        ids = ", ".join(game.id for game in games)
        raise SystemExit(f"--ruleset takes one of {ids}, not “{ruleset_id}”.") from None
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    async def perform() -> None:
        async with sample_fight(ruleset, seed, solo=solo) as server:
            if auto:
                await _print_whole_fight(server, seed)
            else:
                alone = await Solo.begin(server, seed) if solo else None
                await until_stopped(serve_page(server, port, alone))

    asyncio.run(perform())


async def _print_whole_fight(server: DemoServer, seed: int | None) -> None:
    await Autoplay(server, seed).play()
    for post in public_posts(server):
        print(transcribed(server, post), end="\n\n")
