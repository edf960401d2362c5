from bot.cogs.shared.answering import answer_or_ask, button_for
from bot.framework.cog import Cog, route
from bot.framework.request import Request
from bot.services.fights.pending_waits import own_waits, where_things_stand
from bot.ui.message import Message
from rules.core.engine.waits import Need
from rules.refusal import Refusal


class Offers(Cog):
    @route("offer")
    async def take_up(self, request: Request, fight_id: str, verb: str) -> None:
        """The one button for an offer that is open to many."""
        loaded = await request.load_fight(fight_id)
        own = own_waits(loaded, request.caller(loaded))
        waits = [wait for wait in own if wait.need is Need.OFFER and wait.question.verb == verb]
        if not waits:
            raise Refusal(f"That is not open to you now. {where_things_stand(loaded)}")
        if len(waits) == 1:
            await answer_or_ask(request, loaded, waits[0], {})
        else:
            await request.reply(
                Message.saying("For whom?", *(button_for(loaded, w) for w in waits))
            )
