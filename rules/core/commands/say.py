from typing import Any

from rules.core.access.rights import Right, speaker_for
from rules.core.access.secrecy import view_for
from rules.core.automation.state import AutomationState
from rules.core.commands.answers import require_postable
from rules.core.commands.base import Command
from rules.core.engine.play import Play
from rules.core.engine.prose import prose_events
from rules.core.model.encounter import Phase
from rules.core.model.text import clean
from rules.refusal import Refusal


class Say(Command):
    """Prose that answers nothing, and so takes no turn."""

    tag = "Say"
    right = Right.ANYONE
    phases = tuple(Phase)
    housekeeping = True

    who: str | None = None
    prose: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        fight, by, prose = play.fight, self.by, clean(self.prose)
        who = speaker_for(view_for(fight, by), by, self.who)
        if not prose:
            raise Refusal("There is nothing to say. Write at least a word.")
        require_postable(prose)
        play.events += prose_events(fight, who, prose, by.user, link_previews=by.link_previews)
