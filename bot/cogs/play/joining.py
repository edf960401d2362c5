import discord
from discord import app_commands

from bot.cogs.shared.library import Name
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, Submission, filler, open_panel
from bot.framework.request import Request, person
from bot.framework.subjects import JoinSubject
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library import claims, joining
from bot.services.library.entries import Kind, LibraryEntry
from bot.services.library.joining import Candidate
from bot.ui.library.entries import joined_message
from bot.ui.library.files import claim_detail, claimed_message
from bot.ui.message import Message
from bot.ui.private.panel import PanelLayout
from rules.core.commands import Leave
from rules.core.forms.form import Form, Option
from rules.core.model.combatant import Presence
from rules.core.model.text import listed, named


async def _library(request: Request, loaded: LoadedFight, player: int) -> list[LibraryEntry]:
    return await joining.characters_for(request.library, loaded, request.caller(loaded), player)


@autocomplete.suggester
async def _candidates(request: Request) -> autocomplete.Suggestions:
    loaded, player = await request.load_fight(), request.interaction.namespace.player
    mine = await _library(request, loaded, player.id if player else request.user)
    waiting = await claims.unclaimed_in(request.library, loaded)
    return [(card.name, card.name) for card in joining.candidates(loaded.fight, mine) + waiting]


class Joining(Cog):
    group = "encounter"

    @command(
        "Bring a character into the fight",
        character="One of yours. Leave it out for your only one, a ready-made one, or a menu",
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
        await _join(request, await request.load_fight(fight_id), request.interaction.user)

    @route("claim")
    async def claim_answered(
        self, request: Request, fight_id: str, entry_id: str, player: str, answer: str
    ) -> None:
        loaded, yes = await request.load_fight(fight_id), answer == "yes"
        waiting = await claims.unclaimed_in(request.library, loaded)
        wanted = next((saved for saved in waiting if saved.id == int(entry_id)), None)
        async with request.changing(loaded) as transaction:
            caller = request.caller(loaded)
            await claims.answer_claim(transaction, caller, wanted, int(player), yes=yes)
        await request.confirm("Approved." if yes else "Declined.")

    @panel(JoinSubject)
    async def join_panel(self, request: Request, subject: JoinSubject) -> Panel:
        loaded, player = await request.load_fight(subject.fight), subject.player
        cards = joining.candidates(loaded.fight, await _library(request, loaded, player))
        # Keys are names, so that a menu shown earlier still means what it said.
        options: list[Option[Candidate | None]] = [Option(f"={c.name}", c.name, c) for c in cards]
        options += [
            Option(f"claim {saved.id}", f"Claim {saved.name}", saved, claim_detail(saved))
            for saved in await claims.unclaimed_in(request.library, loaded)
        ]
        options.append(Option("new", "A new character", None))

        def form(ask: Form) -> Candidate | None:
            return ask.choice("character", "Who joins?", options)

        async def submit(done: Submission) -> Message:
            card, caller = done.progress.result, request.caller(loaded)
            if isinstance(card, LibraryEntry) and card.kind is Kind.UNCLAIMED:
                return await _claim(request, loaded, player, card, subject.side)
            name = request.interaction.user.display_name if player == request.user else ""
            async with request.changing(loaded) as transaction:
                joined = await joining.bring_in(
                    transaction, caller, player, card, subject.side, new_name=name
                )
            return joined_message(joined)

        playing = listed(who.name for who in joining.owned_by(loaded.fight, player))
        title = f"Already in: {playing}" if playing else f"Join {loaded.fight.title}"
        only = "Bring a new character" if len(options) == 1 else "Join"
        return Panel(PanelLayout(title, submits={"ok": only}), filler(form), submit, instant=True)


async def _join(
    request: Request,
    loaded: LoadedFight,
    member: discord.Member | discord.User,
    typed: str | None = None,
    side: str = "",
) -> None:
    player, caller = person(member), request.caller(loaded)
    if who := joining.benched(loaded.fight, player, typed):
        await request.run(loaded, Leave(by=caller, who=who.key, how=Presence.FIGHTING))
        await request.confirm(f"{named(who.name)} is back.")
        return
    mine = await _library(request, loaded, player)
    waiting = await claims.unclaimed_in(request.library, loaded)
    if typed is not None and (wanted := claims.named_among(typed, waiting, mine)):
        await request.confirm(await _claim(request, loaded, player, wanted, side))
        return
    try:
        if typed is None and waiting:
            raise joining.NotObvious
        # Chosen under the fight's lock, so that two who join together get different heroes.
        async with request.changing(loaded) as transaction:
            card = joining.choose_character(transaction.loaded.fight, player, mine, typed)
            joined = await joining.bring_in(
                transaction, caller, player, card, side, new_name=member.display_name
            )
    except joining.NotObvious:
        await open_panel(request, PanelRequest(JoinSubject(loaded.id, player, side)))
    else:
        await request.confirm(joined_message(joined))


async def _claim(
    request: Request, loaded: LoadedFight, player: int, waiting: LibraryEntry, side: str
) -> Message:
    async with request.changing(loaded) as transaction:
        given = await claims.claim(transaction, request.caller(loaded), player, waiting, side)
    return claimed_message(waiting, side, given=given)
