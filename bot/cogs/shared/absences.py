"""Carrying one player's absence to every fight they have on a server."""

from bot.framework.request import Request
from bot.services.deadlines.players import Away, change_player
from bot.services.fights.loaded_fight import LoadedFight
from rules.core.commands.absence import controlled_by
from rules.core.model.encounter import Phase


async def own_fights(request: Request) -> list[LoadedFight]:
    """The open fights that may concern the user, less those whose game is not installed."""
    bot = request.bot
    installed = {ruleset.id: ruleset for ruleset in bot.rulesets}
    rows = await bot.referee.open_on(request.guild_id, request.user)
    return [bot.referee.load(r, installed[r.ruleset]) for r in rows if r.ruleset in installed]


async def set_away(request: Request, away: Away | None) -> None:
    # Stored first, so that a fight joined while the others are being told is covered too.
    async with request.bot.db.write() as connection:
        await change_player(connection, request.guild_id, request.user, away=away)
    for seen in await own_fights(request):
        if seen.bookkeeping.away.get(request.user) == away:
            continue
        async with request.bot.referee.changing(seen.ruleset, seen.id) as transaction:
            fight = transaction.loaded.fight
            playing = controlled_by(fight, request.user) and fight.phase is not Phase.ENDED
            transaction.set_away(request.user, away if playing else None, by_person=True)
