from itertools import combinations
from typing import Final

from discord import app_commands

from bot.cogs.shared.edits import WHO, what_was_told
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.ui.message import Button, Message, custom_id
from rules.core.commands import AddEffect, ProlongEffects, RemoveEffect
from rules.core.commands.edits import cut_short, effect_mark
from rules.core.files.coercion import read_model
from rules.core.model.base import NAME_LENGTH
from rules.core.model.effect import REMINDER_LENGTH, Bar, Difficulty, Effect, Until
from rules.core.model.text import disclose, listed

_ENDS: Final = [app_commands.Choice(name=end.value, value=end.value) for end in Until]
_ROLLS: Final = [app_commands.Choice(name=how.value, value=how.value) for how in Difficulty]
_BARS: Final = [
    app_commands.Choice(name=listed(bars), value=", ".join(bars))
    for count in range(1, len(Bar) + 1)
    for bars in combinations(Bar, count)
]


class GmEffects(Cog):
    group = "gm"

    @command(
        "Put a condition on combatants, or take it off (GM)",
        who=WHO,
        name_="Such as Poisoned",
        modifier="Added to their rolls",
        rounds="How many round ends it lasts. With no end at all, it lasts until removed",
        remove="Take it off instead",
        harm="Dealt as each round ends. A negative number heals",
        until="The turn that ends it",
        shake_off="They roll once a round to end it. This is how hard that is",
        bars="What it stops them doing",
        absorbs="Taken off any harm that they suffer",
        reminder="Words to show beside it",
        secret="Only you know of it",
        source="Who caused it, and gets the credit",
        skill="What they roll to shake it off, if not the game's usual",
    )
    @app_commands.autocomplete(
        who=autocomplete.combatants_and_groups, source=autocomplete.combatants
    )
    @app_commands.choices(until=_ENDS, shake_off=_ROLLS, bars=_BARS)
    async def effect(
        self,
        request: Request,
        who: str,
        name: app_commands.Range[str, 1, NAME_LENGTH],
        modifier: int = 0,
        rounds: int | None = None,
        remove: bool = False,
        harm: int = 0,
        until: str | None = None,
        shake_off: str | None = None,
        bars: str | None = None,
        absorbs: int = 0,
        reminder: app_commands.Range[str, 1, REMINDER_LENGTH] | None = None,
        secret: bool = False,
        source: str | None = None,
        skill: app_commands.Range[str, 1, NAME_LENGTH] | None = None,
    ) -> None:
        loaded = await request.load_fight()
        caller = request.caller(loaded)
        if remove:
            done = await request.run(loaded, RemoveEffect(by=caller, who=who, name=name))
            await request.confirm(what_was_told(done.events))
            return
        does = {"modifier": modifier, "harm": harm, "absorbs": absorbs, "bars": bars}
        ends = {"rounds": rounds, "until": until, "shake_off": shake_off, "skill": skill}
        shows = {"name": name, "reminder": reminder, "secret": secret}
        effect = read_model(Effect, shows | does | ends)
        done = await request.run(
            loaded, AddEffect(by=caller, who=who, effect=effect, source=source)
        )
        told, mark = what_was_told(done.events), effect_mark(effect.name)
        if not (brief := cut_short(done.loaded.fight, mark)):
            await request.confirm(told)
            return
        whom = disclose(listed(bearer for bearer, _ in brief), gm=True)
        warning = f"This round has no turn left for {whom}, so it will end before their next."
        prolong = Button("Make it last through that turn", custom_id("prolong", loaded.id, mark))
        await request.confirm(Message.saying(f"{told}\n{warning}", prolong))

    @route("prolong")
    async def prolong_tapped(self, request: Request, fight_id: str, mark: str) -> None:
        loaded = await request.load_fight(fight_id)
        done = await request.run(loaded, ProlongEffects(by=request.caller(loaded), mark=mark))
        await request.confirm(what_was_told(done.events))
