from bot.framework.cog import Cog, route
from bot.framework.request import Request
from bot.services.deadlines.absent_players import play_without_missing
from bot.services.deadlines.expiry import question_for_gm
from bot.services.deadlines.skipping import decide_overdue, late_player
from bot.services.fights.pending_waits import where_things_stand
from bot.ui.channel.posts import post_messages
from rules.core.commands import Resume


class Overdue(Cog):
    """The GM's buttons for a player who has run out of time."""

    @route("decide")
    async def ask_again(self, request: Request, fight_id: str, wait_id: str) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        post = question_for_gm(loaded, *late_player(loaded, wait_id))
        await request.reply(*post_messages(loaded.id, post))

    @route("overdue")
    async def decide(self, request: Request, fight_id: str, choice: str, wait_id: str) -> None:
        seen = await request.load_fight_as_gm(fight_id)
        async with request.changing(seen) as transaction:
            decide_overdue(transaction, request.caller(seen), wait_id, choice)
        await request.confirm(f"Done. {where_things_stand(transaction.loaded)}")

    @route("vanished")
    async def do_without(self, request: Request, fight_id: str, way: str, player: str) -> None:
        seen = await request.load_fight(fight_id)
        async with request.changing(seen) as transaction:
            caller = request.caller(transaction.loaded)
            play_without_missing(transaction, caller, int(player), way)
        await request.confirm(f"Done. {where_things_stand(transaction.loaded)}")

    @route("unpause")
    async def resume(self, request: Request, fight_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        await request.run(loaded, Resume(by=request.caller(loaded)))
        await request.confirm("Resumed.")
