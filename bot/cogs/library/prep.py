from discord import app_commands

from bot.cogs.shared.edited_sheets import open_editor
from bot.cogs.shared.library import Name, game_meant, saved_names, usable_prep
from bot.cogs.shared.npcs import add_npcs
from bot.cogs.shared.starting import start_fight
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.services.library import prep, sharing
from bot.services.library.entries import PREP, Kind, LibraryEntry, Shareable
from bot.ui.library.entries import (
    ask_to_delete,
    ask_to_share_with_everyone,
    card,
    listing,
    sharing_news,
)
from rules.core.files.setups import SCENE_LENGTH

_WHICH = "A template, a group or an encounter"
_REPLACE = "Overwrite any that has the same name"


def _saved(saved: LibraryEntry) -> str:
    return "Saved, and still shared." if saved.body.shared else "Saved. Only you can see it."


@autocomplete.suggester
async def _templates(request: Request) -> autocomplete.Suggestions:
    ruleset = await game_meant(request, autocomplete.entered(request, "ruleset"))
    templates = await prep.templates_for(await usable_prep(request), ruleset)
    return [(name, name) for name in templates]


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
        game = await game_meant(request, ruleset)
        saved = await prep.create_template(await usable_prep(request), game, name, like)
        note = f"{_saved(saved)} /npc add offers it as a template."
        await open_editor(request, saved.id, note)

    @command("Change an NPC template", template="Which template")
    @app_commands.autocomplete(template=saved_names(Kind.TEMPLATE))
    async def edit(self, request: Request, template: str) -> None:
        saved = await request.library.find(template, Kind.TEMPLATE)
        await open_editor(request, saved.id)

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
        saved = await prep.save_npcs(request.library, loaded, who, name, replace=replace)
        await request.reply(*card(saved, _saved(saved)))

    @command(
        "Save this fight's NPCs, map, options and tactics, to start anywhere (GM)",
        name="save-encounter",
        name_="What to save it as, if not this fight's title. Players see it once it starts",
        scene="A few lines to post when it starts. Left out, the scene that it has is kept",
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
        usual = (await self.bot.servers.settings(request.guild_id)).table
        saved = await prep.save_encounter(
            request.library, loaded, usual, name, scene, replace=replace
        )
        news = f"{_saved(saved)} /prep start opens it in any channel."
        if loaded.fight.round:
            news += (
                " NPCs are saved where they now stand, and any who were revealed are not hidden."
            )
        await request.reply(*card(saved, news))

    @command(
        "Open a saved encounter in this channel, with you as its GM",
        encounter="Which encounter",
        title="What players see it called, if not its saved name",
    )
    @app_commands.autocomplete(encounter=saved_names(Kind.ENCOUNTER, shared=True))
    async def start(self, request: Request, encounter: str, title: Name | None = None) -> None:
        saved = await (await usable_prep(request)).find(encounter, Kind.ENCOUNTER)
        await start_fight(request, saved.ruleset, title, setup=saved.setup)

    @route("use")
    async def use(self, request: Request, entry_id: str) -> None:
        saved = await (await usable_prep(request)).numbered(int(entry_id))
        if saved.kind is Kind.ENCOUNTER:
            await start_fight(request, saved.ruleset, setup=saved.setup)
            return
        loaded = await request.load_fight_as_gm()
        recruits = prep.recruits_in(saved, loaded.ruleset)
        await add_npcs(request, loaded, recruits)

    @route("share")
    async def share(self, request: Request, entry_id: str, how: str) -> None:
        own = await request.library.numbered(int(entry_id))
        gm_role = (await self.bot.servers.settings(request.guild_id)).gm_role
        if how == "on" and not gm_role:
            await request.reply(ask_to_share_with_everyone(own))
            return
        wanted = Shareable(shared=how != "off", with_everyone=how == "everyone")
        saved = await sharing.set_shared(request.library, own, wanted)
        await request.reply(*card(saved, sharing_news(saved, gm_role)))

    @route("keep-copy")
    async def keep_copy(self, request: Request, entry_id: str) -> None:
        theirs = await (await usable_prep(request)).numbered(int(entry_id))
        copy = await sharing.keep_copy(request.library, theirs)
        await request.reply(*card(copy, "This copy is yours to change."))

    @command("List your templates, groups and encounters, and those shared with you", name="list")
    async def list_them(self, request: Request) -> None:
        entries = await (await usable_prep(request)).at_least_one(*PREP)
        await request.reply(*listing("Your prep", entries))

    @command("Show something that is saved, to use it or share it with other GMs", name_=_WHICH)
    @app_commands.autocomplete(name=saved_names(*PREP, shared=True))
    async def show(self, request: Request, name: str) -> None:
        await request.reply(*card(await (await usable_prep(request)).find(name, *PREP)))

    @command("Delete something that you saved. It asks first", name_=_WHICH)
    @app_commands.autocomplete(name=saved_names(*PREP))
    async def delete(self, request: Request, name: str) -> None:
        await request.reply(ask_to_delete(await request.library.find(name, *PREP)))
