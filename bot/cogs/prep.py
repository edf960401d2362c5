from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.cogs.support import shelves, suggest
from bot.cogs.support.cog import Cog, command, route
from bot.cogs.support.panels import Opening, open_panel
from bot.cogs.support.shelves import Name, own_entries, own_entry
from bot.cogs.support.starting import start_fight
from bot.cogs.support.visit import Interaction, Visit
from bot.services.library import PREP, Kind, bundle_of, card_of
from bot.services.servers import server_settings
from bot.ui.library import ask_to_delete, card, listing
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
    async def source(visit: Visit) -> suggest.Suggestions:
        return shelves.suggestions(await own_entries(visit, *kinds))

    return suggest.suggester(source)


@suggest.suggester
async def _templates(visit: Visit) -> suggest.Suggestions:
    ruleset = await shelves.game_meant(visit, suggest.entered(visit, "ruleset"))
    return [(name, name) for name in await shelves.templates_for(visit, ruleset)]


class Prep(Cog):
    group = "prep"

    @command(
        "Make an NPC template, then fill in its sheet",
        name_="What it is called",
        ruleset="Its game, if not the one played here",
        like="A template to start from",
    )
    @app_commands.autocomplete(ruleset=suggest.rulesets, like=_templates)
    async def create(
        self, visit: Visit, name: Name, ruleset: str | None = None, like: str | None = None
    ) -> None:
        game = await shelves.game_meant(visit, ruleset)
        fields = {"sheet": game.default_sheet(npc=True)}
        if like is not None:
            templates = await shelves.templates_for(visit, game)
            fields = dict(templates[find(like, templates, str, "template")])
        recruit = validated(game.recruit_type, fields | {"name": one_line(name)})
        saved = await shelves.keep(visit, game, Kind.TEMPLATE, card_of(game, recruit))
        note = f"{_SAVED} /npc add offers it as a template."
        await open_panel(visit, Opening("card", str(saved.id), note=note))

    @command("Change an NPC template, a value at a time", template="Which template")
    @app_commands.autocomplete(template=_saved(Kind.TEMPLATE))
    async def edit(self, visit: Visit, template: str) -> None:
        saved = await own_entry(visit, template, Kind.TEMPLATE)
        await open_panel(visit, Opening("card", str(saved.id)))

    @command(
        "Save one NPC of this fight as a template, or several as a group (GM)",
        name="save-npcs",
        who="A name, a side, a group such as Thug, or several with commas",
        name_="What to save it as. One NPC keeps its own name if you leave this out",
        replace=_REPLACE,
    )
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def save_npcs(
        self, visit: Visit, who: str, name: Name | None = None, replace: bool = False
    ) -> None:
        sitting = await visit.gm_sitting()
        fight, automations, ruleset = sitting.fight, sitting.desk.automations, sitting.ruleset
        npcs = [member for member in find_group(fight, who) if member.npc]
        if not npcs:
            raise Refusal("Only NPCs can be saved. A player's character is theirs to keep.")
        if len(npcs) == 1:
            fields = {
                **dict(template_of(fight, automations, npcs[0])),
                "name": one_line(name or npcs[0].name),
            }
            body = card_of(ruleset, validated(ruleset.recruit_type, fields))
            saved = await shelves.keep(visit, ruleset, Kind.TEMPLATE, body, replace=replace)
        elif name is None:
            raise Refusal(f"That is {len(npcs)} NPCs. Give the group a name, with “name”.")
        else:
            group = bundle_of(ruleset, group_of(fight, automations, npcs, name))
            saved = await shelves.keep(visit, ruleset, Kind.GROUP, group, replace=replace)
        await visit.reply(*card(saved, _SAVED))

    @command(
        "Save this fight's NPCs, map, options and tactics, to start anywhere (GM)",
        name="save-encounter",
        name_="What to save it as, if not this fight's title. Players see it once it starts",
        scene="A few lines to post when it starts",
        replace=_REPLACE,
    )
    async def save_encounter(
        self,
        visit: Visit,
        name: Name | None = None,
        scene: app_commands.Range[str, 1, SCENE_LENGTH] | None = None,
        replace: bool = False,
    ) -> None:
        sitting = await visit.gm_sitting()
        fight, ruleset = sitting.fight, sitting.ruleset
        usual = (await server_settings(visit.bot.db, visit.guild_id)).table
        setup = encounter_of(
            fight, sitting.desk.automations, usual, name or fight.title, scene or ""
        )
        body = bundle_of(ruleset, setup)
        saved = await shelves.keep(visit, ruleset, Kind.ENCOUNTER, body, replace=replace)
        news = f"{_SAVED} /prep start opens it in any channel."
        if fight.round:
            news += (
                " NPCs are saved where they now stand, and any who were revealed are not hidden."
            )
        await visit.reply(*card(saved, news))

    @command(
        "Open a saved encounter in this channel, with you as its GM",
        encounter="Which encounter",
        title="What players see it called, if not its saved name",
    )
    @app_commands.autocomplete(encounter=_saved(Kind.ENCOUNTER))
    async def start(self, visit: Visit, encounter: str, title: Name | None = None) -> None:
        saved = await own_entry(visit, encounter, Kind.ENCOUNTER)
        await start_fight(visit, saved.ruleset, title, setup=saved.setup)

    @route("use")
    async def use(self, visit: Visit, entry_id: str) -> None:
        saved = await shelves.tapped_entry(visit, entry_id)
        if saved.kind is Kind.ENCOUNTER:
            await start_fight(visit, saved.ruleset, setup=saved.setup)
            return
        sitting = await visit.gm_sitting()
        if sitting.ruleset is not saved.ruleset:
            raise Refusal(
                f"That is for {saved.ruleset.title}, and this is {sitting.ruleset.title}."
            )
        recruits = [saved.card.recruit] if saved.kind.single else saved.setup.npcs
        await visit.run(sitting, AddNpcs(by=visit.caller(sitting), recruits=recruits))
        await visit.confirm("Added.")

    @command("List your templates, groups and encounters", name="list")
    async def list_them(self, visit: Visit) -> None:
        await visit.reply(*listing("Your prep", await shelves.some_entries(visit, *PREP)))

    @command("Show something that you saved", name_=_WHICH)
    @app_commands.autocomplete(name=_saved(*PREP))
    async def show(self, visit: Visit, name: str) -> None:
        await visit.reply(*card(await own_entry(visit, name, *PREP)))

    @command("Delete something that you saved. It asks first", name_=_WHICH)
    @app_commands.autocomplete(name=_saved(*PREP))
    async def delete(self, visit: Visit, name: str) -> None:
        await visit.reply(ask_to_delete(await own_entry(visit, name, *PREP)))

    @command("Get your prep as a YAML file", name_=f"{_WHICH}. Leave it out for everything")
    @app_commands.autocomplete(name=_saved(*PREP))
    async def export(self, visit: Visit, name: str | None = None) -> None:
        if name is None:
            entries = await shelves.some_entries(visit, *PREP)
        else:
            entries = [await own_entry(visit, name, *PREP)]
        await shelves.export(visit, entries, "prep")

    @command(
        "Add NPCs, groups and encounters from a YAML or JSON file",
        name="import",
        file="As /prep export writes it",
        replace=_REPLACE,
    )
    async def import_them(
        self, visit: Visit, file: discord.Attachment, replace: bool = False
    ) -> None:
        await shelves.import_file(visit, file, replace=replace)
