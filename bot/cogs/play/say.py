from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.prose_input import Text, stored_text
from bot.framework.request import Request
from bot.ui.message import custom_id, handed_back, text_modal
from rules.core.access.rights import may_speak_as, speaker_for
from rules.core.access.secrecy import may_name
from rules.core.commands import Say
from rules.core.model.base import NAME_LENGTH
from rules.core.model.text import clean


@autocomplete.suggester
async def _speakers(request: Request) -> autocomplete.Suggestions:
    loaded = await request.load_fight()
    caller = request.caller(loaded)
    view = loaded.view_for(caller)
    return [(who.name, who.key) for who in view.roster if may_speak_as(view, caller, who)]


class Saying(Cog):
    @command(
        "Speak as your character at any time, or narrate as the GM. It takes no turn",
        acknowledges="itself",
        text="Your post. Leave it out for a box to write in",
        character="Which character, if you have several; the GM may name any NPC",
    )
    @app_commands.autocomplete(character=_speakers)
    async def say(
        self,
        request: Request,
        text: Text | None = None,
        character: app_commands.Range[str, 1, NAME_LENGTH] | None = None,
    ) -> None:
        if text is None:
            await _open_box(request, character)
            return
        request.prose = clean(text)
        await request.acknowledge()
        await self.said(request, character or "")

    @route("said")
    async def said(self, request: Request, character: str) -> None:
        loaded, words = await request.load_fight(), request.prose
        caller = request.caller(loaded)
        who = speaker_for(loaded.view_for(caller), caller, character or None)
        await request.run(loaded, Say(by=caller, who=character or None, prose=words))
        if may_name(who):
            await request.confirm(f"Said as {who}.")
            return
        await request.confirm(
            f"{who} is hidden, so that was not posted; it is only in your copy of the story. "
            "For a voice from nowhere, use /say with no character. Or /gm reveal them first."
        )
        await request.reply(*handed_back(words))


async def _open_box(request: Request, character: str | None) -> None:
    async def speaker() -> str:
        loaded = await request.load_fight()
        await request.require_may_post(loaded.channel_id)
        caller = request.caller(loaded)
        return speaker_for(loaded.view_for(caller), caller, character).name

    name = await stored_text(speaker())
    title = f"Say as {name}" if name else "Say"
    await request.interaction.response.send_modal(
        text_modal(title, custom_id("said", character or ""), "Your post", long=True)
    )
