"""`/roll dice:`, with or without a fight."""

from contextlib import suppress
from enum import Enum

from bot.cogs.support.visit import Visit
from bot.services.free_rolls import journal_roll
from bot.services.referee import NoFight
from bot.services.sitting import Sitting
from bot.ui.free_roll import free_roll_message
from rules.core.model.encounter import Phase
from rules.core.model.text import one_line
from rules.dice import RecordingDice
from rules.dice.free_roll import roll
from rules.refusal import Refusal


class Audience(Enum):
    everyone = "everyone"
    me = "me"
    gm = "gm"


async def roll_freely(visit: Visit, expression: str, audience: Audience) -> None:
    # Rolled before acknowledging, since a refusal is private and a result may not be.
    dice = RecordingDice(visit.bot.referee.dice)
    expression = one_line(expression)
    result = roll(expression, dice)
    await visit.interaction.response.defer(
        ephemeral=audience is not Audience.everyone, thinking=True
    )
    if sitting := await _fight_in_play(visit):
        async with visit.changing(sitting.ruleset, sitting.id) as transaction:
            journal_roll(transaction, visit.user, result, dice.throws, audience.value)
    elif audience is Audience.gm:
        raise Refusal("There is no fight here, so no GM to show it to. Use show:me instead.")
    await visit.reply(free_roll_message(visit.user, result))


async def _fight_in_play(visit: Visit) -> Sitting | None:
    if visit.interaction.guild_id:
        with suppress(NoFight):
            sitting = await visit.sitting()
            return None if sitting.fight.phase is Phase.ENDED else sitting
    return None
