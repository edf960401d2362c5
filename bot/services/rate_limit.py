from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from math import ceil
from typing import Final

from rules.core.model.text import counted
from rules.refusal import Refusal

MOST_REQUESTS: Final = 600
WINDOW: Final = timedelta(minutes=10)


class RateLimit:
    """How many commands and taps one person gets, so that a script cannot crowd out the tables."""

    def __init__(self, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._renews: datetime | None = None
        self._spent: Counter[int] = Counter()

    def spend(self, user: int) -> None:
        now = self._clock()
        if self._renews is None or now >= self._renews:
            self._renews, self._spent = now + WINDOW, Counter()
        self._spent[user] += 1
        if self._spent[user] > MOST_REQUESTS:
            minutes = counted(ceil((self._renews - now) / timedelta(minutes=1)), "minute")
            raise Refusal(
                f"That is over {MOST_REQUESTS} commands in a row. Try again in {minutes}."
            )
