import discord
from discord import app_commands

from bot.cogs.support import shelves, suggest
from bot.cogs.support.cards import card_settings, change_card, rest
from bot.cogs.support.cog import Cog, command, panel, route
from bot.cogs.support.editors import settings_panel
from bot.cogs.support.panels import Opening, Panel, open_panel
from bot.cogs.support.shelves import Name, own_entries, own_entry, tapped_entry
from bot.cogs.support.visit import Visit, person
from bot.services import library
from bot.services.joining import owned_by, recruit_of
from bot.services.library import Kind, Saved, card_of
from bot.services.referee import NoFight
from bot.ui.library import ask_to_delete, card, card_lines, listing
from bot.ui.message import Button, custom_id
from bot.ui.text import markdown
from rules.core.files.coercion import validated
from rules.core.forms.names import find, fold
from rules.core.model.encounter import Phase
from rules.core.model.text import mention, named, one_line
from rules.refusal import Refusal

_WHICH = "Which character, if you have several"


async def _made_for(visit: Visit, player: int) -> list[Saved]:
    theirs = await own_entries(visit, Kind.CHARACTER, owner=player)
    made = [saved for saved in theirs if saved.card.maker == visit.user]
    if not made:
        raise Refusal(
            "You can edit a player's character only if you made it, and until they edit it "
            "themselves. In a fight, the GM has /gm set."
        )
    return made


@suggest.suggester
async def _characters(visit: Visit) -> suggest.Suggestions:
    player = visit.interaction.namespace.player
    if player and player.id != visit.user:
        return shelves.suggestions(await _made_for(visit, player.id))
    return shelves.suggestions(await own_entries(visit, Kind.CHARACTER))


@suggest.suggester
async def _heroes(visit: Visit) -> suggest.Suggestions:
    ruleset = await shelves.game_meant(visit, suggest.entered(visit, "ruleset"))
    return [(hero.name, hero.name) for hero in ruleset.sample.heroes]


async def _character(visit: Visit, typed: str | None) -> Saved:
    """The one named; else the visitor's only one in this channel's fight; else their only one.

    A sample hero joins the library the first time that its player looks after it.
    """
    mine = await own_entries(visit, Kind.CHARACTER)
    try:
        fight = (await visit.sitting()).fight
    except NoFight:
        return await own_entry(visit, typed, Kind.CHARACTER)
    here = owned_by(fight, visit.user) if fight.phase is not Phase.ENDED else []
    here = [who for who in here if typed is None or fold(who.name) == fold(typed)]
    if len(here) != 1:
        return await own_entry(visit, typed, Kind.CHARACTER)
    for saved in mine:
        if saved.ruleset is fight.ruleset and fold(saved.name) == fold(here[0].name):
            return saved
    adopted = card_of(fight.ruleset, recruit_of(fight, here[0]))
    return await shelves.keep(visit, fight.ruleset, Kind.CHARACTER, adopted)


