"""What passes between a fight and its players' libraries."""

from typing import Any, ClassVar

from rules.core.access.rights import Right, require_owner, require_owner_or_control
from rules.core.access.secrecy import name_taken
from rules.core.automation.state import AutomationState
from rules.core.campaign.changes import change_sentences
from rules.core.campaign.character import Character
from rules.core.combat.harm import fall_or_recover
from rules.core.commands.base import Command
from rules.core.engine.play import Play
from rules.core.forms.names import fold
from rules.core.forms.selection import require_usable_name
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import Phase
from rules.core.model.events import Tone
from rules.core.model.text import listed
from rules.refusal import Refusal


class EditOwnSheet(Command):
    """Until the fight begins, a sheet is still its player's to change."""

    tag = "EditOwnSheet"
    right = Right.ANYONE
    phases: ClassVar[tuple[Phase, ...]] = (Phase.SETUP,)

    combatant: int
    sheet: Any
    status: Any = None
    """With none, it stays as hurt as it is."""
    name: str = ""

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        who = play.fight[self.combatant]
        require_owner_or_control(play.fight, self.by, who)
        if self.name and self.name != who.name:
            require_usable_name(self.name)
            if fold(self.name) != fold(who.name) and name_taken(play.fight, self.name, by_gm=False):
                raise Refusal(f"Someone in that fight is already called {self.name}.")
            was, who.name = str(who), self.name
            play.say(f"{was} is now called {who}.", who)
        self._change(play, who)

    def _change(self, play: Play[Any], who: AnyCombatant) -> None:
        ruleset = play.ruleset
        before, had_health = Character.of(ruleset, who), ruleset.can_fight(play.fight, who)
        status = self.status or before.with_sheet(self.sheet).status
        if (self.sheet, status) == (who.sheet, who.status):
            return
        who.sheet, who.status = self.sheet.model_copy(deep=True), status.model_copy(deep=True)
        ruleset.edited(play, who)
        play.say(f"{who}'s sheet has changed.", who)
        for sentence in change_sentences(before, Character.of(ruleset, who)):
            play.say(play.fight.private(who, sentence), who, tone=Tone.ASIDE)
        fall_or_recover(play, who, had_health=had_health)


class TakeGmChange(EditOwnSheet):
    """A carry or a reward that this fight's own GM gave after it had begun."""

    tag = "TakeGmChange"
    right = Right.GM
    phases = (Phase.ACTIVE, Phase.PAUSED)


class SetPortrait(Command):
    """A picture is no part of the rules, so its player may change it at any time."""

    tag = "SetPortrait"
    right = Right.ANYONE
    housekeeping = True

    combatant: int
    portrait: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        who = play.fight[self.combatant]
        require_owner_or_control(play.fight, self.by, who)
        who.portrait = self.portrait


class SetNotes(Command):
    """Nor are a player's notes."""

    tag = "SetNotes"
    right = Right.ANYONE
    housekeeping = True

    combatant: int
    text: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        who = play.fight[self.combatant]
        require_owner(play.fight, self.by, who)
        who.notes = self.text


class CarryOver(Command):
    """The GM's word that these characters take away what the fight did to them."""

    tag = "CarryOver"
    phases = (Phase.ENDED,)
    housekeeping = True

    combatants: list[int]
    sheets: bool = False

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        names = listed(play.fight[combatant] for combatant in self.combatants)
        what = (
            "Injuries, items and changes to sheets" if self.sheets else "Injuries and spent items"
        )
        play.say(f"{what} carry over to the next fight for {names}.", tone=Tone.GM)
