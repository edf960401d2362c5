from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.cogs.shared.starting import start_fight
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import leading_to, settings_panel
from bot.framework.subjects import OptionsSubject
from bot.services.automation.tactics import npcs_played_by_hand
from bot.services.posting.standing import standing
from bot.ui.channel.map_upload import with_map
from bot.ui.channel.standings import status_lines
from bot.ui.library.sheets import setting_lines
from bot.ui.message import embed_pages
from bot.ui.private.npcs import begun_message
from bot.ui.private.paging import page_of
from rules.core.access.rights import is_gm
from rules.core.commands import Begin, End, Pause, Resume, SetOption
from rules.core.commands.lifecycle import fight_options
from rules.core.forms.settings import Setting, find_setting
from rules.core.model.base import NAME_LENGTH
from rules.refusal import Refusal


async def _options(request: Request) -> list[Setting]:
    return fight_options((await request.load_fight()).fight)


class Encounters(Cog):
    group = "encounter"

    @command(
        "Open a fight in this channel, with you as its GM",
        ruleset="The game to play",
        sample="Load a ready fight, with foes in place and heroes to hand out",
        title="What to call the fight",
    )
    @app_commands.autocomplete(ruleset=autocomplete.rulesets)
    async def start(
        self,
        request: Request,
        ruleset: str,
        sample: bool = False,
        title: app_commands.Range[str, 1, NAME_LENGTH] | None = None,
    ) -> None:
        await start_fight(request, self.bot.rulesets.find(ruleset), title, sample=sample)

    @command("Start the first round (GM)")
    async def begin(self, request: Request) -> None:
        await self.begin_tapped(request, None)

    @route("begin")
    async def begin_tapped(self, request: Request, fight_id: str | None) -> None:
        loaded = await request.load_fight(fight_id)
        loaded = (await request.run(loaded, Begin(by=request.caller(loaded)))).loaded
        by_hand = bool(npcs_played_by_hand(loaded))
        await request.confirm(begun_message(loaded.id, offer_tactics=by_hand))

    @command("Show how the fight stands and who owes what")
    async def status(self, request: Request) -> None:
        await self.status_page(request, None, "0")

    @route("status")
    async def status_page(self, request: Request, fight_id: str | None, page: str) -> None:
        loaded = await request.load_fight(fight_id)
        summary, prompts = standing(loaded, request.caller(loaded))
        pages = embed_pages(summary.title, status_lines(summary, prompts))
        message = page_of(pages, int(page), "status", loaded.id, next_buttons(request, loaded))
        await request.reply(await with_map(message, summary))

    @command(
        "Show this fight's options; the GM can change them",
        name_="The option to change",
        value="Its new value",
    )
    @app_commands.autocomplete(**autocomplete.setting_suggesters(_options))
    async def options(
        self, request: Request, name: str | None = None, value: str | None = None
    ) -> None:
        loaded = await request.load_fight()
        caller, options = request.caller(loaded), fight_options(loaded.fight)
        if value is not None:
            if name is None:
                raise Refusal("Say which option to set, with “name”.")
            done = await request.run(loaded, SetOption(by=caller, name=name, value=value))
            now = find_setting(name, fight_options(done.loaded.fight))
            await request.confirm(f"Set {now.name} to {now.current}.")
        elif is_gm(loaded.fight, caller):
            answers = leading_to(find_setting(name, options).path[:1]) if name else None
            await open_panel(request, PanelRequest(OptionsSubject(loaded.id), answers))
        else:
            await request.reply(*embed_pages("Options", setting_lines(options)))

    @panel(OptionsSubject)
    async def options_panel(self, request: Request, subject: OptionsSubject) -> Panel:
        loaded = await request.load_fight_as_gm(subject.fight)
        options = fight_options(loaded.fight)

        async def change(name: str, value: str) -> None:
            await request.run(loaded, SetOption(by=request.caller(loaded), name=name, value=value))

        return settings_panel("Options", setting_lines(options), options, change, subject)

    @command("Stop play and the clocks (GM)")
    async def pause(self, request: Request) -> None:
        loaded = await request.load_fight()
        await request.run(loaded, Pause(by=request.caller(loaded)))
        await request.confirm("Paused. /encounter resume continues.")

    @command("Continue a paused fight (GM)")
    async def resume(self, request: Request) -> None:
        loaded = await request.load_fight()
        await request.run(loaded, Resume(by=request.caller(loaded)))
        await request.confirm("Resumed.")

    @command("End the fight (GM or server manager)")
    async def end(self, request: Request) -> None:
        loaded = await request.load_fight()
        await request.run(loaded, End(by=request.caller(loaded)))
        await request.confirm("The fight is over. If that was a slip, /gm undo brings it back.")
