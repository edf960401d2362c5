"""Characters whose player is not there: on autopilot, with a stand-in, and taken back."""

from typing import Any

from rules.core.access.projection import project
from rules.core.access.rights import Right, require_owner
from rules.core.automation.driver import automation_of
from rules.core.automation.state import AutomationState
from rules.core.combat.harm import change_presence
from rules.core.commands.base import Command
from rules.core.engine.play import Play
from rules.core.engine.waits import blocking_waits
from rules.core.forms.selection import find_combatant, find_group
from rules.core.model.combatant import AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.events import Tone
from rules.core.model.text import listed, mention
from rules.refusal import Refusal


def controlled_by(fight: AnyEncounter, player: int) -> list[AnyCombatant]:
    return [who for who in fight.roster if who.controller == player]


class StepAway(Command):
    """Without a stand-in, the caller's characters go on autopilot."""

    tag = "StepAway"
    right = Right.ANYONE
    housekeeping = True

    stand_in: int | None = None
    length: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        own = controlled_by(play.fight, self.by.user)
        for who in own:
            _set_autopilot(play.fight, automations, who, on=self.stand_in is None)
        cover = mention(self.stand_in) if self.stand_in else "Autopilot"
        news = f"{mention(self.by.user)} is away for {self.length}. {cover} plays {listed(own)}."
        play.say(news, tone=Tone.GM)


class ComeBack(Command):
    tag = "ComeBack"
    right = Right.ANYONE
    phases = tuple(Phase)
    housekeeping = True

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        own = controlled_by(play.fight, self.by.user)
        for who in own:
            _set_autopilot(play.fight, automations, who, on=False)
        if own and play.fight.phase is not Phase.ENDED:
            play.say(f"{mention(self.by.user)} is no longer away.", tone=Tone.GM)


class SetAutopilot(Command):
    tag = "SetAutopilot"
    housekeeping = True

    who: str
    on: bool = True

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        for who in find_group(play.fight, self.who):
            if who.controller is None:
                raise Refusal(f"The GM plays {who.name}. Give it tactics instead of autopilot.")
            _set_autopilot(play.fight, automations, who, on=self.on)
            play.say(f"{who} is {'on' if self.on else 'off'} autopilot.", who, tone=Tone.GM)


class Bench(Command):
    tag = "Bench"
    who: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        fighting = [who for who in find_group(play.fight, self.who) if who.fighting]
        if not fighting:
            raise Refusal("They are out of the fight already.")
        for who in fighting:
            play.set_presence(who, Presence.BENCHED)


class TakeBack(Command):
    """An owner ends the bench, autopilot or another's control, of one character or of all."""

    tag = "TakeBack"
    right = Right.ANYONE

    who: str | None = None

    def undoable(self, fight: AnyEncounter) -> bool:
        return any(map(_benched_or_lent, self._characters(fight)))

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        for who in self._characters(play.fight):
            automation = automation_of(play.fight, automations, who)
            if _benched_or_lent(who) or automation.autopilot:
                play.say(f"{mention(self.by.user)} takes {who} back.", who, tone=Tone.GM)
            if who.controller != who.owner:
                play.reveal(who)
            automation.change_hands(who, who.owner)
            if who.presence is Presence.BENCHED:
                change_presence(play, who, Presence.FIGHTING)

    def _characters(self, fight: AnyEncounter) -> list[AnyCombatant]:
        own = [who for who in fight.roster if who.owner == self.by.user]
        if self.who is None:
            if not own:
                raise Refusal("You have no character in this fight. /encounter join brings one in.")
            return own
        who = find_combatant(project(fight, gm=False).roster, self.who)
        require_owner(fight, self.by, who)
        return [fight[who.id]]


def _set_autopilot(
    fight: AnyEncounter, automations: AutomationState[Any], who: AnyCombatant, *, on: bool
) -> None:
    automation_of(fight, automations, who).autopilot = on
    if on:
        # A wait that an undo kept for a person has now had a person's word.
        own = {wait.id for wait in blocking_waits(fight) if wait.who.id == who.id}
        automations.by_hand = [wait_id for wait_id in automations.by_hand if wait_id not in own]


def _benched_or_lent(who: AnyCombatant) -> bool:
    return who.controller != who.owner or who.presence is Presence.BENCHED
