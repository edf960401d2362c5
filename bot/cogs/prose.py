from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import app_commands

from bot.cogs.support.answering import next_buttons, subject_of
from bot.cogs.support.cog import Cog, route
from bot.cogs.support.panels import Opening, open_panel
from bot.cogs.support.visit import Interaction, Visit
from bot.cogs.support.voices import Voices
from bot.services import prose
from bot.services.owing import waits_meant, where_things_stand
from bot.ui.events import prose_message
from bot.ui.message import Message, custom_id, text_modal
from bot.ui.text import unescape
from rules.core.commands import Answer
from rules.core.engine.waits import Need
from rules.core.model.steps import WaitKind
from rules.core.model.text import clean
from rules.refusal import Refusal


class ProseMenus(Cog):
    """What a long press on a message offers, under Apps."""

    async def cog_load(self) -> None:
        self._add_menu("Use as declaration", self.declare_with)
        self._add_menu("Use as resolution", self.resolve_with)
        self._add_menu("Correct my prose", self.ask_for_correction, opens_modal=True)

    def _add_menu(
        self,
        name: str,
        handler: Callable[[Visit, discord.Message], Awaitable[None]],
        *,
        opens_modal: bool = False,
    ) -> None:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            visit = Visit.of(interaction)
            try:
                await handler(visit, message)
            except Refusal as refusal:
                await visit.fail(refusal)

        extras = {"self_acknowledged": opens_modal}
        self.bot.tree.add_command(
            app_commands.ContextMenu(name=name, callback=callback, extras=extras)
        )

    async def declare_with(self, visit: Visit, message: discord.Message) -> None:
        text, sitting = _own_words(visit, message), await visit.sitting()
        caller = visit.caller(sitting)
        turns = waits_meant(sitting, caller, (WaitKind.DECLARE,), None)
        turns = [wait for wait in turns if wait.need is Need.BLOCKING]
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            if turns:
                transaction.sitting.desk.adopt(text)
            else:
                prose.adopt_late(transaction, caller, message.id, text)
        note = "That is your declaration's prose."
        if len(turns) == 1:
            await open_panel(
                visit, Opening("answer", subject_of(sitting, turns[0]), None, text, note)
            )
        elif turns:
            await open_panel(
                visit, Opening("whose", f"{sitting.id}:{turns[0].kind}:0", None, text, note)
            )
        else:
            await visit.confirm(Message.saying(note, *next_buttons(visit, sitting)))

    async def resolve_with(self, visit: Visit, message: discord.Message) -> None:
        text, sitting = _own_words(visit, message), await visit.sitting()
        caller = visit.caller(sitting)
        waits = waits_meant(sitting, caller, (WaitKind.NARRATE,), None)
        if not waits:
            raise Refusal(f"You have no outcome left to tell. {where_things_stand(sitting)}")
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            transaction.sitting.desk.adopt(text)
            transaction.apply(Answer(by=caller, wait=waits[0].id, prose=text))
        await visit.confirm(f"That is your resolution. {where_things_stand(transaction.sitting)}")

    async def ask_for_correction(self, visit: Visit, message: discord.Message) -> None:
        embed = message.embeds[0] if message.embeds else discord.Embed()
        if not (message.webhook_id and not message.interaction_metadata) and not embed.author.name:
            raise Refusal("That is not prose that I posted. Dice and results never change.")
        words = unescape(message.content or embed.description or "")
        modal_id = custom_id("corrected", message.id, "webhook" if message.webhook_id else "embed")
        await visit.interaction.response.send_modal(
            text_modal("Correct your prose", modal_id, "As it should read", long=True, value=words)
        )

    @route("corrected")
    async def corrected(self, visit: Visit, message_id: str, carrier: str) -> None:
        posted = await prose.own_prose(self.bot.db, int(message_id), visit.user)
        sitting = await visit.sitting(posted.fight_id)
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            correction = prose.correct(transaction, posted, visit.prose)
        edited = False
        with suppress(discord.HTTPException):
            if carrier == "webhook":
                voices = Voices(self.bot)
                edited = await voices.reword(sitting.channel_id, posted.message_id, visit.prose)
            else:
                channel = self.bot.get_partial_messageable(sitting.channel_id)
                message = channel.get_partial_message(posted.message_id)
                edited = bool(await message.edit(**prose_message(correction).to_edit()))
        failed = "The log has your correction, but Discord would not let me change the message."
        await visit.confirm("Corrected." if edited else failed)


def _own_words(visit: Visit, message: discord.Message) -> str:
    if message.author.id != visit.user:
        raise Refusal("That works only on a message that you wrote yourself.")
    if not clean(message.content):
        raise Refusal("That message has no text to use.")
    return clean(message.content)
