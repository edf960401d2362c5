"""Dates, hours and time zones as people type them."""

import re
from calendar import month_name
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache, partial
from typing import Final
from zoneinfo import available_timezones

from dateutil import parser
from dateutil.relativedelta import relativedelta

from bot.services.deadlines.players import QuietHours
from rules.core.files.coercion import read_value
from rules.core.forms.names import find, fold, matching
from rules.core.model.text import listed
from rules.refusal import Refusal

LONGEST_ABSENCE: Final = timedelta(days=180)
LONGEST_QUIET: Final = timedelta(hours=16)

_EXAMPLES = "Try 3 days, Friday, 14 March or 2027-03-14 18:00."
_FILLER = re.compile(r"^(?:for|until|till|in) |\bthe ")
_NUMERIC_DATE = re.compile(r"(?<!\S)(\d\d?)[./-](\d\d?)(?:[./-](\d{4}|\d\d)?)?(?![^\s,])")
_DOUBTS = {
    r"\d+": "could be hours, days or a date",
    r"\d+ ?m": "could be minutes or months",
    r"next .*": "means different days to different people",
}


def read_return(typed: str, now: datetime) -> datetime:
    """When an absence ends. `now` is in the player's zone, and a bare day means its start."""
    words = re.sub(r"^an? ", "1 ", _FILLER.sub("", fold(typed)))
    _require_one_meaning(words)
    until = _after_a_length(words, now.astimezone(UTC)) or _on_a_date(words, now)
    if until <= now:
        raise Refusal(f"“{typed}” is not in the future. {_EXAMPLES}")
    if until - now > LONGEST_ABSENCE:
        raise Refusal(
            f"I read “{typed}” as {until.day} {until:%B %Y}, and an absence lasts up to "
            f"{LONGEST_ABSENCE.days} days. For longer, sit out with /encounter leave."
        )
    return until.astimezone(UTC)


def read_quiet_hours(typed: str) -> QuietHours | None:
    if fold(typed) in ("off", "none"):
        return None
    try:
        start, end = map(_hour, re.split(r"-|\bto\b|\buntil\b", fold(typed)))
    except ValueError:
        raise Refusal(
            f"“{typed}” is not a span of hours. Try 22-8, 11pm to 7:30am or off."
        ) from None
    length = timedelta(hours=end.hour - start.hour, minutes=end.minute - start.minute)
    if not timedelta() < length % timedelta(days=1) <= LONGEST_QUIET:
        raise Refusal(
            f"I read that as {start:%H:%M} to {end:%H:%M}, which leaves too little of the day. "
            "Add am and pm, or use the 24-hour clock."
        )
    return QuietHours(start=start, end=end)


@cache
def zones() -> list[str]:
    # Etc/GMT+2 is two hours behind Greenwich, which is the opposite of what people expect.
    places = (zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/")
    return ["UTC", *sorted(places)]


def read_zone(typed: str) -> str:
    def words(zone: str) -> str:
        return zone.replace("/", " ")

    if not matching(words(typed), zones(), words):
        raise Refusal(f"I know no time zone “{typed}”. Type a large city near you, such as Paris.")
    return find(words(typed), zones(), words, "time zone")


def _after_a_length(words: str, now: datetime) -> datetime | None:
    with suppress(Refusal):
        length: timedelta = read_value(timedelta, words)
        return now + length
    return None


def _on_a_date(words: str, now: datetime) -> datetime:
    words = _NUMERIC_DATE.sub(_with_month_named, words)
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    tomorrow = today + timedelta(days=1)
    # What is left unsaid comes from the first of these that puts the date ahead.
    starts = [
        today,
        tomorrow,
        today + relativedelta(months=1, day=1),
        today + relativedelta(years=1),
    ]
    if "tomorrow" in words:
        words, starts = words.replace("tomorrow", "").strip() or "0:00", [tomorrow]
    readings = []
    for start in starts:
        with suppress(ValueError, OverflowError):
            # The parser knows a zone's name only in capitals.
            reading = parser.parse(words.upper(), default=start, tzinfos=partial(_zone, now))
            if reading > now:
                return reading
            readings.append(reading)
    if not readings:
        raise Refusal(f"“{words}” is neither a date nor a length of time. {_EXAMPLES}")
    return readings[0]


def _require_one_meaning(words: str) -> None:
    for pattern, doubt in _DOUBTS.items():
        if re.fullmatch(pattern, words):
            raise Refusal(f"“{words}” {doubt}. {_EXAMPLES}")


def _with_month_named(numbers: re.Match[str]) -> str:
    """Countries disagree on whether the day comes first, so it must be plain from the numbers."""
    first, second, year = int(numbers[1]), int(numbers[2]), numbers[3] or ""
    orders = dict.fromkeys([(first, second), (second, first)])
    dates = [f"{day} {month_name[month]}" for day, month in orders if day and 1 <= month <= 12]
    if len(dates) > 1:
        raise Refusal(f"“{numbers[0]}” could be {listed(dates, 'or')}. Write the month's name.")
    return f"{dates[0]} {year}" if dates else numbers[0]


def _zone(now: datetime, name: str | None, offset: int | None) -> tzinfo | None:
    if offset == 0:
        return UTC
    if name or offset:
        raise Refusal("Give the time in UTC, or in your own time zone, which /quiet sets.")
    return now.tzinfo


def _hour(words: str) -> time:
    words = {"midnight": "0", "24": "0", "24:00": "0", "noon": "12"}.get(
        words.strip(), words.strip()
    )
    if not re.fullmatch(r"\d\d?(:\d\d)? ?([ap]m)?", words):
        raise ValueError(words)
    return parser.parse(f"{words}:00" if words.isdecimal() else words).time()
