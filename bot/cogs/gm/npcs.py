from discord import app_commands

from bot.cogs.shared.library import Name, suggestions, usable_prep
from bot.cogs.shared.npcs import add_npcs
from bot.framework import autocomplete
from bot.framework.cog import Cog, command
from bot.framework.request import Request
from bot.services.library.entries import Kind
from bot.services.library.prep import new_npc, recruits_in, templates_for
from rules.core.board.movement import floor_square
from rules.core.commands import Remove
from rules.core.files.setups import MOST_COMBATANTS
from rules.core.forms.selection import find_group
from rules.core.model.text import disclose, listed

_HIDDEN = "Players learn nothing of them until they act or you reveal them"


@autocomplete.suggester
async def _templates(request: Request) -> autocomplete.Suggestions:
    ruleset = (await request.load_fight_as_gm()).ruleset
    return [(name, name) for name in await templates_for(await usable_prep(request), ruleset)]


@autocomplete.suggester
async def _groups(request: Request) -> autocomplete.Suggestions:
    ruleset = (await request.load_fight_as_gm()).ruleset
    return suggestions(await (await usable_prep(request)).entries(Kind.GROUP, ruleset=ruleset))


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
        wanted = None if square is None else floor_square(loaded.fight, square)
        recruit = await new_npc(
            await usable_prep(request),
            loaded.ruleset,
            name,
            template,
            count=count,
            side=side,
            hidden=hidden,
            square=wanted,
        )
        await add_npcs(request, loaded, [recruit])

    @command(
        "Add a group that you saved with /prep save-npcs (GM)",
        name="add-group",
        group="Which group",
        hidden=_HIDDEN,
    )
    @app_commands.autocomplete(group=_groups)
    async def add_group(self, request: Request, group: str, hidden: bool | None = None) -> None:
        loaded = await request.load_fight_as_gm()
        saved = await (await usable_prep(request)).find(group, Kind.GROUP, ruleset=loaded.ruleset)
        recruits = recruits_in(saved, loaded.ruleset, hidden=hidden)
        await add_npcs(request, loaded, recruits)

    @command("Take combatants out of the encounter (GM)", who="A name or a group")
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def remove(self, request: Request, who: str) -> None:
        loaded = await request.load_fight()
        names = listed(find_group(loaded.fight, who))
        await request.run(loaded, Remove(by=request.caller(loaded), who=who))
        await request.confirm(disclose(f"Removed {names}.", gm=True))
