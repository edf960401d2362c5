"""The steps between a declaration and its dice, and the move that can follow."""

from rules.aprpg.actions.attempt import Attempt
from rules.aprpg.actions.exchange import Exchange
from rules.aprpg.actions.invoking import roll_check
from rules.aprpg.mechanics.check import Band, Check, difficulty_form, skill_form
from rules.aprpg.odds import odds_of
from rules.aprpg.state import Fight, Fighter
from rules.core import (
    Consequence,
    Form,
    Modifier,
    Odds,
    Play,
    Question,
    Roll,
    Route,
    Step,
    WaitKind,
    apply_consequence,
    consequence_form,
    in_ten,
    report_attempt,
    signed,
    walk,
)


class AttackRoll(Roll):
    tag = "attack_roll"

    exchange: Exchange
    skill: Modifier

    def stale(self, fight: Fight) -> bool:
        (who,) = self.asked(fight)
        return not (who.fighting and self.exchange.within_reach(fight, who).targets)

    def cancel(self, play: Play[Fight]) -> None:
        (who,) = self.asked(play.fight)
        if who.fighting:
            report_attempt(play, who, f"{who}'s attack has no target in reach.", success=False)

    def answer(self, play: Play[Fight], who: Fighter, answer: None) -> None:
        exchange = self.exchange.within_reach(play.fight, who)
        roll_check(play, who, exchange, Check(skill=self.skill))


class AttemptRoll(Roll):
    tag = "attempt_roll"

    attempt: Attempt
    check: Check

    def answer(self, play: Play[Fight], who: Fighter, answer: None) -> None:
        roll_check(play, who, self.attempt, self.check)


class AttemptRuling(Question):
    """AP-14: the GM's one ruling on something else that a player tries."""

    tag = "attempt_ruling"
    kind = WaitKind.RULING

    target: int | None
    skill: str

    def prompt(self, view: Fight, who: Fighter) -> str:
        on = "" if self.target is None else f" on {view[self.target]}"
        return f"The GM rules on {who}'s attempt{on}."

    def form(self, ask: Form, view: Fight, who: Fighter) -> AttemptRoll:
        ask.feature("difficulty")
        check = Check(skill=skill_form(ask, who, self.skill), difficulty=difficulty_form(ask))
        added = ", ".join(f"{m.name} {signed(m.value)}" for m in check.modifiers)
        ask.review(f"{who} rolls 2d6 ({added}), and succeeds on 7 or more.")
        result = consequence_form(ask, view, self.target or who.id, aimed=bool(self.target))
        cost = ask.number("cost", "Price on 9 or less", 0, 10, default=0, words=_harm_in_words)
        if cost:
            ask.review(f"On 9 or less, {who} takes {cost} Harm.")
        attempt = Attempt(target=self.target, result=result, cost=cost)
        return AttemptRoll(actor=who.id, attempt=attempt, check=check)

    def odds(self, view: Fight, who: Fighter, answer: AttemptRoll) -> Odds:
        chances = odds_of(view, who, answer.attempt, answer.check).chances
        works = in_ten(1 - chances[str(Band.FAILURE)])
        return Odds(chances, summary=f"Works {works}, before any Trait")

    def answer(self, play: Play[Fight], who: Fighter, answer: AttemptRoll) -> None:
        cost = answer.attempt.cost
        risk = f", at the risk of {cost} Harm" if cost else ""
        play.intent(who, f"The GM has {who} roll {answer.check.skill.name}{risk}.")
        play.push(answer)


def _harm_in_words(harm: int) -> str:
    return f"{harm or 'No'} Harm"


class EnemyRuling(Question):
    """AP-1: the GM never rolls, so something else that an enemy does is simply ruled on."""

    tag = "enemy_ruling"
    kind = WaitKind.RULING

    target: int | None

    def prompt(self, view: Fight, who: Fighter) -> str:
        return "The GM decides what happens."

    def form(self, ask: Form, view: Fight, who: Fighter) -> Consequence:
        subject, aimed = self.target or who.id, bool(self.target)
        return consequence_form(ask, view, subject, aimed=aimed, certain=True)

    def answer(self, play: Play[Fight], who: Fighter, answer: Consequence) -> None:
        play.outcome(who, f"{who} does something else.")
        apply_consequence(play, answer, who)


class MoveAfter(Step):
    """AP-4: the move may follow the attack."""

    tag = "move_after"

    route: Route

    def proceed(self, play: Play[Fight]) -> None:
        assert self.actor is not None
        walk(play, play.fight[self.actor], self.route)
