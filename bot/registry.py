"""The installed games. A package adds one through the `riposte.rulesets` entry point."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from rules.core.forms.names import find
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal


@cache
def _strategy(entry_point: EntryPoint) -> AnyRuleset:
    ruleset: AnyRuleset = entry_point.load()()
    return ruleset


class Registry:
    def __init__(self) -> None:
        installed = map(_strategy, entry_points(group="riposte.rulesets"))
        self._by_id = {ruleset.id: ruleset for ruleset in installed}

    def __iter__(self) -> Iterator[AnyRuleset]:
        return iter(self._by_id.values())

    def __getitem__(self, ruleset_id: str) -> AnyRuleset:
        if ruleset_id not in self._by_id:
            raise Refusal(f"The game {ruleset_id} is not installed. Ask whoever hosts this bot.")
        return self._by_id[ruleset_id]

    def find(self, typed: str) -> AnyRuleset:
        return self._by_id.get(typed) or find(typed, self, lambda ruleset: ruleset.title, "game")
