import discord
from discord import app_commands

from bot.cogs.shared.library_lookup import Name, own_entries
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, filler, open_panel
from bot.framework.request import Request, person
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library import joining
from bot.services.library.entries import AnyCard, Kind, LibraryEntry
from bot.ui.message import Message
from bot.ui.private.library import edit_button
from bot.ui.private.panel import PanelLayout
from rules.core.access.rights import require_entry
from rules.core.commands import Join, Leave
from rules.core.commands.base import require_phase
from rules.core.forms.form import Form, Option
from rules.core.forms.names import find, fold
from rules.core.model.combatant import Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import listed, named
from rules.refusal import Refusal


class _NotObvious(Exception):
    """Leaves the transaction unsaved, to ask the player."""


async def _library(request: Request, loaded: LoadedFight, player: int) -> list[LibraryEntry]:
    """The player's characters for this fight, if the user may bring them in."""
    require_phase(loaded.fight, *Join.phases)
    require_entry(loaded.fight, request.caller(loaded), player)
    return await own_entries(request, Kind.CHARACTER, ruleset=loaded.ruleset, owner=player)


@autocomplete.suggester
async def _candidates(request: Request) -> autocomplete.Suggestions:
    loaded, player = await request.load_fight(), request.interaction.namespace.player
    mine = await _library(request, loaded, player.id if player else request.user)
    return [(card.name, card.name) for card in joining.candidates(loaded.fight, mine)]


class Joining(Cog):
    group = "encounter"

    @command(
        "Bring a character into the fight",
        character="One of yours. Leave it out for a ready-made one, your only one, or a menu",
        side="Its side, if not the Heroes",
        player="GM only: who plays it",
    )
    @app_commands.autocomplete(character=_candidates)
    async def join(
        self,
        request: Request,
        character: str | None = None,
        side: Name | None = None,
        player: discord.Member | None = None,
    ) -> None:
        member = player or request.interaction.user
        await _join(request, await request.load_fight(), member, character, side or "")

    @route("join")
    async def join_tapped(self, request: Request, fight_id: str) -> None:
        await _join(
            request, await request.load_fight(fight_id), request.interaction.user, once=True
        )

    @panel("join")
    async def join_panel(self, request: Request, subject: str) -> Panel:
        fight_id, user, side = subject.split(":", 2)
        loaded, player = await request.load_fight(fight_id), int(user)
        cards = joining.candidates(loaded.fight, await _library(request, loaded, player))
        # Keys are names, so that a menu shown earlier still means what it said.
        options: list[Option[AnyCard | None]] = [Option(f"={c.name}", c.name, c) for c in cards]
        options.append(Option("new", "A new character", None))

        def form(ask: Form) -> AnyCard | None:
            return ask.choice("character", "Who joins?", options)

        async def submit(done: Submission) -> Message:
            card, made, caller = done.progress.result, None, request.caller(loaded)
            name = request.interaction.user.display_name if player == request.user else ""
            async with request.changing(loaded.ruleset, loaded.id) as transaction:
                if card is None:
                    made = await joining.new_character(transaction, caller, player, name)
                    card = made.card
                joining.bring_in(transaction, caller, player, card, side)
            return _welcome(transaction.loaded.fight, card, made)

        playing = listed(who.name for who in joining.owned_by(loaded.fight, player))
        title = f"Already in: {playing}" if playing else f"Join {loaded.fight.title}"
        only = "Bring a new character" if not cards else "Join"
        return Panel(PanelLayout(title, submits={"ok": only}), filler(form), submit, instant=True)

    @command("Let characters keep their injuries and spent items, once the fight is over (GM)")
    async def carry(self, request: Request) -> None:
        await self.carry_tapped(request, None)

    @route("carry")
    async def carry_tapped(self, request: Request, fight_id: str | None) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            left_out = await joining.carry_over(transaction, request.caller(loaded))
        but = f", except for {listed(left_out)}, whose player's library is full" if left_out else ""
        await request.confirm(f"Carried over{but}. Players recover with /character rest.")


async def _join(
    request: Request,
    loaded: LoadedFight,
    member: discord.Member | discord.User,
    typed: str | None = None,
    side: str = "",
    *,
    once: bool = False,
) -> None:
    """`once` is for a button, whose second click is far more likely a slip than a wish."""
    player, caller, made = person(member), request.caller(loaded), None
    if await _came_back(request, loaded, player, typed):
        return
    mine = await _library(request, loaded, player)
    try:
        # Chosen under the fight's lock, so that two who join together get different heroes.
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            fight = transaction.loaded.fight
            playing = joining.owned_by(fight, player)
            if typed is not None:
                card = _named(fight, mine, typed)
            elif once and playing:
                raise _NotObvious
            elif obvious := joining.obvious_choice(fight, player, mine):
                card = obvious
            elif mine or playing:
                raise _NotObvious
            else:
                made = await joining.new_character(transaction, caller, player, member.display_name)
                card = made.card
            joining.bring_in(transaction, caller, player, card, side)
    except _NotObvious:
        await open_panel(request, PanelRequest("join", f"{loaded.id}:{player}:{side}"))
    else:
        await request.confirm(_welcome(fight, card, made))


async def _came_back(request: Request, loaded: LoadedFight, player: int, typed: str | None) -> bool:
    for who in joining.owned_by(loaded.fight, player):
        if who.presence is Presence.BENCHED and (typed is None or fold(typed) == fold(who.name)):
            back = Leave(by=request.caller(loaded), who=who.key, how=Presence.FIGHTING)
            await request.run(loaded, back)
            await request.confirm(f"{named(who.name)} is back.")
            return True
    return False


def _named(fight: AnyEncounter, mine: list[LibraryEntry], typed: str) -> AnyCard:
    # Those already in are searched too, or "Dan" would bring Daniel once Dan had joined.
    inside = [saved.card for saved in mine if joining.as_combatant(fight, saved)]
    cards, what = joining.candidates(fight, mine) + inside, f"{fight.ruleset.title} character"
    try:
        return find(typed, cards, lambda card: card.name, what)
    except Refusal as refusal:
        raise Refusal(f"{refusal} /character create makes a new one.") from None


def _welcome(fight: AnyEncounter, card: AnyCard, made: LibraryEntry | None) -> Message:
    if made is None:
        return Message.saying(f"{named(card.name)} is in.")
    advice = (
        "Your changes reach this fight until it begins."
        if fight.phase is Phase.SETUP
        else "The fight has begun, so ask the GM for changes that it should see."
    )
    news = f"{named(card.name)} is in, as a new character with the default sheet. {advice}"
    return Message.saying(news, edit_button(made))
