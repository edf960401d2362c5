"""`/roll dice:`, with or without a fight."""

from contextlib import suppress
from enum import Enum

from bot.framework.request import Request
from bot.services.fights.free_rolls import journal_roll
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.referee import NoFight
from bot.ui.channel.free_roll import free_roll_message
from rules.core.model.encounter import Phase
from rules.core.model.text import one_line
from rules.dice import RecordingDice
from rules.dice.free_roll import roll
from rules.refusal import Refusal


class Audience(Enum):
    everyone = "everyone"
    me = "me"
    gm = "gm"


async def roll_freely(request: Request, expression: str, audience: Audience) -> None:
    # Rolled before acknowledging, since a refusal is private and a result may not be.
    dice = RecordingDice(request.bot.referee.dice)
    expression = one_line(expression)
    result = roll(expression, dice)
    await request.interaction.response.defer(
        ephemeral=audience is not Audience.everyone, thinking=True
    )
    if loaded := await _fight_in_play(request):
        async with request.changing(loaded.ruleset, loaded.id) as transaction:
            journal_roll(transaction, request.user, result, dice.throws, audience.value)
    elif audience is Audience.gm:
        raise Refusal("There is no fight here, so no GM to show it to. Use show:me instead.")
    await request.reply(free_roll_message(request.user, result))


async def _fight_in_play(request: Request) -> LoadedFight | None:
    if request.interaction.guild_id:
        with suppress(NoFight):
            loaded = await request.load_fight()
            return None if loaded.fight.phase is Phase.ENDED else loaded
    return None
