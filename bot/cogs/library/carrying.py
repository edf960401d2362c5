from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.services.fights.referee import NoFight
from bot.services.library.carrying import carry_over
from bot.ui.library.entries import carried_messages


class Carrying(Cog):
    group = "encounter"

    @command("Let characters keep their injuries, items and sheet changes from the last fight (GM)")
    async def carry(self, request: Request) -> None:
        try:
            ended = await self.bot.referee.last_ended_in(request.guild_id, request.channel_id)
        except NoFight:
            await _carry(request, None, sheets=True)
        else:
            await _carry(request, ended.id, sheets=True)

    @route("carry")
    async def carry_tapped(self, request: Request, fight_id: str) -> None:
        await _carry(request, int(fight_id), sheets=True)

    @route("carry_conditions")
    async def carry_conditions(self, request: Request, fight_id: str) -> None:
        await _carry(request, int(fight_id), sheets=False)


async def _carry(request: Request, fight_id: int | None, *, sheets: bool) -> None:
    loaded = await request.load_fight_as_gm(fight_id)
    async with request.changing(loaded) as transaction:
        carried = await carry_over(transaction, request.caller(loaded), sheets=sheets)
    unreached = []
    for saved, change in carried.changes:
        unreached += await request.fight_updates.send(saved, change)
    first, *rest = carried_messages(loaded, carried, unreached)
    await request.confirm(first)
    await request.reply(*rest)
