from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SqliteError

from sqlalchemy.exc import DBAPIError


class UnusableDatabase(Exception):
    """A sentence for the admin."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns what a disk, a network or a driver raises into `failure` and its cause."""
    try:
        yield
    except (OSError, SqliteError, DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__
        raise UnusableDatabase(f"{failure}: {cause}.") from error
