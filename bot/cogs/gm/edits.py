from discord import app_commands

from bot.cogs.shared.edits import WHO, what_was_told
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import leading_to, settings_panel
from bot.framework.subjects import GmValuesSubject
from bot.services.fights.loaded_fight import LoadedFight
from bot.ui.library.sheets import combatants_at, notes_lines, sheet_buttons, sheet_text
from bot.ui.text import markdown
from rules.core.commands import Command, Hide, Reveal, SetMap, SetValue
from rules.core.commands.edits import changed_board
from rules.core.engine.play import Play
from rules.core.forms.gm_values import gm_values
from rules.core.forms.selection import find_group
from rules.core.forms.settings import Setting, find_setting
from rules.core.model.combatant import key_of
from rules.core.model.text import disclose, listed
from rules.refusal import Refusal


def _values_of(request: Request, loaded: LoadedFight, who: str) -> list[Setting]:
    first = find_group(loaded.fight, who)[0]
    return gm_values(Play(loaded.fight, request.bot.referee.dice), first)


async def _values_being_set(request: Request) -> list[Setting]:
    return _values_of(
        request,
        await request.load_fight_as_gm(),
        autocomplete.entered(request, "who") or "everyone",
    )


class GmEdits(Cog):
    group = "gm"

    @command(
        "Set anything that is tracked about a combatant or a group (GM)",
        name="set",
        who=WHO,
        value="What to set. Leave it out for a panel",
        to="The new value. +2 and -2 change a number; =-2 sets it",
    )
    @app_commands.autocomplete(
        who=autocomplete.combatants_and_groups,
        **autocomplete.setting_suggesters(_values_being_set, "value", "to"),
    )
    async def set_value(
        self, request: Request, who: str, value: str | None = None, to: str | None = None
    ) -> None:
        loaded = await request.load_fight_as_gm()
        if value is not None and to is not None:
            await _edit(
                request, loaded, SetValue(by=request.caller(loaded), who=who, name=value, value=to)
            )
        elif to is not None:
            raise Refusal("Say what to set, with “value”.")
        else:
            keys = ",".join(member.key for member in find_group(loaded.fight, who))
            path = find_setting(value, _values_of(request, loaded, who)).path if value else ()
            await open_panel(
                request, PanelRequest(GmValuesSubject(loaded.id, keys), leading_to(path))
            )

    @route("gm-values")
    async def values_tapped(self, request: Request, combatants: str) -> None:
        fight_id, ids = combatants_at(combatants)
        keys = ",".join(map(key_of, ids))
        await open_panel(request, PanelRequest(GmValuesSubject(fight_id, keys)))

    @panel(GmValuesSubject)
    async def values_panel(self, request: Request, subject: GmValuesSubject) -> Panel:
        loaded, keys = await request.load_fight_as_gm(subject.fight), subject.keys
        group = find_group(loaded.fight, keys)

        async def change(name: str, value: str) -> None:
            caller = request.caller(loaded)
            edit = SetValue(by=caller, who=keys, name=name, value=value, relative=False)
            await request.run(loaded, edit)

        facts = loaded.ruleset.in_a_line(loaded.fight, group[0])
        intro = [markdown(disclose(facts, gm=True)), *sheet_text(loaded.ruleset, group[0].sheet)]
        intro += notes_lines(group[0].notes)
        title, values = listed(who.name for who in group), _values_of(request, loaded, keys)
        return settings_panel(
            title, intro, values, change, subject, sheet_buttons(loaded.id, group)
        )

    @command("Hide NPCs from the players (GM)", who=WHO)
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def hide(self, request: Request, who: str) -> None:
        loaded = await request.load_fight()
        await _edit(request, loaded, Hide(by=request.caller(loaded), who=who))

    @command("Show hidden NPCs to the players (GM)", who=WHO)
    @app_commands.autocomplete(who=autocomplete.combatants_and_groups)
    async def reveal(self, request: Request, who: str) -> None:
        loaded = await request.load_fight()
        await _edit(request, loaded, Reveal(by=request.caller(loaded), who=who))

    @command(
        "Draw, change or remove the map (GM)",
        name="map",
        size="Columns by rows, such as 12x8, up to 26x26; or off",
        walls="Squares and blocks, such as C3-C6, E4; or none. This replaces the old walls",
    )
    async def set_map(
        self, request: Request, size: str | None = None, walls: str | None = None
    ) -> None:
        loaded = await request.load_fight_as_gm()
        board = changed_board(loaded.fight.board, size, walls)
        await _edit(request, loaded, SetMap(by=request.caller(loaded), board=board))


async def _edit(request: Request, loaded: LoadedFight, edit: Command) -> None:
    await request.confirm(what_was_told((await request.run(loaded, edit)).events))
