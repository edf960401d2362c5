from discord import app_commands

from bot.cogs.support import shelves, suggest
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.shelves import Name, own_entries, own_entry
from bot.cogs.support.visit import Visit
from bot.services.library import Kind
from rules.core.commands import AddNpcs, Remove
from rules.core.files.coercion import validated
from rules.core.files.setups import MOST_COMBATANTS
from rules.core.forms.names import find, fold
from rules.core.model.text import one_line

_HIDDEN = "Players learn nothing of them until they act or you reveal them"


@suggest.suggester
async def _templates(visit: Visit) -> suggest.Suggestions:
    ruleset = (await visit.gm_sitting()).ruleset
    return [(name, name) for name in await shelves.templates_for(visit, ruleset)]


@suggest.suggester
async def _groups(visit: Visit) -> suggest.Suggestions:
    ruleset = (await visit.gm_sitting()).ruleset
    return shelves.suggestions(await own_entries(visit, Kind.GROUP, ruleset=ruleset))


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
        visit: Visit,
        name: Name,
        count: app_commands.Range[int, 1, MOST_COMBATANTS] | None = None,
        template: str | None = None,
        side: Name | None = None,
        hidden: bool | None = None,
        square: str | None = None,
    ) -> None:
        sitting = await visit.gm_sitting()
        ruleset = sitting.ruleset
        templates = await shelves.templates_for(visit, ruleset)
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
        await visit.run(sitting, AddNpcs(by=visit.caller(sitting), recruits=[recruit]))
        await visit.confirm("Added. /gm set changes their numbers.")

    @command(
        "Add a group that you saved with /prep save-npcs (GM)",
        name="add-group",
        group="Which group",
        hidden=_HIDDEN,
    )
    @app_commands.autocomplete(group=_groups)
    async def add_group(self, visit: Visit, group: str, hidden: bool | None = None) -> None:
        sitting = await visit.gm_sitting()
        saved = await own_entry(visit, group, Kind.GROUP, ruleset=sitting.ruleset)
        hiding = {} if hidden is None else {"hidden": hidden}
        recruits = [npc.model_copy(update=hiding) for npc in saved.setup.npcs]
        await visit.run(sitting, AddNpcs(by=visit.caller(sitting), recruits=recruits))
        await visit.confirm("Added.")

    @command("Take combatants out of the encounter (GM)", who="A name or a group")
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def remove(self, visit: Visit, who: str) -> None:
        sitting = await visit.sitting()
        await visit.run(sitting, Remove(by=visit.caller(sitting), who=who))
        await visit.confirm("Removed.")
