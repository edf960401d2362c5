"""What a power does to one target, once every die has fallen."""

from typing import Any

from rules.core.combat.effects import add_effect, take_off
from rules.core.combat.harm import deal_harm, heal
from rules.core.engine.play import Play
from rules.core.model.base import Model
from rules.core.model.events import Role, Said, Tone
from rules.core.powers.power import Results


class PowerBlow(Model):
    by: int
    target: int
    using: str
    harm: int
    healing: int
    results: Results

    def land(self, play: Play[Any], told: Said | None = None) -> None:
        """`told` is the sentence that has given the amounts. Nothing here sets off a power."""
        by, target, results = play.fight[self.by], play.fight[self.target], self.results
        if target.fighting:
            deal_harm(play, target, self.harm, by=by, using=self.using, told=told)
        beyond_healing = target.fate in play.ruleset.power_rules.beyond_healing
        if target.fighting or not (self.harm or beyond_healing):
            heal(play, target, self.healing, by=by, using=self.using, told=told)
        if not target.fighting:
            return
        if results.removes and (gone := take_off(target, results.removes)):
            news = f"{target} is rid of {gone.name}."
            play.say(news, target, secret=gone.secret, role=Role.SEQUEL)
        if results.condition:
            add_effect(play, target, results.condition, by, tone=Tone.PLAIN)
        if results.push and target.id != by.id:
            play.ruleset.power_rules.push(play, target, by, results.push)
