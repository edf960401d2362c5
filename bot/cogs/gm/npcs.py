from discord import app_commands

from bot.cogs.shared import library_lookup
from bot.cogs.shared.library_lookup import Name, own_entries, own_entry
from bot.framework import autocomplete
from bot.framework.cog import Cog, command
from bot.framework.request import Request
from bot.services.library.entries import Kind
from rules.core.commands import AddNpcs, Remove
from rules.core.files.coercion import validated
from rules.core.files.setups import MOST_COMBATANTS
from rules.core.forms.names import find, fold
from rules.core.model.text import one_line

_HIDDEN = "Players learn nothing of them until they act or you reveal them"


@autocomplete.suggester
async def _templates(request: Request) -> autocomplete.Suggestions:
    ruleset = (await request.load_fight_as_gm()).ruleset
    return [(name, name) for name in await library_lookup.templates_for(request, ruleset)]


@autocomplete.suggester
async def _groups(request: Request) -> autocomplete.Suggestions:
    ruleset = (await request.load_fight_as_gm()).ruleset
    return library_lookup.suggestions(await own_entries(request, Kind.GROUP, ruleset=ruleset))


class Npcs(Cog):
    group = "npc"

    @command(
        "Add NPCs, before or during play (GM)",
        name_="Their name; several are numbered",
        count="How many",
        template="Whose sheet they use: one of the game's, or one from your /prep",
        side="Their side, if not the Foes",
        hidden=_HIDDEN,
        square="Where on the map, such as C4",
    )
    @app_commands.autocomplete(template=_templates)
    async def add(
        self,
        request: Request,
        name: Name,
        count: app_commands.Range[int, 1, MOST_COMBATANTS] | None = None,
        template: str | None = None,
        side: Name | None = None,
        hidden: bool | None = None,
        square: str | None = None,
    ) -> None:
        loaded = await request.load_fight_as_gm()
        ruleset = loaded.ruleset
        templates = await library_lookup.templates_for(request, ruleset)
        if template is None:
            template = next((known for known in templates if fold(known) == fold(name)), None)
        else:
            template = find(template, templates, str, "template")
        fields = (
            dict(templates[template]) if template else {"sheet": ruleset.default_sheet(npc=True)}
        )
        given = {
            "count": count,
            "side": one_line(side or "") or None,
            "hidden": hidden,
            "square": square,
        }
        fields |= {field: value for field, value in given.items() if value is not None}
        recruit = validated(ruleset.recruit_type, fields | {"name": one_line(name)})
        await request.run(loaded, AddNpcs(by=request.caller(loaded), recruits=[recruit]))
        await request.confirm("Added. /gm set changes their numbers.")

    @command(
        "Add a group that you saved with /prep save-npcs (GM)",
        name="add-group",
        group="Which group",
        hidden=_HIDDEN,
    )
    @app_commands.autocomplete(group=_groups)
    async def add_group(self, request: Request, group: str, hidden: bool | None = None) -> None:
        loaded = await request.load_fight_as_gm()
        saved = await own_entry(request, group, Kind.GROUP, ruleset=loaded.ruleset)
        hiding = {} if hidden is None else {"hidden": hidden}
        recruits = [npc.model_copy(update=hiding) for npc in saved.setup.npcs]
        await request.run(loaded, AddNpcs(by=request.caller(loaded), recruits=recruits))
        await request.confirm("Added.")

    @command("Take combatants out of the encounter (GM)", who="A name or a group")
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def remove(self, request: Request, who: str) -> None:
        loaded = await request.load_fight()
        await request.run(loaded, Remove(by=request.caller(loaded), who=who))
        await request.confirm("Removed.")
