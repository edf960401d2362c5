"""Carrying one player's absence to every fight they have on a server."""

from bot.cogs.support.visit import Visit
from bot.services.players import Away, change_player
from bot.services.sitting import Sitting
from rules.core.commands.absence import controlled_by
from rules.core.model.encounter import Phase


async def own_fights(visit: Visit) -> list[Sitting]:
    """The open fights that may concern the visitor, less those whose game is not installed."""
    bot = visit.bot
    installed = {ruleset.id: ruleset for ruleset in bot.rulesets}
    rows = await bot.referee.open_on(visit.guild_id, visit.user)
    return [bot.referee.load(r, installed[r.ruleset]) for r in rows if r.ruleset in installed]


async def set_away(visit: Visit, away: Away | None) -> None:
    # Stored first, so that a fight joined while the others are being told is covered too.
    async with visit.bot.db.write() as connection:
        await change_player(connection, visit.guild_id, visit.user, away=away)
    for seen in await own_fights(visit):
        if seen.desk.away.get(visit.user) == away:
            continue
        async with visit.bot.referee.changing(seen.ruleset, seen.id) as transaction:
            fight = transaction.sitting.fight
            playing = controlled_by(fight, visit.user) and fight.phase is not Phase.ENDED
            transaction.set_away(visit.user, away if playing else None, by_person=True)
