from typing import Any, Final

from rules.core.access.rights import Right, require, require_answerer, speaks_for
from rules.core.automation.driver import automation_of, orders_of
from rules.core.automation.ownership import adopt_habit
from rules.core.automation.state import AutomationState, PreparedNarration
from rules.core.commands.base import Command, require_phase
from rules.core.engine.flow import take_answer
from rules.core.engine.play import Play
from rules.core.engine.waits import Need, Wait, find_wait
from rules.core.forms.form import Draft, Filling, Progress
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.steps import Turn, WaitKind
from rules.core.model.text import clean, mention
from rules.refusal import Refusal

PROSE_LENGTH: Final = 6000


class Answer(Command):
    tag = "Answer"
    right = Right.ANYONE
    phases = tuple(Phase)

    wait: str
    draft: Draft = {}
    prose: str = ""
    then_roll: bool = False
    always: bool = False
    """Make this answer a standing order."""
    approves_run: bool = False
    """The GM also approves the proposed turns that follow, until a player is up."""

    def undoable(self, fight: AnyEncounter) -> bool:
        return not _late_narration(find_wait(fight, self.wait))

    def declares(self, fight: AnyEncounter) -> bool:
        return find_wait(fight, self.wait).kind is WaitKind.DECLARE

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        wait = find_wait(play.fight, self.wait)
        require_answerer(self.by, wait)
        require_open(wait)
        progress, prose = wait.fill(self.draft), clean(self.prose)
        require_complete(progress, prose)
        if self.approves_run:
            require(play.fight, self.by, Right.GM)
            automations.run_approved = True
        self._remember(wait, progress, automations)
        if self.always:
            adopt_habit(play.fight, automations, self.by, wait.who, wait.id)
        own = wait.player in (None, self.by.user)
        role = "their stand-in" if speaks_for(play.fight, self.by, wait.player) else "the GM"
        credit = "" if own else f"is played here by {role}, {mention(self.by.user)}"
        take_answer(
            play,
            wait,
            progress,
            prose=prose,
            author=self.by.user,
            link_previews=self.by.link_previews,
            credit=credit,
        )

    def _remember(self, wait: Wait, progress: Progress, automations: AutomationState[Any]) -> None:
        if wait.kind in (WaitKind.RULING, WaitKind.NARRATE):
            return
        automation = automation_of(wait.fight, automations, wait.who)
        if isinstance(wait.question, Turn):
            automation.last_turn, automation.telling = progress.draft, PreparedNarration()
            # The plan was for this turn. Only someone who may read its words can give them up.
            if speaks_for(wait.fight, self.by, wait.player):
                automation.retire_plan()
            elif automation.plan:
                automation.plan.halted = "The GM took that turn for you."
        if wait.kind is WaitKind.DECLARE or self.then_roll:
            automation.rolling = self.then_roll
        orders = orders_of(wait.fight, automations, wait.who) or wait.fight.ruleset.orders()
        if habit := wait.question.always(progress.result, orders):
            automation.habit, automation.habit_from = habit, wait.id


class Skip(Command):
    tag = "Skip"
    phases = (Phase.ACTIVE,)

    wait: str
    safely: bool = False
    """Take the safe default rather than pass."""
    reason: str = "is skipped by the GM"
    """Completes a sentence: "Ana …"."""

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        wait = find_wait(play.fight, self.wait)
        choose = wait.question.default if self.safely else wait.question.passing
        progress = wait.fill(choose(wait.view, wait.subject), Filling.AUTOMATIC)
        if wait.kind is WaitKind.DECLARE:
            # One skip covers the whole turn, its rolls and its narration too.
            automation = automation_of(play.fight, automations, wait.who)
            automation.rolling, automation.telling = True, PreparedNarration(plain=True)
        take_answer(play, wait, progress, credit=self.reason)


def require_complete(progress: Progress, prose: str) -> None:
    if progress.next:
        raise Refusal(f"This is still missing: {progress.next.label}.")
    if progress.prose_needed and not prose:
        raise Refusal(f"This needs your words. {progress.prose_needed} in the text option.")
    require_postable(prose)


def require_postable(prose: str) -> None:
    if len(prose) > PROSE_LENGTH:
        raise Refusal(f"A post holds up to {PROSE_LENGTH} characters, not {len(prose)}.")


def require_open(wait: Wait) -> None:
    """Narration can be late at any time; an offer can also be taken up in setup."""
    if not _late_narration(wait):
        require_phase(wait.fight, Phase.ACTIVE, Phase.SETUP)


def _late_narration(wait: Wait) -> bool:
    return wait.kind is WaitKind.NARRATE and wait.need is not Need.BLOCKING
