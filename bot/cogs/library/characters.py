import discord
from discord import app_commands

from bot.cogs.shared.edited_sheets import open_editor
from bot.cogs.shared.library import Name, game_meant, saved_names, suggestions
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request, person
from bot.framework.settings_panel import settings_panel
from bot.framework.subjects import CardSubject
from bot.services.library import characters
from bot.services.library.card_edits import card_settings, change_card
from bot.services.library.entries import Kind, LibraryEntry
from bot.services.library.libraries import pick
from bot.ui.library.entries import ask_to_delete, card, card_lines, listing, unreached_text
from bot.ui.message import Button, custom_id
from bot.ui.text import markdown
from rules.core.campaign.character import Character
from rules.core.model.text import mention, named

_WHICH = "Which character, if you have several"
_OWN = (Kind.CHARACTER, Kind.UNCLAIMED)


@autocomplete.suggester
async def _characters(request: Request) -> autocomplete.Suggestions:
    player = request.interaction.namespace.player
    if player and player.id != request.user:
        return suggestions(await characters.made_for(request.library, player.id))
    return suggestions(await request.library.entries(Kind.CHARACTER))


@autocomplete.suggester
async def _heroes(request: Request) -> autocomplete.Suggestions:
    ruleset = await game_meant(request, autocomplete.entered(request, "ruleset"))
    return [(hero.name, hero.name) for hero in ruleset.sample.heroes]


async def _character(request: Request, typed: str | None) -> LibraryEntry:
    return await characters.character_meant(request.library, await request.fight_in_play(), typed)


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
        if owner != request.user:
            await request.load_fight_as_gm()
        game = await game_meant(request, ruleset)
        saved = await characters.create_character(request.library, game, name, like, owner)
        whose = "your" if owner == request.user else f"{mention(owner)}'s"
        note = f"{named(saved.name)} is in {whose} library. /encounter join brings them to a fight."
        await open_editor(request, saved.id, markdown(note))

    @command("Show a character's sheet", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def show(self, request: Request, character: str | None = None) -> None:
        await request.reply(*card(await _character(request, character)))

    @command(
        "Change a character's sheet",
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
            theirs = await characters.made_for(request.library, player.id)
            saved = pick(theirs, character, "character")
        await open_editor(request, saved.id)

    @command("List your characters on this server", name="list")
    async def list_them(self, request: Request) -> None:
        entries = await request.library.at_least_one(*_OWN)
        await request.reply(*listing("Your characters", entries))

    @command("Make an unhurt copy of a character", name_="What to call the copy", character=_WHICH)
    @app_commands.autocomplete(character=_characters)
    async def copy(self, request: Request, name: Name, character: str | None = None) -> None:
        original = await _character(request, character)
        copy = await characters.copy_character(request.library, original, name)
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
    @app_commands.autocomplete(character=saved_names(*_OWN))
    async def delete(self, request: Request, character: str | None = None) -> None:
        await request.reply(ask_to_delete(await request.library.find(character, *_OWN)))


class Cards(Cog):
    """The buttons of anything in a library."""

    @route("card")
    async def show(self, request: Request, entry_id: str) -> None:
        saved = await request.library.numbered(int(entry_id), or_maker=True)
        await request.reply(*card(saved))

    @route("edit")
    async def edit(self, request: Request, entry_id: str) -> None:
        await open_editor(request, entry_id)

    @route("card-values")
    async def values(self, request: Request, entry_id: str) -> None:
        await open_panel(request, PanelRequest(CardSubject(int(entry_id))))

    @panel(CardSubject)
    async def values_panel(self, request: Request, subject: CardSubject) -> Panel:
        """A value at a time: release 0.1.0's editor, and the way to what no page holds."""
        saved = await request.library.numbered(subject.entry, or_maker=True)

        async def change(name: str, value: str) -> str:
            unreached = await change_card(
                request.library, request.fight_updates, saved, name, value
            )
            return unreached_text(unreached)

        settings = card_settings(saved.ruleset, saved.card)
        done = Button("Done", custom_id("card", saved.id))
        return settings_panel(saved.name, card_lines(saved), settings, change, subject, [done])

    @route("rest")
    async def rest(self, request: Request, entry_id: str, how: str) -> None:
        await _rest(request, await request.library.numbered(int(entry_id)), fully=how == "fully")

    @route("discard")
    async def discard(self, request: Request, entry_id: str) -> None:
        saved = await request.library.numbered(int(entry_id))
        await request.library.discard(saved)
        await request.reply(f"{named(saved.name)} is deleted.")


async def _change(request: Request, saved: LibraryEntry, setting: str, value: str) -> None:
    unreached = await change_card(request.library, request.fight_updates, saved, setting, value)
    news = f"Saved.\n{unreached_text(unreached)}".strip()
    await request.reply(*card(await request.library.numbered(saved.id), news))


async def _rest(request: Request, saved: LibraryEntry, *, fully: bool) -> None:
    saved = await characters.rest(request.library, saved, fully=fully)
    hurt = Character.of(saved.ruleset, saved.card.recruit).health < 1
    news = "Rested, but this needs healing." if hurt else "Fully recovered."
    unreached = unreached_text(await request.fight_updates.send(saved))
    await request.reply(*card(saved, f"{news}\n{unreached}".strip()))
