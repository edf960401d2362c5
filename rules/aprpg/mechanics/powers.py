"""What a power's range and price mean here. All of it is a ruling."""

from rules.aprpg.mechanics.harm import change_harm
from rules.aprpg.mechanics.reach import gap
from rules.aprpg.state import Fight, Fighter
from rules.core import POWER_SQUARES, Play, Power, PowerRange, PowerRules


class AprpgPowers(PowerRules):
    spending_advice = "Harm that its user takes, such as “1 Harm”."

    def price_in_words(self, power: Power) -> str:
        return "the turn's attack" if power.price == 1 else "the whole turn"

    def reaches(self, fight: Fight, who: Fighter, reach: PowerRange, target: Fighter) -> bool:
        if fight.board is None:
            return who.id == target.id or gap(fight, who, target) <= POWER_SQUARES[reach]
        return super().reaches(fight, who, reach, target)

    def stock(self, who: Fighter, resource: str) -> int:
        """A power that spends Harm deals it to its user, but never the last."""
        return who.sheet.capacity - who.status.harm - 1

    def spend(self, play: Play[Fight], who: Fighter, resource: str, amount: int) -> None:
        change_harm(play, who, amount)
