from contextlib import suppress

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.ahead import own_subject
from bot.cogs.support.answering import next_buttons
from bot.cogs.support.cog import Cog, command, panel, route
from bot.cogs.support.editors import settings_panel
from bot.cogs.support.panels import Opening, Panel, open_panel
from bot.cogs.support.visit import Visit
from bot.services import library
from bot.services.aids import keep_orders
from bot.services.referee import NoFight
from bot.services.sitting import Sitting
from bot.ui.message import Message
from bot.ui.sheets import setting_lines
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


async def _fight_here(visit: Visit) -> Sitting | None:
    with suppress(NoFight):
        sitting = await visit.sitting()
        return None if sitting.fight.phase is Phase.ENDED else sitting
    return None


async def _library(visit: Visit) -> list[library.Saved]:
    return await library.characters_of(visit.bot.db, visit.guild_id, visit.user, visit.bot.rulesets)


def _in_play(visit: Visit, sitting: Sitting | None) -> dict[str, str]:
    """What the visitor can give orders to in this fight: what to type, by its name."""
    if sitting is None:
        return {}
    caller, fight = visit.caller(sitting), sitting.fight
    own = [who for who in fight.roster if speaks_for(fight, caller, who.controller)]
    crowds = groups(fight).items() if is_gm(fight, caller) else ()
    return {who.name: who.key for who in own} | {
        name: name for name, crowd in crowds if len(crowd) > 1 and all(who in own for who in crowd)
    }


@suggest.suggester
async def _characters(visit: Visit) -> suggest.Suggestions:
    here = _in_play(visit, await _fight_here(visit))
    return list(here.items()) + [
        (f"{saved.name} · {saved.ruleset.title}", f"{_SAVED}{saved.id}")
        for saved in await _library(visit)
        if saved.name not in here
    ]


class StandingOrders(Cog):
    @command(
        "Set how a character reacts, chooses and rolls without being asked",
        character="One of yours, in this fight or your library; the GM names an NPC or a group",
    )
    @app_commands.autocomplete(character=_characters)
    async def orders(self, visit: Visit, character: str | None = None) -> None:
        sitting, shelf = await _fight_here(visit), await _library(visit)
        here = _in_play(visit, sitting)
        saved = [entry for entry in shelf if character == f"{_SAVED}{entry.id}"]
        if not (here if character is None else matching(character, here, str)):
            saved = saved or (matching(character, shelf, _name) if character else shelf)
        if len(saved) > 1:
            names = listed((f"{entry.name} ({entry.ruleset.title})" for entry in saved[:8]), "or")
            raise Refusal(f"Pick one from the “character” option's list: {names}.")
        if saved:
            await open_panel(visit, Opening("saved_orders", str(saved[0].id)))
        elif sitting:
            await open_panel(visit, Opening("orders", _subject(visit, sitting, character)))
        elif character and shelf:
            raise unknown(character, [entry.name for entry in shelf], "character of yours")
        else:
            raise Refusal("You have no character here. /character create makes one.")

    @panel("orders")
    async def orders_panel(self, visit: Visit, subject: str) -> Panel:
        fight_id, _, keys = subject.partition(":")
        sitting = await visit.sitting(fight_id)
        fight, automations, caller = sitting.fight, sitting.desk.automations, visit.caller(sitting)
        group = find_group(sitting.view_for(caller), keys)
        for who in group:
            own_automation(fight, automations, caller, who)

        async def change(name: str, value: str) -> None:
            done = await visit.run(sitting, SetOrder(by=caller, who=keys, name=name, value=value))
            for who in group:
                await keep_orders(self.bot.db, done.sitting, visit.user, who)

        settings = settings_of(standing_orders(fight, automations, group[0]))
        intro = setting_lines(settings)
        if len(group) > 1:
            intro.append(small(markdown(f"These are {group[0]}'s. A change goes to them all.")))
        title = f"Orders: {listed(who.name for who in group)}"
        return settings_panel(title, intro, settings, change, Opening("orders", subject))

    @panel("saved_orders")
    async def saved_orders_panel(self, visit: Visit, entry_id: str) -> Panel:
        saved = next((entry for entry in await _library(visit) if str(entry.id) == entry_id), None)
        if saved is None:
            raise Refusal("That character has been deleted.")

        async def change(name: str, value: str) -> None:
            async with library.editing(self.bot.db, saved) as card:
                card.orders = card.orders or saved.ruleset.orders()
                find_setting(name, settings_of(card.orders)).set(value)

        settings = settings_of(saved.card.orders or saved.ruleset.orders())
        note = "For the next fight it joins. In one that is under way, use /orders there."
        intro, again = [*setting_lines(settings), small(note)], Opening("saved_orders", entry_id)
        return settings_panel(f"Orders: {saved.name}", intro, settings, change, again)

    @route("always")
    async def always(self, visit: Visit, fight_id: str, who_id: str, wait_id: str) -> None:
        sitting, who = await own_subject(visit, fight_id, who_id)
        before = settings_of(standing_orders(sitting.fight, sitting.desk.automations, who))
        wish = AdoptHabit(by=visit.caller(sitting), who=who.key, wait=wait_id)
        sitting = (await visit.run(sitting, wish)).sitting
        await keep_orders(self.bot.db, sitting, visit.user, who)
        after = settings_of(standing_orders(sitting.fight, sitting.desk.automations, who))
        changed = [
            new for old, new in zip(before, after, strict=True) if old.current != new.current
        ]
        news = listed(f"{setting.name} is “{setting.current}”" for setting in changed)
        sentence = f"For {who}, from now on, {news or 'the orders stand'}. /orders changes that."
        await visit.confirm(Message.saying(sentence, *next_buttons(visit, sitting)))


def _name(saved: library.Saved) -> str:
    return saved.name


def _subject(visit: Visit, sitting: Sitting, typed: str | None) -> str:
    caller = visit.caller(sitting)
    view = sitting.view_for(caller)
    group = find_group(view, typed) if typed else [own_combatant(view, caller, None)]
    return f"{sitting.id}:{','.join(who.key for who in group)}"
