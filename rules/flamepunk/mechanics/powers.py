"""What a power's range, price and push mean in bands and dice. All of it is a ruling."""

from typing import Final

from rules.core import Play, Power, PowerRange, PowerRules, Role, fold
from rules.flamepunk.mechanics.counting import MOST_DICE
from rules.flamepunk.mechanics.pools import dice
from rules.flamepunk.mechanics.ranges import range_between, set_range
from rules.flamepunk.sheet import Band
from rules.flamepunk.state import Fight, Fighter

BANDS: Final = {
    PowerRange.TOUCH: Band.MELEE,
    PowerRange.NEAR: Band.SHORT,
    PowerRange.FAR: Band.MEDIUM,
    PowerRange.SIGHT: Band.LONG,
}


class FlamepunkPowers(PowerRules):
    usual_amount, usual_tick, usual_price = "4", 2, 3
    most_price, rolls_skills = MOST_DICE, False
    spending_advice = "Pyros, such as “2 Pyros”."
    beyond_healing = ("killed",)

    def price_in_words(self, power: Power) -> str:
        return dice(power.price) + (" or more" if power.check == "attack" else "")

    def range_in_words(self, reach: PowerRange) -> str:
        return f"within {BANDS[reach]} range"

    def push_in_words(self, squares: int) -> str:
        return "pushed back one band"

    def reaches(self, fight: Fight, who: Fighter, reach: PowerRange, target: Fighter) -> bool:
        return who.id == target.id or range_between(fight, who, target) <= BANDS[reach]

    def push(self, play: Play[Fight], target: Fighter, by: Fighter, squares: int) -> None:
        """Nobody is pushed out of the fight."""
        band = range_between(play.fight, target, by)
        if play.fight.options.ranges and band < Band.DISTANT:
            set_range(play.fight, target, by, Band(band + 1))
            news = f"{target} is pushed back to {Band(band + 1)} range."
        else:
            news = f"{target} is pushed back."
        play.say(news, target, role=Role.SEQUEL)

    def stock(self, who: Fighter, resource: str) -> int:
        return who.status.pyros if fold(resource) == "pyros" and who.sheet.spends_pyros else 0

    def spend(self, play: Play[Fight], who: Fighter, resource: str, amount: int) -> None:
        who.status.pyros -= amount
