"""How a table likes to play, whatever the game."""

from datetime import timedelta
from enum import StrEnum
from typing import Annotated, Final

from pydantic import Field

from rules.core.model.base import Model

LONGEST_DEADLINE: Final = timedelta(days=90)

Deadline = Annotated[timedelta, Field(ge=timedelta(minutes=10), le=LONGEST_DEADLINE)]


class NpcReactions(StrEnum):
    AUTOMATIC = "automatic"
    ASK = "ask me"


class OnDeadline(StrEnum):
    ASK_GM = "ask the GM"
    SAFE_DEFAULT = "take the safe default"
    PASS = "pass"


class TableOptions(Model):
    invite_only: bool = False
    """Only the GM brings characters in."""
    require_narration: bool = False
    """The next turn waits for each player's /resolve."""
    npc_numbers: bool = True
    """Players see NPCs' numbers, not just words of health."""
    npc_reactions: NpcReactions = NpcReactions.AUTOMATIC
    """Whether NPCs react by their orders, or the GM is asked."""
    turn_deadline: Deadline | None = timedelta(hours=48)
    """Time allowed for a turn, such as 24h, 2 days or off. The reminder comes halfway."""
    reaction_deadline: Deadline | None = timedelta(hours=48)
    """Time allowed for a reaction or a choice."""
    on_deadline: OnDeadline = OnDeadline.ASK_GM
    """What happens when time runs out."""
