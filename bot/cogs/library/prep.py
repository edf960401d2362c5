from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.cogs.shared import library_lookup
from bot.cogs.shared.library_lookup import Name, own_entries, own_entry
from bot.cogs.shared.starting import start_fight
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.panels import PanelRequest, open_panel
from bot.framework.request import Interaction, Request
from bot.services.library.entries import PREP, Kind, card_of, saved_setup_of
from bot.services.servers import server_settings
from bot.ui.private.library import ask_to_delete, card, listing
from rules.core.commands import AddNpcs
from rules.core.files.coercion import validated
from rules.core.files.prep import encounter_of, group_of, template_of
from rules.core.files.setups import SCENE_LENGTH
from rules.core.forms.names import find
from rules.core.forms.selection import find_group
from rules.core.model.text import one_line
from rules.refusal import Refusal

_WHICH = "A template, a group or an encounter"
_REPLACE = "Overwrite any that has the same name"
_SAVED = "Saved. Only you can see it."


def _saved(*kinds: Kind) -> Callable[[Interaction, str], Any]:
    async def source(request: Request) -> autocomplete.Suggestions:
        return library_lookup.suggestions(await own_entries(request, *kinds))

    return autocomplete.suggester(source)


@autocomplete.suggester
async def _templates(request: Request) -> autocomplete.Suggestions:
    ruleset = await library_lookup.game_meant(request, autocomplete.entered(request, "ruleset"))
    return [(name, name) for name in await library_lookup.templates_for(request, ruleset)]


