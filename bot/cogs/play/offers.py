from bot.cogs.shared.answering import answer_or_ask
from bot.framework.cog import Cog, route
from bot.framework.request import Request
from bot.services.fights.answering import open_offers
from bot.services.posting.posts import private_prompt
from bot.ui.message import Message
from bot.ui.private.answering import prompt_buttons


class Offers(Cog):
    @route("offer")
    async def take_up(self, request: Request, fight_id: str, verb: str) -> None:
        """The one button for something that many may do, and that holds nobody up."""
        loaded = await request.load_fight(fight_id)
        waits = open_offers(loaded, request.caller(loaded), verb)
        if len(waits) == 1:
            await answer_or_ask(request, loaded, waits[0], {})
        else:
            buttons = prompt_buttons(loaded.id, (private_prompt(loaded, wait) for wait in waits))
            await request.reply(Message.saying("For whom?", *buttons))
