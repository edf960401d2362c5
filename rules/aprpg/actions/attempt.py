"""AP-14: anything else that a player tries."""

from typing import Literal

from rules.aprpg.mechanics.check import Band, Check, Harm, Stakes
from rules.aprpg.state import Fight, Fighter
from rules.core import (
    Consequence,
    Play,
    apply_consequence,
    deal_harm,
    report_attempt,
)


class Attempt(Stakes):
    """It is read like an attack: it works on 7 or more, and costs Harm on 9 or less."""

    kind: Literal["attempt"] = "attempt"
    target: int | None = None
    result: Consequence = Consequence()
    cost: int = 0

    def label(self, fight: Fight, who: Fighter) -> str:
        return f"{who} tries something{self._on(fight, who)}"

    def _on(self, fight: Fight, who: Fighter) -> str:
        return "" if self.target in (None, who.id) else f" on {fight[self.target or who.id]}"

    def harm(self, fight: Fight, who: Fighter, check: Check) -> Harm:
        return Harm(dealt=0, taken=0 if check.band is Band.SUCCESS else check.guarded(self.cost))

    def forecast(self, view: Fight, who: Fighter, check: Check) -> str:
        verdict = "fail" if check.band is Band.FAILURE else "succeed"
        return f"{verdict} and {self.risk(view, who, check)}"

    def land(self, play: Play[Fight], who: Fighter, check: Check) -> None:
        verdicts = {Band.SUCCESS: "works", Band.MIXED: "works, at a price", Band.FAILURE: "fails"}
        works, taken = check.band is not Band.FAILURE, self.harm(play.fight, who, check).taken
        cost = f": {who} takes {taken} Harm" if taken else ""
        news = f"{who}'s attempt{self._on(play.fight, who)} {verdicts[check.band]}{cost}."
        targets = [] if self.target is None else [self.target]
        told = report_attempt(
            play, who, news, success=works, targets=targets, using=check.skill.name
        )
        if works:
            apply_consequence(play, self.result, who)
        deal_harm(play, who, taken, told=told)
