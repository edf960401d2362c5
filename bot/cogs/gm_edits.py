from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.cog import Cog, command, panel
from bot.cogs.support.editors import settings_panel
from bot.cogs.support.panels import Opening, Panel, open_panel
from bot.cogs.support.visit import Visit
from bot.services.sitting import Sitting
from bot.ui.message import Message
from bot.ui.sheets import sheet_text
from bot.ui.text import markdown
from rules.core.commands import AddEffect, Command, Hide, RemoveEffect, Reveal, SetMap, SetValue
from rules.core.commands.edits import changed_board
from rules.core.engine.play import Play
from rules.core.files.coercion import validated
from rules.core.forms.gm_values import gm_values
from rules.core.forms.selection import find_group
from rules.core.forms.settings import Setting, find_setting
from rules.core.model.base import NAME_LENGTH
from rules.core.model.combatant import Effect
from rules.core.model.events import Said
from rules.core.model.text import disclose, listed, one_line
from rules.refusal import Refusal

_WHO = "A name, a side, a group such as Thug, or several with commas"


def _values_of(visit: Visit, sitting: Sitting, who: str) -> list[Setting]:
    first = find_group(sitting.fight, who)[0]
    return gm_values(Play(sitting.fight, visit.bot.referee.dice), first)


async def _values_being_set(visit: Visit) -> list[Setting]:
    return _values_of(visit, await visit.gm_sitting(), suggest.entered(visit, "who") or "everyone")


class GmEdits(Cog):
    group = "gm"

    @command(
        "Set anything that is tracked about a combatant or a group (GM)",
        name="set",
        who=_WHO,
        value="What to set. Leave it out for a panel",
        to="The new value. +2 and -2 change a number; =-2 sets it",
    )
    @app_commands.autocomplete(
        who=suggest.combatants_and_groups,
        **suggest.setting_suggesters(_values_being_set, "value", "to"),
    )
    async def set_value(
        self, visit: Visit, who: str, value: str | None = None, to: str | None = None
    ) -> None:
        sitting = await visit.gm_sitting()
        if value is not None and to is not None:
            await _edit(
                visit, sitting, SetValue(by=visit.caller(sitting), who=who, name=value, value=to)
            )
        elif to is not None:
            raise Refusal("Say what to set, with “value”.")
        else:
            keys = ",".join(member.key for member in find_group(sitting.fight, who))
            path = find_setting(value, _values_of(visit, sitting, who)).path if value else ()
            answers = {f"setting{depth}": word for depth, word in enumerate(path)}
            await open_panel(visit, Opening("tracked", f"{sitting.id}:{keys}", answers))

    @panel("tracked")
    async def tracked_panel(self, visit: Visit, subject: str) -> Panel:
        fight_id, _, keys = subject.partition(":")
        sitting = await visit.gm_sitting(fight_id)
        group = find_group(sitting.fight, keys)

        async def change(name: str, value: str) -> None:
            caller = visit.caller(sitting)
            edit = SetValue(by=caller, who=keys, name=name, value=value, relative=False)
            await visit.run(sitting, edit)

        facts = sitting.ruleset.in_a_line(sitting.fight, group[0])
        intro = [markdown(disclose(facts, gm=True)), *sheet_text(group[0].sheet)]
        title, values = listed(who.name for who in group), _values_of(visit, sitting, keys)
        return settings_panel(title, intro, values, change, Opening("tracked", subject))

    @command(
        "Put a named effect on combatants, or take it off (GM)",
        who=_WHO,
        name_="Such as Poisoned",
        modifier="Added to their rolls",
        rounds="How many round ends it lasts. Leave it out for until removed",
        remove="Take it off instead",
    )
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def effect(
        self,
        visit: Visit,
        who: str,
        name: app_commands.Range[str, 1, NAME_LENGTH],
        modifier: int = 0,
        rounds: int | None = None,
        remove: bool = False,
    ) -> None:
        sitting = await visit.sitting()
        caller = visit.caller(sitting)
        if remove:
            await _edit(visit, sitting, RemoveEffect(by=caller, who=who, name=name))
            return
        effect = validated(Effect, {"name": one_line(name), "modifier": modifier, "rounds": rounds})
        await _edit(visit, sitting, AddEffect(by=caller, who=who, effect=effect))

    @command("Hide NPCs from the players (GM)", who=_WHO)
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def hide(self, visit: Visit, who: str) -> None:
        sitting = await visit.sitting()
        await _edit(visit, sitting, Hide(by=visit.caller(sitting), who=who))

    @command("Show hidden NPCs to the players (GM)", who=_WHO)
    @app_commands.autocomplete(who=suggest.combatants_and_groups)
    async def reveal(self, visit: Visit, who: str) -> None:
        sitting = await visit.sitting()
        await _edit(visit, sitting, Reveal(by=visit.caller(sitting), who=who))

    @command(
        "Draw, change or remove the map (GM)",
        name="map",
        size="Columns by rows, such as 12x8, up to 26x26; or off",
        walls="Squares and blocks, such as C3-C6, E4; or none. This replaces the old walls",
    )
    async def set_map(
        self, visit: Visit, size: str | None = None, walls: str | None = None
    ) -> None:
        sitting = await visit.gm_sitting()
        board = changed_board(sitting.fight.board, size, walls)
        await _edit(visit, sitting, SetMap(by=visit.caller(sitting), board=board))


async def _edit(visit: Visit, sitting: Sitting, edit: Command) -> None:
    """The reply tells the GM what the channel may have been kept from."""
    done = await visit.run(sitting, edit)
    told = [disclose(event.text, gm=True) for event in done.events if isinstance(event, Said)]
    await visit.confirm(Message.saying("\n".join(told[:10]) or "Done."))
