"""A mark's strike, and how much of it is evaded."""

from typing import Literal

from rules.aprpg.mechanics.check import Band, Check, Harm, Stakes
from rules.aprpg.sheet import Attack
from rules.aprpg.state import Fight, Fighter
from rules.core import (
    Play,
    Power,
    deal_harm,
    land_power_attack,
    report_attack,
    weapon_hit,
)


class Strike(Stakes):
    any_skill = False

    kind: Literal["strike"] = "strike"
    enemy: int
    attack: Attack
    power: Power | None = None
    """What strikes, with its amounts rolled, if `attack` only stands in for it."""

    @property
    def whole(self) -> int:
        return int(self.power.success.harm or 0) if self.power else self.attack.harm

    def opponent(self, fight: Fight) -> Fighter:
        return fight[self.enemy]

    def harm(self, fight: Fight, who: Fighter, check: Check) -> Harm:
        """AP-11: none on 10 or more, half on 7 to 9, all on 6 or less. Guard follows halving."""
        whole = self.whole
        half = (whole + (fight.options.half_harm == "up")) // 2
        share = {Band.SUCCESS: 0, Band.MIXED: half, Band.FAILURE: whole}[check.band]
        return Harm(dealt=0, taken=check.guarded(share))

    def forecast(self, view: Fight, who: Fighter, check: Check) -> str:
        share = "half the strike's Harm" if check.band is Band.MIXED else "the strike's Harm"
        return self.risk(view, who, check, share)

    def land(self, play: Play[Fight], who: Fighter, check: Check) -> None:
        deed = {Band.SUCCESS: "evades", Band.MIXED: "half evades", Band.FAILURE: "fails to evade"}
        taken = self.harm(play.fight, who, check).taken
        news = f"{who} {deed[check.band]} {self.attack.name}, and takes {taken or 'no'} Harm."
        self._strike(play, who, news, taken, hit=check.band is not Band.SUCCESS)

    def land_unopposed(self, play: Play[Fight], who: Fighter) -> None:
        harm = self.whole
        news = f"{who} takes {harm or 'no'} Harm from {self.attack.name}."
        self._strike(play, who, news, harm, hit=True)

    def _strike(self, play: Play[Fight], who: Fighter, news: str, harm: int, *, hit: bool) -> None:
        enemy, using = self.opponent(play.fight), self.attack.name
        if self.power:
            land_power_attack(play, enemy, self.power, {who.id: hit}, lambda target, _: harm)
            return
        news = f"{enemy}'s mark strikes: {news}"
        told = report_attack(play, enemy, news, targets=[who], using=using, hit=hit, narrator=who)
        deal_harm(play, who, harm, by=enemy, using=using, told=told)
        if hit:
            weapon_hit(play, enemy, who, self.attack.on_hit)
