"""Standing orders. Nobody reacts in this game, so it adds none to the core's."""

from rules.core import Orders


def sensible_orders() -> Orders:
    return Orders(roll_for_me=True, plain_summary=True)
