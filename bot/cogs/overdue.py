import asyncio

from bot.cogs.support.cog import Cog, route
from bot.cogs.support.visit import Visit
from bot.services.deadlines import more_time, question_for_gm, skip_all
from bot.services.owing import overdue, where_things_stand
from bot.services.sitting import Sitting
from bot.services.vanished import put_aside
from bot.ui.posts import post_messages
from rules.core.access.rights import Right, require
from rules.core.commands import Resume, Skip
from rules.core.engine.waits import Wait
from rules.core.model.text import mention
from rules.refusal import Refusal


class Overdue(Cog):
    """The GM's buttons for a player who has run out of time."""

    @route("decide")
    async def ask_again(self, visit: Visit, fight_id: str, wait_id: str) -> None:
        sitting = await visit.gm_sitting(fight_id)
        post = question_for_gm(sitting, *_late(sitting, wait_id))
        post.pings = []
        await visit.reply(*await asyncio.to_thread(post_messages, sitting.id, post))

    @route("overdue")
    async def decide(self, visit: Visit, fight_id: str, choice: str, wait_id: str) -> None:
        seen = await visit.gm_sitting(fight_id)
        async with visit.changing(seen.ruleset, seen.id) as transaction:
            _, waits = _late(transaction.sitting, wait_id)
            if choice == "more":
                more_time(transaction, visit.user, waits)
            else:
                skip = Skip(by=visit.caller(seen), wait=waits[0].id, safely=choice == "safe")
                skip_all(transaction, skip, waits, by_person=True)
        await visit.confirm(f"Done. {where_things_stand(transaction.sitting)}")

    @route("vanished")
    async def do_without(self, visit: Visit, fight_id: str, way: str, player: str) -> None:
        seen = await visit.sitting(fight_id)
        async with visit.changing(seen.ruleset, seen.id) as transaction:
            sitting, user = transaction.sitting, int(player)
            require(sitting.fight, visit.caller(sitting), Right.GM)
            own = [who for who in sitting.fight.fighters if who.controller == user]
            if not (own and sitting.desk.misses.pop(user, 0)):
                raise Refusal(
                    f"{mention(user)} has posted since, or that is settled already. "
                    f"/gm {way} still works."
                )
            put_aside(transaction, visit.caller(sitting), own, bench=way == "bench")
        await visit.confirm(f"Done. {where_things_stand(sitting)}")

    @route("unpause")
    async def resume(self, visit: Visit, fight_id: str) -> None:
        sitting = await visit.sitting(fight_id)
        await visit.run(sitting, Resume(by=visit.caller(sitting)))
        await visit.confirm("Resumed.")


def _late(sitting: Sitting, wait_id: str) -> tuple[int, list[Wait]]:
    for player, waits in overdue(sitting).items():
        if any(wait.id == wait_id for wait in waits):
            return player, waits
    raise Refusal(f"That is no longer overdue. {where_things_stand(sitting)}")
