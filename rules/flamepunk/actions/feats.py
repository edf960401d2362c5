"""FP-22: Something else. The GM says how hard it is, and what it does."""

from typing import Literal, Self

from rules.core import (
    Consequence,
    Form,
    Model,
    Play,
    Result,
    Role,
    Step,
    Tone,
    apply_consequence,
    consequence_form,
    report_attempt,
    something_else_form,
)
from rules.flamepunk.mechanics.counting import Check, Faces, Tally, faces_in, without
from rules.flamepunk.mechanics.difficulty import defence_form, hit_target_form
from rules.flamepunk.mechanics.pools import dice, dice_form, paying, spend
from rules.flamepunk.state import Fight, Fighter


class PlainRoll(Model):
    """A roll that nobody reacts to."""

    dice: int
    hit_target: str
    defence: int = 0

    def check(self, fight: Fight) -> Check:
        return Check(faces_in(self.hit_target), self.defence)

    def count(self, play: Play[Fight], who: Fighter, faces: Faces) -> Tally:
        """FP-15: the defence removes the dice that the roller most wants."""
        check = self.check(play.fight)
        left = check.worst(faces)
        if self.defence:
            shown = check.shown(left, {f"defence {self.defence}": without(faces, left)})
            play.show(who, f"{who}'s roll", shown, repeats=True)
        return check.tally(left)

    def as_ruled(self, ask: Form) -> Self:
        defence, hit_target = defence_form(ask, self.defence), hit_target_form(ask, self.hit_target)
        return self.model_copy(update={"defence": defence, "hit_target": hit_target})


class Feat(PlainRoll):
    kind: Literal["feat"] = "feat"
    target: int | None
    consequence: Consequence = Consequence()

    def possible(self, fight: Fight, who: Fighter) -> bool:
        return True

    def declare(self, play: Play[Fight], who: Fighter) -> None:
        spend(who, self.dice)
        at = ""
        if self.target not in (None, who.id):
            play.reveal(who)
            at = f" on {self.subject(play.fight, who)}"
        play.intent(who, f"{who} tries something else{at} ({dice(self.dice)}).")

    def subject(self, fight: Fight, who: Fighter) -> Fighter:
        return who if self.target is None else fight[self.target]

    def with_consequence(self, ask: Form, view: Fight, who: Fighter, *, rolled: bool) -> Self:
        subject, aimed = self.subject(view, who).id, self.target is not None
        consequence = consequence_form(ask, view, subject, aimed=aimed, certain=not rolled)
        return self.model_copy(update={"consequence": consequence})


def feat_form(ask: Form, view: Fight, who: Fighter) -> Feat:
    target = something_else_form(ask, view, who)
    hit_target = who.sheet.hit_targets.other or "5–6"
    count, on = dice_form(ask, who), f" on {view[target]}" if target else ""
    ask.review(f"{who} tries something{on}, as the GM rules. {paying(who, count)}")
    return Feat(dice=count, hit_target=hit_target, target=target)


class FeatResult(Result):
    tag = "feat_result"
    actor: int
    feat: Feat
    faces: Faces = ()
    """None, if the GM let it succeed without a roll."""

    def proceed(self, play: Play[Fight]) -> None:
        who = play.fight[self.actor]
        tally = self.feat.count(play, who, self.faces) if self.faces else None
        success = tally is None or tally.hits > 0
        if tally:
            # FP-5: only here does the level matter, as the GM's measure of how it went.
            count = f"{tally} = success" if success else "no hits, failure"
            play.say(f"{count} level {tally.level}", who, tone=Tone.ASIDE, role=Role.SEQUEL)
        targets = [] if self.feat.target is None else [self.feat.target]
        on = "".join(f" on {play.fight[target]}" for target in targets if target != who.id)
        news = f"{who}'s attempt{on} {'succeeds' if success else 'fails'}."
        report_attempt(play, who, news, success=success, targets=targets)
        if success:
            apply_consequence(play, self.feat.consequence, who)

    def amendment(self, ask: Form, view: Fight) -> Step:
        feat = self.feat.as_ruled(ask) if self.faces else self.feat
        if ask.yes("another", "Change what a success does", default=False):
            feat = feat.with_consequence(ask, view, view[self.actor], rolled=bool(self.faces))
        return self.model_copy(update={"feat": feat})
