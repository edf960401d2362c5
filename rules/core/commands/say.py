from typing import Any

from rules.core.access.rights import Right, speaker_for
from rules.core.access.secrecy import view_for
from rules.core.automation.state import AutomationState
from rules.core.commands.answers import require_postable
from rules.core.commands.base import Command, require_phase
from rules.core.engine.play import Play
from rules.core.engine.prose import prose_events
from rules.core.engine.shared_steps import Narration
from rules.core.engine.waits import blocking_waits
from rules.core.model.combatant import THE_GM
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import clean, named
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


class NarrateAs(Say):
    """The GM tells an NPC's outcome in its name. That meets a wait for the GM's narration."""

    tag = "NarrateAs"
    right = Right.GM

    def undoable(self, fight: AnyEncounter) -> bool:
        return _held_for_the_gm(fight)

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        fight = play.fight
        who = speaker_for(fight, self.by, self.who)
        if who.hidden:
            raise Refusal(f"{named(who.name)} is hidden. /gm reveal them, or name no character.")
        super().run(play, automations)
        if _held_for_the_gm(fight):
            require_phase(fight, Phase.ACTIVE)
            fight.steps.pop()
            Narration().answer(play, who, None)
        else:
            Narration(actor=who.id).answer(play, who, None)


def _held_for_the_gm(fight: AnyEncounter) -> bool:
    waits = blocking_waits(fight)
    return any(isinstance(wait.question, Narration) and wait.who is THE_GM for wait in waits)
