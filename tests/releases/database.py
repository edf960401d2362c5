"""A database with a fight of each game under way, a library, a draft and an unsent post."""

import asyncio
from tempfile import TemporaryDirectory

from bot.demo.autoplay import Autoplay
from bot.storage import files
from rules.core.engine.waits import blocking_waits
from rules.core.model.steps import WaitKind
from tests.storage.lasting import LastingVenue

GAMES = ("flamepunk", "runic-flux", "aprpg", "post-roll-post")
UNSENT = "is now a co-GM"
DRAFTED = "Words that were never submitted."
SAVED = "Understudy"


def mid_turn(fight):
    return blocking_waits(fight)[0].kind is not WaitKind.DECLARE


async def play_until(venue, done):
    """Everyone plays the fight in the venue's channel through commands and buttons."""
    venue.ruleset = (await venue.sitting()).ruleset
    async for _ in Autoplay(venue).posts():
        if done((await venue.sitting()).fight):
            return


async def build(target):
    with TemporaryDirectory() as folder:
        async with LastingVenue(f"sqlite:///{folder}/riposte.db") as venue:
            for game, channel in zip(GAMES, venue.channels, strict=True):
                venue.channel = channel
                await venue.start(game, players=3)
                await play_until(venue, lambda fight: fight.round > 1 and mid_turn(fight))
            await venue.slash(venue.alice, "character create", name=SAVED, ruleset=GAMES[0])
            await venue.slash(venue.alice, "quiet", hours="23-7", zone="Europe/Paris")
            await venue.slash(venue.gm, "plan", character=await _an_npc(venue), text=DRAFTED)
            venue.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
            await venue.slash(venue.gm, "gm co-gm", user=venue.carol)
            await asyncio.to_thread(files.copy, venue.bot.db.file, target)


async def _an_npc(venue):
    return next(who.name for who in (await venue.sitting()).fight.fighters if who.npc)
