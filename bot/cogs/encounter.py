import asyncio

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.answering import next_buttons
from bot.cogs.support.cog import Cog, command, panel, route
from bot.cogs.support.editors import settings_panel
from bot.cogs.support.panels import Opening, Panel, open_panel
from bot.cogs.support.starting import start_fight
from bot.cogs.support.visit import Visit
from bot.services.posts import public_calls
from bot.ui.message import button_rows, embed_pages
from bot.ui.sheets import setting_lines
from bot.ui.standings import status_lines, with_map
from rules.core.access.projection import project
from rules.core.access.rights import is_gm
from rules.core.access.summary import summarise
from rules.core.commands import Begin, End, Pause, Resume, SetOption
from rules.core.commands.lifecycle import fight_options
from rules.core.engine.waits import blocking_waits
from rules.core.forms.settings import Setting, find_setting
from rules.core.model.base import NAME_LENGTH
from rules.refusal import Refusal


async def _options(visit: Visit) -> list[Setting]:
    return fight_options((await visit.sitting()).fight)


class Encounters(Cog):
    group = "encounter"

    @command(
        "Open a fight in this channel, with you as its GM",
        ruleset="The game to play",
        sample="Load a ready fight, with foes in place and heroes to hand out",
        title="What to call the fight",
    )
    @app_commands.autocomplete(ruleset=suggest.rulesets)
    async def start(
        self,
        visit: Visit,
        ruleset: str,
        sample: bool = False,
        title: app_commands.Range[str, 1, NAME_LENGTH] | None = None,
    ) -> None:
        await start_fight(visit, self.bot.rulesets.find(ruleset), title, sample=sample)

    @command("Start the first round (GM)")
    async def begin(self, visit: Visit) -> None:
        await self.begin_tapped(visit, None)

    @route("begin")
    async def begin_tapped(self, visit: Visit, fight_id: str | None) -> None:
        sitting = await visit.sitting(fight_id)
        await visit.run(sitting, Begin(by=visit.caller(sitting)))
        await visit.confirm("The fight has begun.")

    @command("Show how the fight stands and who owes what")
    async def status(self, visit: Visit) -> None:
        sitting = await visit.sitting()
        fight = sitting.fight
        summary = summarise(sitting.view_for(visit.caller(sitting)))
        calls = public_calls(sitting, project(fight, gm=False), blocking_waits(fight))
        messages = embed_pages(summary.title, status_lines(summary, calls))
        messages[-1].rows = button_rows(next_buttons(visit, sitting))
        await asyncio.to_thread(with_map, messages[-1], summary)
        await visit.reply(*messages)

    @command(
        "Show this fight's options; the GM can change them",
        name_="The option to change",
        value="Its new value",
    )
    @app_commands.autocomplete(**suggest.setting_suggesters(_options))
    async def options(
        self, visit: Visit, name: str | None = None, value: str | None = None
    ) -> None:
        sitting = await visit.sitting()
        caller, options = visit.caller(sitting), fight_options(sitting.fight)
        if value is not None:
            if name is None:
                raise Refusal("Say which option to set, with “name”.")
            await visit.run(sitting, SetOption(by=caller, name=name, value=value))
            await visit.confirm("Set.")
        elif is_gm(sitting.fight, caller):
            answers = {"setting0": find_setting(name, options).path[0]} if name else None
            await open_panel(visit, Opening("options", str(sitting.id), answers))
        else:
            await visit.reply(*embed_pages("Options", setting_lines(options)))

    @panel("options")
    async def options_panel(self, visit: Visit, fight_id: str) -> Panel:
        sitting = await visit.gm_sitting(fight_id)
        options = fight_options(sitting.fight)

        async def change(name: str, value: str) -> None:
            await visit.run(sitting, SetOption(by=visit.caller(sitting), name=name, value=value))

        again = Opening("options", fight_id)
        return settings_panel("Options", setting_lines(options), options, change, again)

    @command("Stop play and the clocks (GM)")
    async def pause(self, visit: Visit) -> None:
        sitting = await visit.sitting()
        await visit.run(sitting, Pause(by=visit.caller(sitting)))
        await visit.confirm("Paused. /encounter resume continues.")

    @command("Continue a paused fight (GM)")
    async def resume(self, visit: Visit) -> None:
        sitting = await visit.sitting()
        await visit.run(sitting, Resume(by=visit.caller(sitting)))
        await visit.confirm("Resumed.")

    @command("End the fight (GM or server manager)")
    async def end(self, visit: Visit) -> None:
        sitting = await visit.sitting()
        await visit.run(sitting, End(by=visit.caller(sitting)))
        await visit.confirm("The fight is over. If that was a slip, /gm undo brings it back.")
