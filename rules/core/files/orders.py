"""Standing orders in the words that /orders uses, as files and prep hold them."""

from collections.abc import Mapping

from rules.core.automation.state import Orders
from rules.core.forms.settings import find_setting, settings_of
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


def written_orders(orders: Orders | None) -> dict[str, str]:
    """Those that were changed. Orders to ask about everything are given in full."""
    if orders is None:
        return {}
    usual, given = _words(type(orders)()), _words(orders)
    return {name: value for name, value in given.items() if value != usual.get(name)} or given


def read_orders(ruleset: AnyRuleset, words: Mapping[str, str]) -> Orders | None:
    if not words:
        return None
    orders = ruleset.orders()
    try:
        for name, value in words.items():
            find_setting(name, settings_of(orders)).set(value)
    except Refusal as refusal:
        raise Refusal(f"orders: {refusal}") from None
    return orders


def _words(orders: Orders) -> dict[str, str]:
    return {setting.name: setting.current for setting in settings_of(orders) if setting.current}
