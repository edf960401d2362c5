import asyncio

from bot.framework.cog import Cog, route
from bot.framework.request import Request
from bot.services.deadlines.absent_players import put_aside
from bot.services.deadlines.expiry import more_time, question_for_gm, skip_all
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import overdue, where_things_stand
from bot.ui.channel.posts import post_messages
from rules.core.access.rights import Right, require
from rules.core.commands import Resume, Skip
from rules.core.engine.waits import Wait
from rules.core.model.text import mention
from rules.refusal import Refusal


class Overdue(Cog):
    """The GM's buttons for a player who has run out of time."""

    @route("decide")
    async def ask_again(self, request: Request, fight_id: str, wait_id: str) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        post = question_for_gm(loaded, *_late(loaded, wait_id))
        post.pings = []
        await request.reply(*await asyncio.to_thread(post_messages, loaded.id, post))

    @route("overdue")
    async def decide(self, request: Request, fight_id: str, choice: str, wait_id: str) -> None:
        seen = await request.load_fight_as_gm(fight_id)
        async with request.changing(seen.ruleset, seen.id) as transaction:
            _, waits = _late(transaction.loaded, wait_id)
            if choice == "more":
                more_time(transaction, request.user, waits)
            else:
                skip = Skip(by=request.caller(seen), wait=waits[0].id, safely=choice == "safe")
                skip_all(transaction, skip, waits, by_person=True)
        await request.confirm(f"Done. {where_things_stand(transaction.loaded)}")

    @route("vanished")
    async def do_without(self, request: Request, fight_id: str, way: str, player: str) -> None:
        seen = await request.load_fight(fight_id)
        async with request.changing(seen.ruleset, seen.id) as transaction:
            loaded, user = transaction.loaded, int(player)
            require(loaded.fight, request.caller(loaded), Right.GM)
            own = [who for who in loaded.fight.fighters if who.controller == user]
            if not (own and loaded.bookkeeping.misses.pop(user, 0)):
                raise Refusal(
                    f"{mention(user)} has posted since, or that is settled already. "
                    f"/gm {way} still works."
                )
            put_aside(transaction, request.caller(loaded), own, bench=way == "bench")
        await request.confirm(f"Done. {where_things_stand(loaded)}")

    @route("unpause")
    async def resume(self, request: Request, fight_id: str) -> None:
        loaded = await request.load_fight(fight_id)
        await request.run(loaded, Resume(by=request.caller(loaded)))
        await request.confirm("Resumed.")


def _late(loaded: LoadedFight, wait_id: str) -> tuple[int, list[Wait]]:
    for player, waits in overdue(loaded).items():
        if any(wait.id == wait_id for wait in waits):
            return player, waits
    raise Refusal(f"That is no longer overdue. {where_things_stand(loaded)}")
