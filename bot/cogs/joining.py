import discord
from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command, panel, route
from bot.cogs.support.panels import Opening, Panel, Submission, filler, open_panel
from bot.cogs.support.shelves import Name, own_entries
from bot.cogs.support.visit import Visit, person
from bot.services import joining
from bot.services.library import AnyCard, Kind, Saved
from bot.services.sitting import Sitting
from bot.ui.library import edit_button
from bot.ui.message import Message
from bot.ui.panel import Look
from rules.core.commands import Join, Leave
from rules.core.commands.base import require_phase
from rules.core.commands.roster import require_entry
from rules.core.forms.form import Form, Option
from rules.core.forms.names import find, fold
from rules.core.model.combatant import Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import listed, named
from rules.refusal import Refusal


class _NotObvious(Exception):
    """Leaves the transaction unsaved, to ask the player."""


async def _library(visit: Visit, sitting: Sitting, player: int) -> list[Saved]:
    """The player's characters for this fight, if the visitor may bring them in."""
    require_phase(sitting.fight, *Join.phases)
    require_entry(sitting.fight, visit.caller(sitting), player)
    return await own_entries(visit, Kind.CHARACTER, ruleset=sitting.ruleset, owner=player)


@suggest.suggester
async def _candidates(visit: Visit) -> suggest.Suggestions:
    sitting, player = await visit.sitting(), visit.interaction.namespace.player
    mine = await _library(visit, sitting, player.id if player else visit.user)
    return [(card.name, card.name) for card in joining.candidates(sitting.fight, mine)]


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
        visit: Visit,
        character: str | None = None,
        side: Name | None = None,
        player: discord.Member | None = None,
    ) -> None:
        member = player or visit.interaction.user
        await _join(visit, await visit.sitting(), member, character, side or "")

    @route("join")
    async def join_tapped(self, visit: Visit, fight_id: str) -> None:
        await _join(visit, await visit.sitting(fight_id), visit.interaction.user, once=True)

    @panel("join")
    async def join_panel(self, visit: Visit, subject: str) -> Panel:
        fight_id, user, side = subject.split(":", 2)
        sitting, player = await visit.sitting(fight_id), int(user)
        cards = joining.candidates(sitting.fight, await _library(visit, sitting, player))
        # Keys are names, so that a menu shown earlier still means what it said.
        options: list[Option[AnyCard | None]] = [Option(f"={c.name}", c.name, c) for c in cards]
        options.append(Option("new", "A new character", None))

        def form(ask: Form) -> AnyCard | None:
            return ask.choice("character", "Who joins?", options)

        async def submit(done: Submission) -> Message:
            card, made, caller = done.progress.result, None, visit.caller(sitting)
            name = visit.interaction.user.display_name if player == visit.user else ""
            async with visit.changing(sitting.ruleset, sitting.id) as transaction:
                if card is None:
                    made = await joining.new_character(transaction, caller, player, name)
                    card = made.card
                joining.bring_in(transaction, caller, player, card, side)
            return _welcome(transaction.sitting.fight, card, made)

        playing = listed(who.name for who in joining.owned_by(sitting.fight, player))
        title = f"Already in: {playing}" if playing else f"Join {sitting.fight.title}"
        only = "Bring a new character" if not cards else "Join"
        return Panel(Look(title, submits={"ok": only}), filler(form), submit, instant=True)

    @command("Let characters keep their injuries and spent items, once the fight is over (GM)")
    async def carry(self, visit: Visit) -> None:
        await self.carry_tapped(visit, None)

    @route("carry")
    async def carry_tapped(self, visit: Visit, fight_id: str | None) -> None:
        sitting = await visit.gm_sitting(fight_id)
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            left_out = await joining.carry_over(transaction, visit.caller(sitting))
        but = f", except for {listed(left_out)}, whose player's library is full" if left_out else ""
        await visit.confirm(f"Carried over{but}. Players recover with /character rest.")


async def _join(
    visit: Visit,
    sitting: Sitting,
    member: discord.Member | discord.User,
    typed: str | None = None,
    side: str = "",
    *,
    once: bool = False,
) -> None:
    """`once` is for a button, whose second click is far more likely a slip than a wish."""
    player, caller, made = person(member), visit.caller(sitting), None
    if await _came_back(visit, sitting, player, typed):
        return
    mine = await _library(visit, sitting, player)
    try:
        # Chosen under the fight's lock, so that two who join together get different heroes.
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            fight = transaction.sitting.fight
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
        await open_panel(visit, Opening("join", f"{sitting.id}:{player}:{side}"))
    else:
        await visit.confirm(_welcome(fight, card, made))


async def _came_back(visit: Visit, sitting: Sitting, player: int, typed: str | None) -> bool:
    for who in joining.owned_by(sitting.fight, player):
        if who.presence is Presence.BENCHED and (typed is None or fold(typed) == fold(who.name)):
            back = Leave(by=visit.caller(sitting), who=who.key, how=Presence.FIGHTING)
            await visit.run(sitting, back)
            await visit.confirm(f"{named(who.name)} is back.")
            return True
    return False


def _named(fight: AnyEncounter, mine: list[Saved], typed: str) -> AnyCard:
    # Those already in are searched too, or "Dan" would bring Daniel once Dan had joined.
    inside = [saved.card for saved in mine if joining.as_combatant(fight, saved)]
    cards, what = joining.candidates(fight, mine) + inside, f"{fight.ruleset.title} character"
    try:
        return find(typed, cards, lambda card: card.name, what)
    except Refusal as refusal:
        raise Refusal(f"{refusal} /character create makes a new one.") from None


def _welcome(fight: AnyEncounter, card: AnyCard, made: Saved | None) -> Message:
    if made is None:
        return Message.saying(f"{named(card.name)} is in.")
    advice = (
        "Your changes reach this fight until it begins."
        if fight.phase is Phase.SETUP
        else "The fight has begun, so ask the GM for changes that it should see."
    )
    news = f"{named(card.name)} is in, as a new character with the default sheet. {advice}"
    return Message.saying(news, edit_button(made))
