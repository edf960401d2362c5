import discord
from discord import app_commands

from bot.cogs.shared import library_lookup
from bot.cogs.shared.card_edits import card_settings, change_card, rest
from bot.cogs.shared.library_lookup import Name, own_entries, own_entry, tapped_entry
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request, person
from bot.framework.settings_panel import settings_panel
from bot.services.fights.referee import NoFight
from bot.services.library.entries import Kind, LibraryEntry, card_of, discard
from bot.services.library.joining import owned_by, recruit_of
from bot.ui.message import Button, custom_id
from bot.ui.private.library import ask_to_delete, card, card_lines, listing
from bot.ui.text import markdown
from rules.core.files.coercion import validated
from rules.core.forms.names import find, fold
from rules.core.model.encounter import Phase
from rules.core.model.text import mention, named, one_line
from rules.refusal import Refusal

_WHICH = "Which character, if you have several"


async def _made_for(request: Request, player: int) -> list[LibraryEntry]:
    theirs = await own_entries(request, Kind.CHARACTER, owner=player)
    made = [saved for saved in theirs if saved.card.maker == request.user]
    if not made:
        raise Refusal(
            "You can edit a player's character only if you made it, and until they edit it "
            "themselves. In a fight, the GM has /gm set."
        )
    return made


@autocomplete.suggester
async def _characters(request: Request) -> autocomplete.Suggestions:
    player = request.interaction.namespace.player
    if player and player.id != request.user:
        return library_lookup.suggestions(await _made_for(request, player.id))
    return library_lookup.suggestions(await own_entries(request, Kind.CHARACTER))


@autocomplete.suggester
async def _heroes(request: Request) -> autocomplete.Suggestions:
    ruleset = await library_lookup.game_meant(request, autocomplete.entered(request, "ruleset"))
    return [(hero.name, hero.name) for hero in ruleset.sample.heroes]


async def _character(request: Request, typed: str | None) -> LibraryEntry:
    """The one named; else the user's only one in this channel's fight; else their only one.

    A sample hero joins the library the first time that its player looks after it.
    """
    mine = await own_entries(request, Kind.CHARACTER)
    try:
        fight = (await request.load_fight()).fight
    except NoFight:
        return await own_entry(request, typed, Kind.CHARACTER)
    here = owned_by(fight, request.user) if fight.phase is not Phase.ENDED else []
    here = [who for who in here if typed is None or fold(who.name) == fold(typed)]
    if len(here) != 1:
        return await own_entry(request, typed, Kind.CHARACTER)
    for saved in mine:
        if saved.ruleset is fight.ruleset and fold(saved.name) == fold(here[0].name):
            return saved
    adopted = card_of(fight.ruleset, recruit_of(fight, here[0]))
    return await library_lookup.keep(request, fight.ruleset, Kind.CHARACTER, adopted)


