"""A mark's strike, and how much of it is evaded."""

from typing import Literal

from rules.aprpg.check import Band, Check, Harm, Stakes
from rules.aprpg.harm import suffer
from rules.aprpg.sheet import Attack, Fight, Fighter
from rules.core import Play


class Strike(Stakes):
    any_skill = False

    kind: Literal["strike"] = "strike"
    enemy: int
    attack: Attack

    def label(self, fight: Fight, who: Fighter) -> str:
        return f"{who} tries to evade {fight[self.enemy]}"

    def opponent(self, fight: Fight) -> Fighter:
        return fight[self.enemy]

    def harm(self, fight: Fight, who: Fighter, check: Check) -> Harm:
        """AP-11: none on 10 or more, half on 7 to 9, all on 6 or less. Guard follows halving."""
        whole = self.attack.harm
        half = (whole + (fight.options.half_harm == "up")) // 2
        share = {Band.SUCCESS: 0, Band.MIXED: half, Band.FAILURE: whole}[check.band]
        return Harm(dealt=0, taken=check.guarded(share))

    def forecast(self, view: Fight, who: Fighter, check: Check) -> str:
        share = "half its Harm" if check.band is Band.MIXED else "its Harm"
        return self.risk(view, who, check, share)

    def land(self, play: Play[Fight], who: Fighter, check: Check) -> None:
        deed = {Band.SUCCESS: "evades", Band.MIXED: "half evades", Band.FAILURE: "fails to evade"}
        enemy, taken = self.opponent(play.fight), self.harm(play.fight, who, check).taken
        blow = f"{enemy}'s {self.attack.name}"
        play.outcome(who, f"{who} {deed[check.band]} {blow}, and takes {taken or 'no'} Harm.")
        suffer(play, who, taken, by=enemy)

    def land_unopposed(self, play: Play[Fight], who: Fighter) -> None:
        enemy, harm = self.opponent(play.fight), self.attack.harm
        play.outcome(who, f"{who} takes {harm or 'no'} Harm from {enemy}'s {self.attack.name}.")
        suffer(play, who, harm, by=enemy)
