from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.cogs.shared.coming_turn import fight_and_combatant
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import settings_panel
from bot.framework.subjects import OrdersSubject, SavedOrdersSubject
from bot.services.automation import orders
from bot.ui.message import Message
from bot.ui.private.automation import new_orders_sentence, orders_lines, saved_orders_lines
from rules.core.commands.automation import AdoptHabit, SetOrder
from rules.core.model.text import listed


@autocomplete.suggester
async def _characters(request: Request) -> autocomplete.Suggestions:
    return await orders.order_takers(request.library, await request.fight_in_play())


class StandingOrders(Cog):
    @command(
        "Set how a character reacts, chooses and rolls without being asked",
        character="One of yours, in this fight or your library; the GM names an NPC or a group",
    )
    @app_commands.autocomplete(character=_characters)
    async def orders(self, request: Request, character: str | None = None) -> None:
        loaded = await request.fight_in_play()
        if saved := await orders.saved_character_meant(request.library, loaded, character):
            await open_panel(request, PanelRequest(SavedOrdersSubject(saved.id)))
        elif loaded:
            group = orders.group_meant(loaded, request.caller(loaded), character)
            keys = ",".join(who.key for who in group)
            await open_panel(request, PanelRequest(OrdersSubject(loaded.id, keys)))

    @panel(OrdersSubject)
    async def orders_panel(self, request: Request, subject: OrdersSubject) -> Panel:
        loaded = await request.load_fight(subject.fight)
        caller = request.caller(loaded)
        group = orders.own_group(loaded, caller, subject.keys)

        async def change(name: str, value: str) -> None:
            order = SetOrder(by=caller, who=subject.keys, name=name, value=value)
            done = await request.run(loaded, order)
            await orders.keep_orders(request.library, done.loaded, group)

        settings = orders.order_settings(loaded, group[0])
        title = f"Orders: {listed(who.name for who in group)}"
        return settings_panel(title, orders_lines(group, settings), settings, change, subject)

    @panel(SavedOrdersSubject)
    async def saved_orders_panel(self, request: Request, subject: SavedOrdersSubject) -> Panel:
        saved = await orders.saved_character(request.library, subject.entry)

        async def change(name: str, value: str) -> None:
            await orders.set_saved_order(request.library, saved, name, value)

        title, settings = f"Orders: {saved.name}", orders.saved_order_settings(saved)
        return settings_panel(title, saved_orders_lines(settings), settings, change, subject)

    @route("always")
    async def always(self, request: Request, fight_id: str, who_id: str, wait_id: str) -> None:
        before, who = await fight_and_combatant(request, fight_id, who_id)
        habit = AdoptHabit(by=request.caller(before), who=who.key, wait=wait_id)
        after = (await request.run(before, habit)).loaded
        await orders.keep_orders(request.library, after, [who])
        sentence = new_orders_sentence(who, orders.changed_orders(before, after, who))
        await request.confirm(Message.saying(sentence, *next_buttons(request, after)))
