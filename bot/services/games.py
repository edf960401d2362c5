from collections.abc import Iterator
from typing import Protocol

from rules.core.ruleset import AnyRuleset


class Games(Protocol):
    """The installed rulesets, for work that spans games. Looking up any other is refused."""

    def __iter__(self) -> Iterator[AnyRuleset]: ...

    def __getitem__(self, ruleset_id: str, /) -> AnyRuleset: ...