class Characters(Cog):
    group = "character"

    @command(
        "Make a character, then fill in its sheet",
        name_="What it is called",
        ruleset="Its game, if not the one played here",
        like="A ready-made hero to start from",
        player="GM only: make it for this player",
    )
    @app_commands.autocomplete(ruleset=suggest.rulesets, like=_heroes)
    async def create(
        self,
        visit: Visit,
        name: Name,
        ruleset: str | None = None,
        like: str | None = None,
        player: discord.Member | None = None,
    ) -> None:
        owner = person(player) if player else visit.user
        maker = None if owner == visit.user else visit.user
        if maker:
            await visit.gm_sitting()
        game = await shelves.game_meant(visit, ruleset)
        hero = like and find(like, game.sample.heroes, lambda hero: hero.name, "ready-made hero")
        sheet = hero.sheet if hero else game.default_sheet(npc=False)
        recruit = validated(game.recruit_type, {"name": one_line(name), "sheet": sheet})
        body = card_of(game, recruit, maker)
        saved = await shelves.keep(visit, game, Kind.CHARACTER, body, owner=owner)
        whose = f"{mention(owner)}'s" if maker else "your"
        note = f"{named(saved.name)} is in {whose} library. /encounter join brings them to a fight."
        await open_panel(visit, Opening("card", str(saved.id), note=markdown(note)))

    @command("Show a character's sheet", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def show(self, visit: Visit, character: str | None = None) -> None:
        await visit.reply(*card(await _character(visit, character)))

    @command(
        "Change a character's sheet, a value at a time",
        character=_WHICH,
        player="For one that you made as GM: whose it is",
    )
    @app_commands.autocomplete(character=_characters)
    async def edit(
        self, visit: Visit, character: str | None = None, player: discord.Member | None = None
    ) -> None:
        if player is None or player.id == visit.user:
            saved = await _character(visit, character)
        else:
            saved = shelves.pick(await _made_for(visit, player.id), character, "character")
        await open_panel(visit, Opening("card", str(saved.id)))

    @command("List your characters on this server", name="list")
    async def list_them(self, visit: Visit) -> None:
        entries = await shelves.some_entries(visit, Kind.CHARACTER)
        await visit.reply(*listing("Your characters", entries))

    @command("Make an unhurt copy of a character", name_="What to call the copy", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def copy(self, visit: Visit, name: Name, character: str | None = None) -> None:
        original = await _character(visit, character)
        fields = {**dict(original.card.recruit), "name": one_line(name), "status": None}
        body = card_of(original.ruleset, validated(original.ruleset.recruit_type, fields))
        body.orders = original.card.orders
        copy = await shelves.keep(visit, original.ruleset, Kind.CHARACTER, body)
        await visit.reply(*card(copy, "Copied."))

    @command("Give a character a new name", name_="The new name", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def rename(self, visit: Visit, name: Name, character: str | None = None) -> None:
        await _change(visit, await _character(visit, character), "name", name)

    @command(
        "Set the picture beside a character's posts",
        link="An https link to an image, or none. Discord's own attachment links expire",
        character=_WHICH,
    )
    @app_commands.autocomplete(character=_characters)
    async def portrait(self, visit: Visit, link: str, character: str | None = None) -> None:
        await _change(visit, await _character(visit, character), "portrait", link)

    @command(
        "Recover from what the last fight left",
        character=_WHICH,
        fully="Heal everything, even what the game's rest would not",
    )
    @app_commands.autocomplete(character=_characters)
    async def rest(self, visit: Visit, character: str | None = None, fully: bool = False) -> None:
        await _rest(visit, await _character(visit, character), fully=fully)

    @command("Delete a character. It asks first", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def delete(self, visit: Visit, character: str | None = None) -> None:
        await visit.reply(ask_to_delete(await own_entry(visit, character, Kind.CHARACTER)))

    @command("Get characters as a YAML file", character="Leave it out for all of them")
    @app_commands.autocomplete(character=_characters)
    async def export(self, visit: Visit, character: str | None = None) -> None:
        if character is None:
            entries = await shelves.some_entries(visit, Kind.CHARACTER)
        else:
            entries = [await _character(visit, character)]
        await shelves.export(visit, entries, "character")

    @command(
        "Add characters from a YAML or JSON file",
        name="import",
        file="As /character export writes it",
        replace="Overwrite any that have the same name",
    )
    async def import_them(
        self, visit: Visit, file: discord.Attachment, replace: bool = False
    ) -> None:
        await shelves.import_file(visit, file, replace=replace)


class Cards(Cog):
    """The buttons and the editor of anything in a library."""

    @route("card")
    async def show(self, visit: Visit, entry_id: str) -> None:
        saved = await tapped_entry(visit, entry_id, or_maker=True)
        await visit.reply(*card(saved))

    @route("edit")
    async def edit(self, visit: Visit, entry_id: str) -> None:
        await open_panel(visit, Opening("card", entry_id))

    @panel("card")
    async def editor(self, visit: Visit, entry_id: str) -> Panel:
        saved = await tapped_entry(visit, entry_id, or_maker=True)

        async def change(name: str, value: str) -> str:
            return await change_card(visit, saved, name, value)

        settings, again = card_settings(saved.ruleset, saved.card), Opening("card", entry_id)
        done = Button("Done", custom_id("card", entry_id))
        return settings_panel(saved.name, card_lines(saved), settings, change, again, [done])

    @route("rest")
    async def rest(self, visit: Visit, entry_id: str, how: str) -> None:
        await _rest(visit, await tapped_entry(visit, entry_id), fully=how == "fully")

    @route("discard")
    async def discard(self, visit: Visit, entry_id: str) -> None:
        saved = await tapped_entry(visit, entry_id)
        await library.discard(visit.bot.db, saved)
        await visit.reply(f"{named(saved.name)} is deleted.")


async def _change(visit: Visit, saved: Saved, setting: str, value: str) -> None:
    news = await change_card(visit, saved, setting, value)
    await visit.reply(*card(await tapped_entry(visit, str(saved.id)), f"Saved.\n{news}".strip()))


async def _rest(visit: Visit, saved: Saved, *, fully: bool) -> None:
    await rest(visit, saved, fully=fully)
    saved = await tapped_entry(visit, str(saved.id))
    news = "Rested, but this needs healing." if saved.card.recruit.status else "Fully recovered."
    await visit.reply(*card(saved, f"{news} Fights already joined are not affected."))
