from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.visit import Visit
from rules.core.commands import AddNpcs, Remove
from rules.core.model import NAME_LENGTH
from rules.core.names import find, fold
from rules.core.reading import validated
from rules.core.setups import MOST_COMBATANTS
from rules.core.text import one_line

Name = app_commands.Range[str, 1, NAME_LENGTH]


@suggest.suggester
async def _templates(visit: Visit) -> suggest.Suggestions:
    return [(name, name) for name in (await visit.gm_sitting()).ruleset.templates]


class Npcs(Cog):
    group = "npc"

    @command(
        "Add NPCs, before or during play (GM)",
        name_="Their name; several are numbered",
        count="How many",
        template="Whose sheet they use",
        side="Their side, if not the Foes",
        hidden="Players learn nothing of them until they act or you reveal them",
        square="Where on the map, such as C4",
    )
    @app_commands.autocomplete(template=_templates)
    async def add(
        self,
        visit: Visit,
        name: Name,
        count: app_commands.Range[int, 1, MOST_COMBATANTS] = 1,
        template: str | None = None,
        side: Name | None = None,
        hidden: bool = False,
        square: str | None = None,
    ) -> None:
        sitting = await visit.gm_sitting()
        ruleset = sitting.ruleset
        if template is None:
            template = next((t for t in ruleset.templates if fold(t) == fold(name)), None)
        else:
            template = find(template, ruleset.templates, str, "template")
        fields = {
            "name": one_line(name),
            "sheet": ruleset.templates[template] if template else ruleset.default_sheet(npc=True),
            "count": count,
            "side": one_line(side or "") or None,
            "hidden": hidden,
            "square": square,
        }
        recruit = validated(ruleset.recruit_type, fields)
        await visit.run(sitting, AddNpcs(by=visit.caller(sitting), recruits=[recruit]))
        await visit.confirm("Added. /gm set changes their numbers.")

    @command("Take combatants out of the encounter (GM)", who="A name or a group")
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def remove(self, visit: Visit, who: str) -> None:
        sitting = await visit.sitting()
        await visit.run(sitting, Remove(by=visit.caller(sitting), who=who))
        await visit.confirm("Removed.")