class Characters(Cog):
    group = "character"

    @command(
        "Make a character, then fill in its sheet",
        name_="What it is called",
        ruleset="Its game, if not the one played here",
        like="A ready-made hero to start from",
        player="GM only: make it for this player",
    )
    @app_commands.autocomplete(ruleset=autocomplete.rulesets, like=_heroes)
    async def create(
        self,
        request: Request,
        name: Name,
        ruleset: str | None = None,
        like: str | None = None,
        player: discord.Member | None = None,
    ) -> None:
        owner = person(player) if player else request.user
        maker = None if owner == request.user else request.user
        if maker:
            await request.load_fight_as_gm()
        game = await library_lookup.game_meant(request, ruleset)
        hero = like and find(like, game.sample.heroes, lambda hero: hero.name, "ready-made hero")
        sheet = hero.sheet if hero else game.default_sheet(npc=False)
        recruit = validated(game.recruit_type, {"name": one_line(name), "sheet": sheet})
        body = card_of(game, recruit, maker)
        saved = await library_lookup.keep(request, game, Kind.CHARACTER, body, owner=owner)
        whose = f"{mention(owner)}'s" if maker else "your"
        note = f"{named(saved.name)} is in {whose} library. /encounter join brings them to a fight."
        await open_panel(request, PanelRequest("card", str(saved.id), note=markdown(note)))

    @command("Show a character's sheet", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def show(self, request: Request, character: str | None = None) -> None:
        await request.reply(*card(await _character(request, character)))

    @command(
        "Change a character's sheet, a value at a time",
        character=_WHICH,
        player="For one that you made as GM: whose it is",
    )
    @app_commands.autocomplete(character=_characters)
    async def edit(
        self, request: Request, character: str | None = None, player: discord.Member | None = None
    ) -> None:
        if player is None or player.id == request.user:
            saved = await _character(request, character)
        else:
            saved = library_lookup.pick(await _made_for(request, player.id), character, "character")
        await open_panel(request, PanelRequest("card", str(saved.id)))

    @command("List your characters on this server", name="list")
    async def list_them(self, request: Request) -> None:
        entries = await library_lookup.some_entries(request, Kind.CHARACTER)
        await request.reply(*listing("Your characters", entries))

    @command("Make an unhurt copy of a character", name_="What to call the copy", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def copy(self, request: Request, name: Name, character: str | None = None) -> None:
        original = await _character(request, character)
        fields = {**dict(original.card.recruit), "name": one_line(name), "status": None}
        body = card_of(original.ruleset, validated(original.ruleset.recruit_type, fields))
        body.orders = original.card.orders
        copy = await library_lookup.keep(request, original.ruleset, Kind.CHARACTER, body)
        await request.reply(*card(copy, "Copied."))

    @command("Give a character a new name", name_="The new name", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def rename(self, request: Request, name: Name, character: str | None = None) -> None:
        await _change(request, await _character(request, character), "name", name)

    @command(
        "Set the picture beside a character's posts",
        link="An https link to an image, or none. Discord's own attachment links expire",
        character=_WHICH,
    )
    @app_commands.autocomplete(character=_characters)
    async def portrait(self, request: Request, link: str, character: str | None = None) -> None:
        await _change(request, await _character(request, character), "portrait", link)

    @command(
        "Recover from what the last fight left",
        character=_WHICH,
        fully="Heal everything, even what the game's rest would not",
    )
    @app_commands.autocomplete(character=_characters)
    async def rest(
        self, request: Request, character: str | None = None, fully: bool = False
    ) -> None:
        await _rest(request, await _character(request, character), fully=fully)

    @command("Delete a character. It asks first", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def delete(self, request: Request, character: str | None = None) -> None:
        await request.reply(ask_to_delete(await own_entry(request, character, Kind.CHARACTER)))

    @command("Get characters as a YAML file", character="Leave it out for all of them")
    @app_commands.autocomplete(character=_characters)
    async def export(self, request: Request, character: str | None = None) -> None:
        if character is None:
            entries = await library_lookup.some_entries(request, Kind.CHARACTER)
        else:
            entries = [await _character(request, character)]
        await library_lookup.export(request, entries, "character")

    @command(
        "Add characters from a YAML or JSON file",
        name="import",
        file="As /character export writes it",
        replace="Overwrite any that have the same name",
    )
    async def import_them(
        self, request: Request, file: discord.Attachment, replace: bool = False
    ) -> None:
        await library_lookup.import_file(request, file, replace=replace)


class Cards(Cog):
    """The buttons and the editor of anything in a library."""

    @route("card")
    async def show(self, request: Request, entry_id: str) -> None:
        saved = await tapped_entry(request, entry_id, or_maker=True)
        await request.reply(*card(saved))

    @route("edit")
    async def edit(self, request: Request, entry_id: str) -> None:
        await open_panel(request, PanelRequest("card", entry_id))

    @panel("card")
    async def editor(self, request: Request, entry_id: str) -> Panel:
        saved = await tapped_entry(request, entry_id, or_maker=True)

        async def change(name: str, value: str) -> str:
            return await change_card(request, saved, name, value)

        settings, again = card_settings(saved.ruleset, saved.card), PanelRequest("card", entry_id)
        done = Button("Done", custom_id("card", entry_id))
        return settings_panel(saved.name, card_lines(saved), settings, change, again, [done])

    @route("rest")
    async def rest(self, request: Request, entry_id: str, how: str) -> None:
        await _rest(request, await tapped_entry(request, entry_id), fully=how == "fully")

    @route("discard")
    async def discard(self, request: Request, entry_id: str) -> None:
        saved = await tapped_entry(request, entry_id)
        await discard(request.bot.db, saved)
        await request.reply(f"{named(saved.name)} is deleted.")


async def _change(request: Request, saved: LibraryEntry, setting: str, value: str) -> None:
    news = await change_card(request, saved, setting, value)
    await request.reply(
        *card(await tapped_entry(request, str(saved.id)), f"Saved.\n{news}".strip())
    )


async def _rest(request: Request, saved: LibraryEntry, *, fully: bool) -> None:
    await rest(request, saved, fully=fully)
    saved = await tapped_entry(request, str(saved.id))
    news = "Rested, but this needs healing." if saved.card.recruit.status else "Fully recovered."
    await request.reply(*card(saved, f"{news} Fights already joined are not affected."))