class Prep(Cog):
    group = "prep"

    @command(
        "Make an NPC template, then fill in its sheet",
        name_="What it is called",
        ruleset="Its game, if not the one played here",
        like="A template to start from",
    )
    @app_commands.autocomplete(ruleset=autocomplete.rulesets, like=_templates)
    async def create(
        self, request: Request, name: Name, ruleset: str | None = None, like: str | None = None
    ) -> None:
        game = await library_lookup.game_meant(request, ruleset)
        fields = {"sheet": game.default_sheet(npc=True)}
        if like is not None:
            templates = await library_lookup.templates_for(request, game)
            fields = dict(templates[find(like, templates, str, "template")])
        recruit = validated(game.recruit_type, fields | {"name": one_line(name)})
        saved = await library_lookup.keep(request, game, Kind.TEMPLATE, card_of(game, recruit))
        note = f"{_SAVED} /npc add offers it as a template."
        await open_panel(request, PanelRequest("card", str(saved.id), note=note))

    @command("Change an NPC template, a value at a time", template="Which template")
    @app_commands.autocomplete(template=_saved(Kind.TEMPLATE))
    async def edit(self, request: Request, template: str) -> None:
        saved = await own_entry(request, template, Kind.TEMPLATE)
        await open_panel(request, PanelRequest("card", str(saved.id)))

    @command(
        "Save one NPC of this fight as a template, or several as a group (GM)",
        name="save-npcs",
        who="A name, a side, a group such as Thug, or several with commas",
        name_="What to save it as. One NPC keeps its own name if you leave this out",
        replace=_REPLACE,
    )
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def save_npcs(
        self, request: Request, who: str, name: Name | None = None, replace: bool = False
    ) -> None:
        loaded = await request.load_fight_as_gm()
        fight, automations, ruleset = loaded.fight, loaded.bookkeeping.automations, loaded.ruleset
        npcs = [member for member in find_group(fight, who) if member.npc]
        if not npcs:
            raise Refusal("Only NPCs can be saved. A player's character is theirs to keep.")
        if len(npcs) == 1:
            fields = {
                **dict(template_of(fight, automations, npcs[0])),
                "name": one_line(name or npcs[0].name),
            }
            body = card_of(ruleset, validated(ruleset.recruit_type, fields))
            saved = await library_lookup.keep(
                request, ruleset, Kind.TEMPLATE, body, replace=replace
            )
        elif name is None:
            raise Refusal(f"That is {len(npcs)} NPCs. Give the group a name, with “name”.")
        else:
            group = saved_setup_of(ruleset, group_of(fight, automations, npcs, name))
            saved = await library_lookup.keep(request, ruleset, Kind.GROUP, group, replace=replace)
        await request.reply(*card(saved, _SAVED))

    @command(
        "Save this fight's NPCs, map, options and tactics, to start anywhere (GM)",
        name="save-encounter",
        name_="What to save it as, if not this fight's title. Players see it once it starts",
        scene="A few lines to post when it starts",
        replace=_REPLACE,
    )
    async def save_encounter(
        self,
        request: Request,
        name: Name | None = None,
        scene: app_commands.Range[str, 1, SCENE_LENGTH] | None = None,
        replace: bool = False,
    ) -> None:
        loaded = await request.load_fight_as_gm()
        fight, ruleset = loaded.fight, loaded.ruleset
        usual = (await server_settings(request.bot.db, request.guild_id)).table
        setup = encounter_of(
            fight, loaded.bookkeeping.automations, usual, name or fight.title, scene or ""
        )
        body = saved_setup_of(ruleset, setup)
        saved = await library_lookup.keep(request, ruleset, Kind.ENCOUNTER, body, replace=replace)
        news = f"{_SAVED} /prep start opens it in any channel."
        if fight.round:
            news += (
                " NPCs are saved where they now stand, and any who were revealed are not hidden."
            )
        await request.reply(*card(saved, news))

    @command(
        "Open a saved encounter in this channel, with you as its GM",
        encounter="Which encounter",
        title="What players see it called, if not its saved name",
    )
    @app_commands.autocomplete(encounter=_saved(Kind.ENCOUNTER))
    async def start(self, request: Request, encounter: str, title: Name | None = None) -> None:
        saved = await own_entry(request, encounter, Kind.ENCOUNTER)
        await start_fight(request, saved.ruleset, title, setup=saved.setup)

    @route("use")
    async def use(self, request: Request, entry_id: str) -> None:
        saved = await library_lookup.tapped_entry(request, entry_id)
        if saved.kind is Kind.ENCOUNTER:
            await start_fight(request, saved.ruleset, setup=saved.setup)
            return
        loaded = await request.load_fight_as_gm()
        if loaded.ruleset is not saved.ruleset:
            raise Refusal(f"That is for {saved.ruleset.title}, and this is {loaded.ruleset.title}.")
        recruits = [saved.card.recruit] if saved.kind.single else saved.setup.npcs
        await request.run(loaded, AddNpcs(by=request.caller(loaded), recruits=recruits))
        await request.confirm("Added.")

    @command("List your templates, groups and encounters", name="list")
    async def list_them(self, request: Request) -> None:
        await request.reply(
            *listing("Your prep", await library_lookup.some_entries(request, *PREP))
        )

    @command("Show something that you saved", name_=_WHICH)
    @app_commands.autocomplete(name=_saved(*PREP))
    async def show(self, request: Request, name: str) -> None:
        await request.reply(*card(await own_entry(request, name, *PREP)))

    @command("Delete something that you saved. It asks first", name_=_WHICH)
    @app_commands.autocomplete(name=_saved(*PREP))
    async def delete(self, request: Request, name: str) -> None:
        await request.reply(ask_to_delete(await own_entry(request, name, *PREP)))

    @command("Get your prep as a YAML file", name_=f"{_WHICH}. Leave it out for everything")
    @app_commands.autocomplete(name=_saved(*PREP))
    async def export(self, request: Request, name: str | None = None) -> None:
        if name is None:
            entries = await library_lookup.some_entries(request, *PREP)
        else:
            entries = [await own_entry(request, name, *PREP)]
        await library_lookup.export(request, entries, "prep")

    @command(
        "Add NPCs, groups and encounters from a YAML or JSON file",
        name="import",
        file="As /prep export writes it",
        replace=_REPLACE,
    )
    async def import_them(
        self, request: Request, file: discord.Attachment, replace: bool = False
    ) -> None:
        await library_lookup.import_file(request, file, replace=replace)
