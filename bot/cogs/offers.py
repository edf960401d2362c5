from bot.cogs.support.answering import answer_or_ask, button_for
from bot.cogs.support.cog import Cog, route
from bot.cogs.support.visit import Visit
from bot.services.owing import own_waits, where_things_stand
from bot.ui.message import Message
from rules.core.engine.waits import Need
from rules.refusal import Refusal


class Offers(Cog):
    @route("offer")
    async def take_up(self, visit: Visit, fight_id: str, verb: str) -> None:
        """The one button for an offer that is open to many."""
        sitting = await visit.sitting(fight_id)
        own = own_waits(sitting, visit.caller(sitting))
        waits = [wait for wait in own if wait.need is Need.OFFER and wait.question.verb == verb]
        if not waits:
            raise Refusal(f"That is not open to you now. {where_things_stand(sitting)}")
        if len(waits) == 1:
            await answer_or_ask(visit, sitting, waits[0], {})
        else:
            await visit.reply(Message.saying("For whom?", *(button_for(sitting, w) for w in waits)))
