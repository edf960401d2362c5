"""What a power's price and push mean in a game with no distances. All of it is a ruling."""

from rules.core import Play, PowerBlow, PowerRange, PowerRules, Role, Said
from rules.runic_flux.mechanics.wounds import inflict, simultaneous, stun_count
from rules.runic_flux.sheet import MOST_COUNTED
from rules.runic_flux.state import Fight, Fighter, Impact


class FluxPowers(PowerRules):
    usual_amount, usual_tick = "1", 1
    most_price = 6
    spending_advice = "Stuns that its user takes, such as “1 stun”."
    beyond_healing = ("dead",)

    def range_in_words(self, reach: PowerRange) -> str:
        return ""

    def push_in_words(self, squares: int) -> str:
        return "knocked over"

    def push(self, play: Play[Fight], target: Fighter, by: Fighter, squares: int) -> None:
        if not target.status.prone:
            target.status.prone = True
            play.say(f"{target} is knocked over.", target, role=Role.SEQUEL)

    def inflict(self, play: Play[Fight], blow: PowerBlow, told: Said | None) -> None:
        """RF-4: among those acting at the same time, it waits as a wound does."""
        if simultaneous(play.fight):
            inflict(play, Impact(target=blow.target, by=blow.by, blow=blow))
        else:
            blow.land(play, told)

    def stock(self, who: Fighter, resource: str) -> int:
        """A power that spends stuns stuns its user."""
        return MOST_COUNTED - stun_count(who.status)

    def spend(self, play: Play[Fight], who: Fighter, resource: str, amount: int) -> None:
        who.status.stuns += amount
