from typing import Any, ClassVar

from rules.core.access.rights import Caller, Right
from rules.core.automation.state import AutomationState
from rules.core.engine.play import Play
from rules.core.model.base import Model
from rules.core.model.encounter import AnyEncounter, Phase
from rules.refusal import Refusal

PHASE_ADVICE = {
    Phase.SETUP: "The fight has not begun. The GM starts it with /encounter begin.",
    Phase.ACTIVE: "The fight is already under way. /encounter status shows where it stands.",
    Phase.PAUSED: "The fight is paused. The GM continues it with /encounter resume.",
    Phase.ENDED: "That fight is over. /encounter start opens a new one.",
}


class Command(Model):
    tag: ClassVar[str]
    """Names it in the journal, so it never changes, whatever the class is called."""
    right: ClassVar[Right] = Right.GM
    phases: ClassVar[tuple[Phase, ...]] = (Phase.SETUP, Phase.ACTIVE, Phase.PAUSED)
    housekeeping: ClassVar[bool] = False
    """Changes nothing that undo restores, so undo steps over it."""

    by: Caller

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        raise NotImplementedError

    def undoable(self, fight: AnyEncounter) -> bool:
        """Asked before the command runs."""
        return not self.housekeeping

    def declares(self, fight: AnyEncounter) -> bool:
        return False


def require_phase(fight: AnyEncounter, *phases: Phase) -> None:
    if fight.phase not in phases:
        raise Refusal(PHASE_ADVICE[fight.phase])
