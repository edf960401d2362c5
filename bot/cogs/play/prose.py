from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.framework.cog import Cog, route
from bot.framework.panels import PanelRequest, open_panel
from bot.framework.prose_input import stored_text
from bot.framework.request import Interaction, Request
from bot.framework.subjects import AnswerSubject, WhoseSubject
from bot.services.fights.pending_waits import where_things_stand
from bot.services.posting import prose
from bot.ui.channel.prose import prose_message
from bot.ui.message import Message, custom_id, text_modal
from bot.workers.webhooks import Webhooks
from rules.core.access.rights import require_message_author
from rules.core.model.text import clean, named
from rules.refusal import Refusal


class ProseMenus(Cog):
    """What a long press on a message offers, under Apps."""

    async def cog_load(self) -> None:
        self._add_menu("Use as declaration", self.declare_with)
        self._add_menu("Use as resolution", self.resolve_with)
        self._add_menu("Add to the story", self.add_to_story)
        self._add_menu("Correct my prose", self.ask_for_correction, opens_modal=True)

    def _add_menu(
        self,
        name: str,
        handler: Callable[[Request, discord.Message], Awaitable[None]],
        *,
        opens_modal: bool = False,
    ) -> None:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            request = Request.of(interaction)
            try:
                await handler(request, message)
            except Refusal as refusal:
                await request.fail(refusal)

        extras = {"self_acknowledged": opens_modal}
        self.bot.tree.add_command(
            app_commands.ContextMenu(name=name, callback=callback, extras=extras)
        )

    async def declare_with(self, request: Request, message: discord.Message) -> None:
        own, loaded = _own_message(request, message), await request.load_fight()
        caller = request.caller(loaded)
        async with request.changing(loaded) as transaction:
            await prose.require_not_in_story(transaction, own)
            turns = prose.adopt_declaration(transaction, loaded, caller, own)
        note = "That is your declaration's prose."
        if len(turns) == 1:
            await open_panel(
                request, PanelRequest(AnswerSubject.of(loaded, turns[0]), None, own.text, note)
            )
        elif turns:
            await open_panel(
                request, PanelRequest(WhoseSubject(loaded.id, turns[0].kind), None, own.text, note)
            )
        else:
            await request.confirm(Message.saying(note, *next_buttons(request, loaded)))

    async def resolve_with(self, request: Request, message: discord.Message) -> None:
        own, loaded = _own_message(request, message), await request.load_fight()
        async with request.changing(loaded) as transaction:
            await prose.require_not_in_story(transaction, own)
            prose.adopt_resolution(transaction, loaded, request.caller(loaded), own.text)
        await request.confirm(f"That is your resolution. {where_things_stand(transaction.loaded)}")

    async def add_to_story(self, request: Request, message: discord.Message) -> None:
        own, loaded = _own_message(request, message), await request.load_fight()
        async with request.changing(loaded) as transaction:
            added = await prose.add_to_story(transaction, request.caller(loaded), own)
        await request.confirm(f"That is in the story now, as {named(added.speaker)}.")

    async def ask_for_correction(self, request: Request, message: discord.Message) -> None:
        async def stored() -> str:
            posted = await prose.own_prose(self.bot.outbox, message.id, request.user)
            return await prose.text_to_correct(self.bot.referee, posted)

        words = await stored_text(stored())
        modal_id = custom_id("corrected", message.id, "webhook" if message.webhook_id else "embed")
        await request.interaction.response.send_modal(
            text_modal("Correct your prose", modal_id, "As it should read", long=True, value=words)
        )

    @route("corrected")
    async def corrected(self, request: Request, message_id: str, carrier: str) -> None:
        posted = await prose.own_prose(self.bot.outbox, int(message_id), request.user)
        loaded = await request.load_fight(posted.fight_id)
        async with request.changing(loaded) as transaction:
            correction = await prose.correct(
                transaction, posted, request.caller(loaded), request.prose
            )
        edited = False
        with suppress(discord.HTTPException):
            if carrier == "webhook":
                webhooks = Webhooks(self.bot)
                edited = await webhooks.edit_prose(
                    loaded.channel_id, posted.message_id, correction.text
                )
            else:
                channel = self.bot.get_partial_messageable(loaded.channel_id)
                message = channel.get_partial_message(posted.message_id)
                edited = bool(await message.edit(**prose_message(correction).to_edit()))
        failed = "The log has your correction, but Discord would not let me change the message."
        await request.confirm("Corrected." if edited else failed)


def _own_message(request: Request, message: discord.Message) -> prose.OwnMessage:
    require_message_author(request.user, message.author.id)
    if not clean(message.content):
        raise Refusal("That message has no text to use.")
    return prose.OwnMessage(message.id, message.created_at, clean(message.content))
