"""What a game says about powers. The defaults suit one that measures in squares."""

from typing import Any, ClassVar, Final

from rules.core.board.movement import in_reach, knock_back
from rules.core.engine.play import Play
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Role, Said
from rules.core.model.text import counted
from rules.core.powers.blow import PowerBlow
from rules.core.powers.power import Power, PowerRange

POWER_SQUARES: Final = {
    PowerRange.TOUCH: 1,
    PowerRange.NEAR: 5,
    PowerRange.FAR: 10,
    PowerRange.SIGHT: 99,
}


class PowerRules:
    usual_amount: ClassVar[str] = "2"
    """What the presets deal or heal at once."""
    usual_tick: ClassVar[int] = 1
    """What they deal or heal each round, or absorb."""
    usual_price: ClassVar[int] = 1
    most_price: ClassVar[int] = 2
    """The highest that the editor offers. Your sheet's `require_payable` has the last word."""
    spending_advice: ClassVar[str] = "This game has nothing to spend."
    rolls_skills: ClassVar[bool] = True
    """Whether a power's or a condition's `skill` plays any part."""
    beyond_healing: ClassVar[tuple[str, ...]] = ()
    """The fates from which no power brings anyone back."""

    def price_in_words(self, power: Power) -> str:
        """To follow "takes"."""
        return counted(power.price, "action")

    def range_in_words(self, reach: PowerRange) -> str:
        """To follow "one target"; empty if range means nothing."""
        return (
            "in sight"
            if reach is PowerRange.SIGHT
            else f"within {self.length(POWER_SQUARES[reach])}"
        )

    def length(self, squares: int) -> str:
        return counted(squares, "square")

    def push_in_words(self, squares: int) -> str:
        """To follow "the target is"."""
        return f"pushed {self.length(squares)}"

    def reaches(
        self, fight: AnyEncounter, who: AnyCombatant, reach: PowerRange, target: AnyCombatant
    ) -> bool:
        return in_reach(fight, who.square, target.square, POWER_SQUARES[reach])

    def push(self, play: Play[Any], target: AnyCombatant, by: AnyCombatant, squares: int) -> None:
        """Move `target` away from `by`, and say so."""
        if play.fight.board is None:
            news = "is pushed back"
        elif knock_back(play, target, by, squares):
            news = f"is pushed back to {target.square}"
        else:
            news = "has no room to be pushed"
        play.say(f"{target} {news}.", target, role=Role.SEQUEL)

    def inflict(self, play: Play[Any], blow: PowerBlow, told: Said | None) -> None:
        """Land it now, or keep it and call `blow.land(play)` when the game's rules say."""
        blow.land(play, told)

    def stock(self, who: AnyCombatant, resource: str) -> int:
        """How much of it `who` can spend."""
        return 0

    def spend(self, play: Play[Any], who: AnyCombatant, resource: str, amount: int) -> None:
        """Take that much, which `who` has. The core says so."""
        return
