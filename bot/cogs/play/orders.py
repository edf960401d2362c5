from contextlib import suppress

from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.cogs.shared.coming_turn import own_subject
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import settings_panel
from bot.services.fights.automation import keep_orders
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.referee import NoFight
from bot.services.library.entries import LibraryEntry, characters_of, editing
from bot.ui.message import Message
from bot.ui.private.sheets import setting_lines
from bot.ui.text import markdown, small
from rules.core.access.rights import is_gm, own_combatant, speaks_for
from rules.core.automation.ownership import own_automation
from rules.core.commands.automation import AdoptHabit, SetOrder, standing_orders
from rules.core.forms.names import matching, unknown
from rules.core.forms.selection import find_group, groups
from rules.core.forms.settings import find_setting, settings_of
from rules.core.model.encounter import Phase
from rules.core.model.text import listed
from rules.refusal import Refusal

_SAVED = "saved:"


async def _fight_here(request: Request) -> LoadedFight | None:
    with suppress(NoFight):
        loaded = await request.load_fight()
        return None if loaded.fight.phase is Phase.ENDED else loaded
    return None


async def _library(request: Request) -> list[LibraryEntry]:
    return await characters_of(request.bot.db, request.guild_id, request.user, request.bot.rulesets)


def _in_play(request: Request, loaded: LoadedFight | None) -> dict[str, str]:
    """What the user can give orders to in this fight: what to type, by its name."""
    if loaded is None:
        return {}
    caller, fight = request.caller(loaded), loaded.fight
    own = [who for who in fight.roster if speaks_for(fight, caller, who.controller)]
    crowds = groups(fight).items() if is_gm(fight, caller) else ()
    return {who.name: who.key for who in own} | {
        name: name for name, crowd in crowds if len(crowd) > 1 and all(who in own for who in crowd)
    }


@autocomplete.suggester
async def _characters(request: Request) -> autocomplete.Suggestions:
    here = _in_play(request, await _fight_here(request))
    return list(here.items()) + [
        (f"{saved.name} · {saved.ruleset.title}", f"{_SAVED}{saved.id}")
        for saved in await _library(request)
        if saved.name not in here
    ]


class StandingOrders(Cog):
    @command(
        "Set how a character reacts, chooses and rolls without being asked",
        character="One of yours, in this fight or your library; the GM names an NPC or a group",
    )
    @app_commands.autocomplete(character=_characters)
    async def orders(self, request: Request, character: str | None = None) -> None:
        loaded, mine = await _fight_here(request), await _library(request)
        here = _in_play(request, loaded)
        saved = [entry for entry in mine if character == f"{_SAVED}{entry.id}"]
        if not (here if character is None else matching(character, here, str)):
            saved = saved or (matching(character, mine, _name) if character else mine)
        if len(saved) > 1:
            names = listed((f"{entry.name} ({entry.ruleset.title})" for entry in saved[:8]), "or")
            raise Refusal(f"Pick one from the “character” option's list: {names}.")
        if saved:
            await open_panel(request, PanelRequest("saved_orders", str(saved[0].id)))
        elif loaded:
            await open_panel(request, PanelRequest("orders", _subject(request, loaded, character)))
        elif character and mine:
            raise unknown(character, [entry.name for entry in mine], "character of yours")
        else:
            raise Refusal("You have no character here. /character create makes one.")

    @panel("orders")
    async def orders_panel(self, request: Request, subject: str) -> Panel:
        fight_id, _, keys = subject.partition(":")
        loaded = await request.load_fight(fight_id)
        fight, automations, caller = (
            loaded.fight,
            loaded.bookkeeping.automations,
            request.caller(loaded),
        )
        group = find_group(loaded.view_for(caller), keys)
        for who in group:
            own_automation(fight, automations, caller, who)

        async def change(name: str, value: str) -> None:
            done = await request.run(loaded, SetOrder(by=caller, who=keys, name=name, value=value))
            for who in group:
                await keep_orders(self.bot.db, done.loaded, request.user, who)

        settings = settings_of(standing_orders(fight, automations, group[0]))
        intro = setting_lines(settings)
        if len(group) > 1:
            intro.append(small(markdown(f"These are {group[0]}'s. A change goes to them all.")))
        title = f"Orders: {listed(who.name for who in group)}"
        return settings_panel(title, intro, settings, change, PanelRequest("orders", subject))

    @panel("saved_orders")
    async def saved_orders_panel(self, request: Request, entry_id: str) -> Panel:
        saved = next(
            (entry for entry in await _library(request) if str(entry.id) == entry_id), None
        )
        if saved is None:
            raise Refusal("That character has been deleted.")

        async def change(name: str, value: str) -> None:
            async with editing(self.bot.db, saved) as card:
                card.orders = card.orders or saved.ruleset.orders()
                find_setting(name, settings_of(card.orders)).set(value)

        settings = settings_of(saved.card.orders or saved.ruleset.orders())
        note = "For the next fight it joins. In one that is under way, use /orders there."
        intro, again = (
            [*setting_lines(settings), small(note)],
            PanelRequest("saved_orders", entry_id),
        )
        return settings_panel(f"Orders: {saved.name}", intro, settings, change, again)

    @route("always")
    async def always(self, request: Request, fight_id: str, who_id: str, wait_id: str) -> None:
        loaded, who = await own_subject(request, fight_id, who_id)
        before = settings_of(standing_orders(loaded.fight, loaded.bookkeeping.automations, who))
        wish = AdoptHabit(by=request.caller(loaded), who=who.key, wait=wait_id)
        loaded = (await request.run(loaded, wish)).loaded
        await keep_orders(self.bot.db, loaded, request.user, who)
        after = settings_of(standing_orders(loaded.fight, loaded.bookkeeping.automations, who))
        changed = [
            new for old, new in zip(before, after, strict=True) if old.current != new.current
        ]
        news = listed(f"{setting.name} is “{setting.current}”" for setting in changed)
        sentence = f"For {who}, from now on, {news or 'the orders stand'}. /orders changes that."
        await request.confirm(Message.saying(sentence, *next_buttons(request, loaded)))


def _name(saved: LibraryEntry) -> str:
    return saved.name


def _subject(request: Request, loaded: LoadedFight, typed: str | None) -> str:
    caller = request.caller(loaded)
    view = loaded.view_for(caller)
    group = find_group(view, typed) if typed else [own_combatant(view, caller, None)]
    return f"{loaded.id}:{','.join(who.key for who in group)}"
