"""The questions that every game shares: narration, and whether the fight is over."""

from typing import Any, Final

from rules.core.engine.play import Play
from rules.core.forms.form import Draft, Form, Option
from rules.core.model.combatant import THE_GM, AnyCombatant, Presence
from rules.core.model.effect import Bar
from rules.core.model.encounter import AnyEncounter, Phase, UntoldOutcome
from rules.core.model.events import Tone
from rules.core.model.steps import Question, WaitKind
from rules.core.model.text import counted, listed

_MOST_RECALLED = 12


class Narration(Question):
    """The post that tells the outcome. With no actor, it is the GM's, for all who are the GM's."""

    tag = "narrate"
    kind = WaitKind.NARRATE
    verb = "Narrate"

    def stale(self, fight: AnyEncounter) -> bool:
        # The fallen may still tell how they fell.
        return self.actor is not None and fight[self.actor].presence in (
            Presence.REMOVED,
            Presence.BENCHED,
        )

    def asked(self, fight: AnyEncounter) -> list[AnyCombatant]:
        return [THE_GM if self.actor is None else fight[self.actor]]

    def untold(self, fight: AnyEncounter) -> list[UntoldOutcome]:
        if self.actor is None:
            return [untold for untold in fight.untold if fight[untold.actor].controller is None]
        return [untold for untold in fight.untold if untold.actor == self.actor]

    def prompt(self, view: AnyEncounter, who: AnyCombatant) -> str:
        whose = "the NPCs' turn" if self.actor is None else f"{who}'s turn"
        return f"Write how {whose} plays out."

    def form(self, ask: Form, view: AnyEncounter, who: AnyCombatant) -> None:
        for untold in self.untold(view)[-_MOST_RECALLED:]:
            ask.note(untold.text)
        ask.prose("Tell what happens")

    def answer(self, play: Play[Any], who: AnyCombatant, answer: None) -> None:
        ids = {untold.id for untold in self.untold(play.fight)}
        play.fight.untold = [untold for untold in play.fight.untold if untold.id not in ids]


class OneSideLeft(Question):
    tag = "one_side_left"
    kind = WaitKind.RULING
    verb = "Decide"

    def stale(self, fight: AnyEncounter) -> bool:
        return len(fight.sides) > 1

    def asked(self, fight: AnyEncounter) -> list[AnyCombatant]:
        return [THE_GM]

    def prompt(self, view: AnyEncounter, who: AnyCombatant) -> str:
        if not view.sides:
            return "Nobody is left in sight. Is the fight over?"
        return f"One side is left: {listed(view.sides)}. Is the fight over?"

    def form(self, ask: Form, view: AnyEncounter, who: AnyCombatant) -> bool:
        nobody = "" if view.fighters else "Nobody is left to take a turn. Add someone first."
        options = [Option("end", "End the fight", True), Option("on", "Go on", False, "", nobody)]
        over = ask.choice("action", "Is it over?", options)
        ask.review("The fight ends." if over else "Turns go on. /encounter end stops them.")
        return over

    def shortcuts(self, view: AnyEncounter, who: AnyCombatant) -> None:
        return None

    def answer(self, play: Play[Any], who: AnyCombatant, answer: bool) -> None:
        if answer:
            end_fight(play)
        else:
            play.fight.fighting_on = True
            play.say("The fight goes on.", tone=Tone.GM)

    def default(self, view: AnyEncounter, who: AnyCombatant) -> Draft:
        return {"action": "end"}


class NobodyCanAct(Question):
    tag = "nobody_can_act"
    kind = WaitKind.RULING
    verb = "Decide"

    def stale(self, fight: AnyEncounter) -> bool:
        free = any(not who.barred_by(Bar.ACTING) for who in fight.fighters)
        return free or fight.idle_round == fight.round or not fight.fighters

    def asked(self, fight: AnyEncounter) -> list[AnyCombatant]:
        return [THE_GM]

    def prompt(self, view: AnyEncounter, who: AnyCombatant) -> str:
        return "Nobody can act. The GM may end a condition, or let the round pass."

    def form(self, ask: Form, view: AnyEncounter, who: AnyCombatant) -> None:
        ask.choice("action", "What now?", [Option("pass", "Let the round pass", None)])
        ask.review("Everyone loses their turn. To free someone instead, use /gm effect.")

    def shortcuts(self, view: AnyEncounter, who: AnyCombatant) -> None:
        return None

    def answer(self, play: Play[Any], who: AnyCombatant, answer: None) -> None:
        play.fight.idle_round = play.fight.round


def end_fight(play: Play[Any]) -> None:
    fight = play.fight
    play.ruleset.fight_ending(play)
    fight.phase, fight.steps = Phase.ENDED, []
    fight.turns_started, fight.turns_taken = [], []
    lasted = f" after {counted(fight.round, 'round')}" if fight.round else ""
    play.say(f"The fight is over{lasted}", tone=Tone.ROUND)


SHARED_STEPS: Final[tuple[type[Question], ...]] = (Narration, OneSideLeft, NobodyCanAct)
