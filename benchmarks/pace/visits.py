"""When people look in. It depends on the seed alone, so every arm gets the same visits."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Final, NamedTuple

VISITS_A_DAY: Final = 3
WAKING_HOURS: Final = 16
ZONE_SPREAD: Final = 9


class Visit(NamedTuple):
    hour: float
    user: int


def visits(seed: int, users: Sequence[int]) -> Iterator[Visit]:
    """Everyone's visits in order, for ever. The zones are evenly spaced, and dealt at random."""
    zones = [ZONE_SPREAD * place / (len(users) - 1) for place in range(len(users))]
    Random(f"zones {seed}").shuffle(zones)
    return heapq.merge(*(_of(seed, user, zone) for user, zone in zip(users, zones, strict=True)))


def _of(seed: int, user: int, zone: float) -> Iterator[Visit]:
    random = Random(f"visits {seed} {user}")
    for day in count():
        for hour in sorted(random.uniform(0, WAKING_HOURS) for _ in range(VISITS_A_DAY)):
            yield Visit(24 * day + zone + hour, user)
