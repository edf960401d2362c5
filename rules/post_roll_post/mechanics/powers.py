"""What a power's distances and costs mean here. All of it is a house rule."""

from rules.core import FEET_PER_SQUARE, Play, PowerRules, fold
from rules.post_roll_post.mechanics.inventory import take
from rules.post_roll_post.state import Fight, Fighter


class PostRollPostPowers(PowerRules):
    usual_amount, usual_tick = "2d6", 3
    spending_advice = "Anything carried, such as “1 Bomb”."

    def length(self, squares: int) -> str:
        return f"{squares * FEET_PER_SQUARE} ft"

    def stock(self, who: Fighter, resource: str) -> int:
        """A power can spend anything that is carried."""
        return who.status.carried.get(_as_carried(who, resource), 0)

    def spend(self, play: Play[Fight], who: Fighter, resource: str, amount: int) -> None:
        for _ in range(amount):
            take(play.fight, who, _as_carried(who, resource))


def _as_carried(who: Fighter, resource: str) -> str:
    return next((name for name in who.status.carried if fold(name) == fold(resource)), resource)
