"""The powers that making one starts from, with amounts that suit the game."""

from typing import Final

from rules.core.model.effect import Bar, Effect, Until
from rules.core.powers.power import Power, PowerCheck, PowerRange, Results, Whom
from rules.core.ruleset import AnyRuleset

_LINGERS: Final = 3


def presets(ruleset: AnyRuleset) -> dict[str, Power]:
    """By key. Each is new, and may be changed. Poison and stun also fit a weapon as they are."""
    rules = ruleset.power_rules
    amount, tick, price = rules.usual_amount, rules.usual_tick, rules.usual_price
    stunned = Effect(name="Stunned", bars=[Bar.ACTING, Bar.REACTING], until=Until.TURN_ENDS)
    # Ended by its bearer's turn, a ward could be gone before any foe had come up.
    warded = Effect(name="Warded", absorbs=tick, until=Until.SOURCE_TURN_ENDS)
    every = [
        Power(name="Heal", success=Results(healing=amount), price=price, uses=3),
        Power(
            name="Blast",
            whom=Whom.AREA,
            range=PowerRange.FAR,
            check=PowerCheck.RESIST,
            success=Results(harm=amount),
            price=price,
            recharge=3,
        ),
        Power(
            name="Poison",
            range=PowerRange.TOUCH,
            check=PowerCheck.RESIST,
            success=Results(condition=Effect(name="Poisoned", harm=tick, rounds=_LINGERS)),
            price=price,
        ),
        Power(
            name="Stun",
            check=PowerCheck.RESIST,
            success=Results(condition=stunned),
            price=price,
            recharge=3,
        ),
        Power(name="Ward", success=Results(condition=warded), price=price, uses=3),
        Power(
            name="Regenerate",
            whom=Whom.YOURSELF,
            success=Results(condition=Effect(name="Regenerating", harm=-tick)),
            always_on=True,
        ),
    ]
    return {power.name.lower(): power for power in every}
