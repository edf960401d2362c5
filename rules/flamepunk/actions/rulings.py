"""The two times that the GM is asked before a roll."""

from dataclasses import replace

from rules.core import Form, Odds, Play, Question, Step, Tone, WaitKind, consequence_form, listed
from rules.flamepunk.actions.attacks import Attack
from rules.flamepunk.actions.feats import Feat, FeatResult
from rules.flamepunk.actions.rolling import Attempt, Throw, Unrolled, dice_rolled
from rules.flamepunk.mechanics.pools import dice
from rules.flamepunk.odds import odds_of
from rules.flamepunk.state import MOST_DEFENCE, Fight, Fighter


def first_step(who: Fighter, attempt: Attempt) -> Step:
    if isinstance(attempt, Feat):
        return FeatRuling(actor=who.id, attempt=attempt)
    if isinstance(attempt, Attack) and attempt.stunt and attempt.stunt.custom:
        return StuntRuling(actor=who.id, attempt=attempt)
    return Throw(actor=who.id, attempt=attempt)


class FeatRuling(Unrolled, Question):
    """FP-22: the difficulty and the result, in one prompt."""

    tag = "feat_ruling"
    kind = WaitKind.RULING
    attempt: Feat

    def prompt(self, view: Fight, who: Fighter) -> str:
        on = "" if self.attempt.target is None else f" on {view[self.attempt.target]}"
        return f"The GM rules on {who}'s attempt{on}."

    def form(self, ask: Form, view: Fight, who: Fighter) -> tuple[Feat, bool]:
        rolled = ask.yes("roll", "Needs a roll?", default=True)
        feat = self.attempt.as_ruled(ask) if rolled else self.attempt
        lost = f", less the best {dice(feat.defence)}" if feat.defence else ""
        roll = f"rolls {dice(dice_rolled(who, feat.dice))}{lost}, and needs a {feat.hit_target}"
        ask.review(f"{who} {roll if rolled else 'succeeds without a roll'}.")
        return feat.with_consequence(ask, view, who, rolled=rolled), rolled

    def odds(self, view: Fight, who: Fighter, answer: tuple[Feat, bool]) -> Odds | None:
        feat, rolled = answer
        return replace(odds_of(view, who, feat), note="") if rolled else None

    def answer(self, play: Play[Fight], who: Fighter, answer: tuple[Feat, bool]) -> None:
        feat, rolled = answer
        terms = f"hits on {feat.hit_target}" if rolled else "needs no roll"
        if rolled and feat.defence:
            terms += f", and loses its best {dice(feat.defence)}"
        play.say(f"The GM rules that the attempt {terms}.", who, tone=Tone.GM)
        play.push(
            Throw(actor=who.id, attempt=feat) if rolled else FeatResult(actor=who.id, feat=feat)
        )


class StuntRuling(Unrolled, Question):
    """FP-19: a custom stunt's Dodge Defence, and what it does."""

    tag = "stunt_ruling"
    kind = WaitKind.RULING
    attempt: Attack

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} tries a stunt of their own. The GM rules on it."

    def form(self, ask: Form, view: Fight, who: Fighter) -> tuple[Attack, int]:
        attack = self.attempt.model_copy(deep=True)
        assert attack.stunt is not None
        ask.note("Range, and having tried it before, are already counted.")
        ask.feature("difficulty")
        ask.opens_on("difficulty", str(view.options.stunts.disarm))
        added = ask.number("difficulty", "Dodge Defence added", 0, MOST_DEFENCE)
        attack.targets = {t: min(was + added, MOST_DEFENCE) for t, was in attack.targets.items()}
        removals = (f"{view[t]} removes {dice(n)}" for t, n in attack.targets.items())
        ask.review(f"Against “{attack.stunt.name}”, {listed(removals)} at no cost.")
        attack.stunt.consequence = consequence_form(ask, view, next(iter(attack.targets)))
        return attack, added

    def answer(self, play: Play[Fight], who: Fighter, answer: tuple[Attack, int]) -> None:
        attack, added = answer
        play.say(f"The GM rules that the stunt adds {added} to Dodge Defence.", who, tone=Tone.GM)
        play.push(Throw(actor=who.id, attempt=attack))

    def default(self, view: Fight, who: Fighter) -> dict[str, str]:
        return {"difficulty": str(view.options.stunts.disarm)}
