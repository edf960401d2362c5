"""An attack with a power, from the players' track."""

from typing import Literal

from rules.aprpg.actions.exchange import retaliation, spend_engaged_mark
from rules.aprpg.mechanics.check import Band, Check, Harm, Stakes
from rules.aprpg.sheet import Attack
from rules.aprpg.state import Fight, Fighter
from rules.core import Defence, Play, PowerUse, deal_harm, land_power_attack, weapon_hit


class Casting(Stakes):
    """It hits on 7 or more. On 9 or less its first target hits back, unless it forbids a block."""

    kind: Literal["casting"] = "casting"
    use: PowerUse

    def engaged(self, fight: Fight) -> list[Fighter]:
        named = (fight[target] for target in self.use.targets)
        return [target for target in named if target.fighting and not target.hidden]

    def opponent(self, fight: Fight) -> Fighter | None:
        return next(iter(self.engaged(fight)), None)

    def veiled(self, view: Fight) -> bool:
        return Defence.BLOCK not in self.use.power.forbids and super().veiled(view)

    def harm(self, fight: Fight, who: Fighter, check: Check) -> Harm:
        """What the power deals is its own affair, so any hit counts as 1."""
        answer = self._answer(fight, who) if check.band is not Band.SUCCESS else None
        taken = check.guarded(answer.harm) if answer else 0
        return Harm(dealt=int(check.band is not Band.FAILURE), taken=taken)

    def forecast(self, view: Fight, who: Fighter, check: Check) -> str:
        return (
            f"{'miss' if check.band is Band.FAILURE else 'hit'} and {self.risk(view, who, check)}"
        )

    def land(self, play: Play[Fight], who: Fighter, check: Check) -> None:
        """AP-5: both sides' Harm is settled first, so a felled enemy still deals its own."""
        fight, hit = play.fight, check.band is not Band.FAILURE
        enemy, answer = self.opponent(fight), self._answer(fight, who)
        taken, hits = self.harm(fight, who, check).taken, {t.id: hit for t in self.engaged(fight)}
        if not hits:
            play.outcome(who, f"{who}'s {self.use.power.name} finds nobody there.", False)
        land_power_attack(play, who, self.use.power, hits)
        if enemy and answer and taken:
            told = play.say(f"{who} takes {taken} Harm from {enemy}'s {answer.name}.")
            spend_engaged_mark(play, enemy, who)
            deal_harm(play, who, taken, by=enemy, using=answer.name, told=told)
            weapon_hit(play, enemy, who, answer.on_hit)

    def _answer(self, fight: Fight, who: Fighter) -> Attack | None:
        enemy = self.opponent(fight)
        if enemy is None or Defence.BLOCK in self.use.power.forbids:
            return None
        return retaliation(fight, enemy, who)
