from typing import Final

from discord import app_commands

from bot.cogs.shared.answering import next_buttons
from bot.framework import autocomplete
from bot.framework.cog import Cog, command
from bot.framework.request import Request
from bot.ui.message import button_rows, embed_pages
from bot.ui.private.automation import tactic_line
from bot.ui.text import small
from rules.core.automation.driver import automation_of
from rules.core.automation.state import Style, Tactic, Targeting
from rules.core.commands.automation import SetTactic, gm_controlled
from rules.core.forms.selection import find_combatant
from rules.refusal import Refusal

_OFF: Final = "off"
_HINT: Final = small("Set them with “attack”, “target”, “style” or “propose”.")


def _choices(*words: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(word), value=str(word)) for word in words]


class Tactics(Cog):
    group = "npc"

    @command(
        "Let NPCs take their own turns by a simple policy, or see who does (GM)",
        who="A name or a group. Leave it out for all whom you play",
        attack="Whom they go for, or off to take their turns yourself",
        target="The named target",
        style="Cautious, or all-out as usual",
        propose="Only propose each turn, for you to approve",
    )
    @app_commands.autocomplete(
        who=autocomplete.combatants_and_groups, target=autocomplete.combatants
    )
    @app_commands.choices(attack=_choices(*Targeting, _OFF), style=_choices(*Style))
    async def tactics(
        self,
        request: Request,
        who: str = "Everyone",
        attack: str | None = None,
        target: str | None = None,
        style: str | None = None,
        propose: bool | None = None,
    ) -> None:
        loaded = await request.load_fight_as_gm()
        if target and attack not in (None, Targeting.NAMED):
            raise Refusal(f"“target” goes with a named target, not with “{attack}”.")
        changing = any(option is not None for option in (attack, target, style, propose))
        if changing:
            given: dict[str, object] = {"targeting": attack, "style": style, "propose": propose}
            if target:
                named = find_combatant(loaded.fight.roster, target).id
                given |= {"targeting": Targeting.NAMED, "named": named}
            given = {name: value for name, value in given.items() if value is not None}
            tactic = None if attack == _OFF else Tactic.model_validate(given)
            wish = SetTactic(by=request.caller(loaded), who=who, tactic=tactic)
            loaded = (await request.run(loaded, wish)).loaded
        fight, automations = loaded.fight, loaded.bookkeeping.automations
        lines = [
            tactic_line(fight, n, automation_of(fight, automations, n).tactic)
            for n in gm_controlled(fight, who)
        ]
        first, *rest = pages = embed_pages("Tactics", lines if changing else [*lines, _HINT])
        pages[-1].rows = button_rows(next_buttons(request, loaded))
        await request.confirm(first)
        await request.reply(*rest)
