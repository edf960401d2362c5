from collections.abc import Collection
from typing import Final

from discord import app_commands

from bot.cogs.support import suggest
from bot.cogs.support.answering import answer_or_ask, button_for, next_buttons
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.free_dice import Audience, roll_freely
from bot.cogs.support.panels import Opening, open_panel
from bot.cogs.support.typed_turn import DESCRIPTIONS, field_options, turn_suggesters, typed_turn
from bot.cogs.support.visit import Visit
from bot.cogs.support.writing import Text
from bot.services.owing import waits_meant, where_things_stand
from bot.services.sitting import Sitting
from bot.ui.message import Message, handed_back
from rules.core.access.rights import is_gm
from rules.core.engine.waits import Wait, blocking_waits
from rules.core.forms.form import Draft
from rules.core.model.steps import WaitKind
from rules.core.model.text import clean
from rules.refusal import Refusal

_DECLARING: Final = (WaitKind.DECLARE,)
_REACTING: Final = (WaitKind.REACT, WaitKind.CHOOSE, WaitKind.RULING)
_WHO: Final = "Which character, if you have several; the GM may name anyone"


async def _first_meant(visit: Visit, kinds: Collection[WaitKind]) -> Wait:
    sitting = await visit.sitting()
    waits = waits_meant(sitting, visit.caller(sitting), kinds, suggest.entered(visit, "character"))
    if not waits:
        raise Refusal("Nothing is asked of you.")
    return waits[0]


async def _turn_being_typed(visit: Visit) -> Wait:
    return await _first_meant(visit, _DECLARING)


@suggest.suggester
async def _reactions(visit: Visit) -> suggest.Suggestions:
    wait = await _first_meant(visit, _REACTING)
    asked = wait.fill({}).next
    return field_options(wait, {}, asked.name) if asked else []


class Turns(Cog):
    @command(
        "Say what you do on your turn. With no options, it opens a panel",
        **DESCRIPTIONS,
        text="Your post, in your own words",
        character=_WHO,
        roll="Roll straight away",
    )
    @app_commands.autocomplete(
        **turn_suggesters(_turn_being_typed), character=suggest.own_combatants
    )
    async def declare(
        self,
        visit: Visit,
        action: str | None = None,
        target: str | None = None,
        using: str | None = None,
        amount: int | None = None,
        text: Text | None = None,
        character: str | None = None,
        roll: bool = False,
    ) -> None:
        visit.prose = clean(text or "")
        sitting = await visit.sitting()
        draft = typed_turn(action, target, using, amount)
        waits = waits_meant(sitting, visit.caller(sitting), _DECLARING, character)
        await _answer(visit, sitting, waits, draft, "It is not your turn to declare.", roll=roll)

    @command(
        "Roll for what you declared, or roll any dice",
        acknowledges="itself",
        dice="Any dice, such as 2d6+3 or 4d6kh3. Leave it out to roll for your action",
        show="Who sees those dice",
        character=_WHO,
    )
    @app_commands.autocomplete(character=suggest.own_combatants)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def roll(
        self,
        visit: Visit,
        dice: str | None = None,
        show: Audience = Audience.everyone,
        character: str | None = None,
    ) -> None:
        if dice is not None:
            await roll_freely(visit, dice, show)
            return
        await visit.acknowledge()
        if show is not Audience.everyone:
            raise Refusal("An action's roll is public. “show” goes with “dice”.")
        sitting = await visit.sitting()
        waits = waits_meant(sitting, visit.caller(sitting), (WaitKind.ROLL,), character)
        nothing = "You have no roll to make. For free dice, use /roll dice:2d6."
        await _answer(visit, sitting, waits[:1], {}, nothing)

    @command(
        "Answer a reaction, a choice or a ruling that is waiting for you",
        choice="Your answer. Leave it out for a panel",
        text="Your post, in your own words",
        character=_WHO,
    )
    @app_commands.autocomplete(choice=_reactions, character=suggest.own_combatants)
    async def react(
        self,
        visit: Visit,
        choice: str | None = None,
        text: Text | None = None,
        character: str | None = None,
    ) -> None:
        visit.prose = clean(text or "")
        sitting = await visit.sitting()
        waits = waits_meant(sitting, visit.caller(sitting), _REACTING, character)
        asked = waits[0].fill({}).next if waits else None
        draft = {asked.name: choice} if asked and choice else {}
        await _answer(visit, sitting, waits, draft, "You have nothing to react to.")

    @command(
        "Tell how your action turned out",
        text="Your post. Leave it out to see what the dice decided first",
        character=_WHO,
    )
    @app_commands.autocomplete(character=suggest.own_combatants)
    async def resolve(
        self, visit: Visit, text: Text | None = None, character: str | None = None
    ) -> None:
        visit.prose = clean(text or "")
        sitting = await visit.sitting()
        waits = waits_meant(sitting, visit.caller(sitting), (WaitKind.NARRATE,), character)
        await _answer(visit, sitting, waits, {}, "You have no outcome left to tell.")


async def _answer(
    visit: Visit,
    sitting: Sitting,
    waits: list[Wait],
    draft: Draft,
    if_none: str,
    *,
    roll: bool = False,
) -> None:
    if len(waits) == 1:
        await answer_or_ask(visit, sitting, waits[0], draft, visit.prose, roll=roll)
    elif waits:
        subject = f"{sitting.id}:{waits[0].kind}:{roll:d}"
        await open_panel(visit, Opening("whose", subject, draft, visit.prose))
    else:
        buttons = next_buttons(visit, sitting)
        news = f"{if_none} {where_things_stand(sitting)}"
        if is_gm(sitting.fight, visit.caller(sitting)) and not buttons:
            buttons = [button_for(sitting, wait) for wait in blocking_waits(sitting.fight)[:20]]
            news += " As GM you can answer for them." if buttons else ""
        await visit.reply(Message.saying(news, *buttons), *handed_back(visit.prose))
