"""AP-13: who can reach whom, with a map and without one."""

from collections.abc import Iterator
from functools import cached_property
from typing import Final

from rules.aprpg.sheet import Attack, Range
from rules.aprpg.state import Fight, Fighter
from rules.core import Bar, Route, Square, counted, in_reach, occupied, squares_apart

_SQUARES_OFF: Final = {
    "in reach": 0,
    "close": Range.CLOSE.squares,
    "far": Range.FAR.squares,
    "out of reach": Range.FAR.squares + 1,
}


def gap(fight: Fight, who: Fighter, other: Fighter) -> int:
    """In squares. Without a map there is none, unless the GM has set someone's distance."""
    if fight.board and who.square and other.square:
        return squares_apart(who.square, other.square)
    return max(_SQUARES_OFF[who.status.distance], _SQUARES_OFF[other.status.distance])


def reaches(
    fight: Fight, who: Fighter, attack: Attack, target: Fighter, start: Square | None = None
) -> bool:
    if fight.board is None:
        return gap(fight, who, target) <= attack.range.squares
    return in_reach(fight, start or who.square, target.square, attack.range.squares)


def best_attack(fight: Fight, who: Fighter, target: Fighter) -> Attack | None:
    """AP-6: the most harmful attack that reaches."""
    return next((a for a in who.sheet.every_attack if reaches(fight, who, a, target)), None)


def after_moving(who: Fighter, route: Route) -> Fighter:
    return who.model_copy(update={"square": route[-1]}) if route else who


def whereabouts(view: Fight, who: Fighter, other: Fighter) -> str:
    if view.board is None:
        return other.status.distance
    return f"at {other.square}, {counted(gap(view, who, other), 'square')} off"


class Footwork:
    """Where `who` could attack from after a move of up to `steps` squares."""

    def __init__(self, view: Fight, who: Fighter, steps: int) -> None:
        self.view, self.who = view, who
        self.steps = 0 if who.barred_by(Bar.MOVING) else steps

    def approaches(self, attack: Attack, *targets: Fighter) -> Iterator[Route]:
        """Each route that ends with all the `targets` in reach, the shortest first."""

        def reaches_all(start: Square | None) -> bool:
            return all(reaches(self.view, self.who, attack, target, start) for target in targets)

        if reaches_all(self.who.square):
            yield ()
        yield from (route for end, route in self._routes.items() if route and reaches_all(end))

    def approach(self, attack: Attack, *targets: Fighter) -> Route | None:
        return next(self.approaches(attack, *targets), None)

    def can_attack(self, target: Fighter) -> bool:
        return self.approach(longest_attack(self.who), target) is not None

    @cached_property
    def _routes(self) -> dict[Square, Route]:
        board, start = self.view.board, self.who.square
        if board is None or start is None:
            return {}
        return board.routes(start, self.steps, occupied(self.view, self.who))


def longest_attack(who: Fighter) -> Attack:
    return max(who.sheet.every_attack, key=lambda attack: attack.range.squares)
