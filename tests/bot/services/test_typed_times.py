from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.services.deadlines.players import Player, QuietHours
from bot.services.deadlines.typed_times import read_quiet_hours, read_return, read_zone
from rules.refusal import Refusal

PARIS = ZoneInfo("Europe/Paris")
FRIDAY_NOON = datetime(2026, 12, 25, 12, tzinfo=PARIS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 days", "2026-12-28 12:00"),
        ("for a week", "2027-01-01 12:00"),
        ("36h", "2026-12-27 00:00"),
        ("tomorrow", "2026-12-26 00:00"),
        ("tomorrow 6pm", "2026-12-26 18:00"),
        ("9am", "2026-12-26 09:00"),
        ("until Monday", "2026-12-28 00:00"),
        ("Friday", "2027-01-01 00:00"),
        ("the 3rd", "2027-01-03 00:00"),
        ("Jan 3", "2027-01-03 00:00"),
        ("3 January", "2027-01-03 00:00"),
        ("14/3", "2027-03-14 00:00"),
        ("3/14", "2027-03-14 00:00"),
        ("14.3.", "2027-03-14 00:00"),
        ("14.3", "2027-03-14 00:00"),
        ("2/2", "2027-02-02 00:00"),
        ("2027-01-03 18:30", "2027-01-03 18:30"),
        ("Monday 18:00 UTC", "2026-12-28 19:00"),
        ("14/3/27 9am", "2027-03-14 09:00"),
    ],
)
def test_a_return_is_read_in_the_players_zone(typed, meant):
    assert f"{read_return(typed, FRIDAY_NOON).astimezone(PARIS):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4", "3 April or 4 March"),
        ("03.04.2027", "3 April or 4 March"),
        ("Monday 3/4", "3 April or 4 March"),
        ("3", "hours, days or a date"),
        ("2m", "minutes or months"),
        ("next Monday", "different days"),
        ("Monday 6pm EST", "time zone"),
        ("Monday 18:00 UTC+3", "time zone"),
        ("2026-12-01", "not in the future"),
        ("-3 days", "not in the future"),
        ("20 December", "20 December 2027"),
        ("9999-12-31", "up to 180 days"),
        ("31 February", "neither a date"),
        ("soon", "neither a date"),
        ("9" * 50 + " days", "neither a date"),
        ("", "neither a date"),
    ],
)
def test_an_unclear_return_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_return(typed, FRIDAY_NOON)


def test_quiet_hours_are_read_or_refused():
    for typed in ("22-7:30", "10pm to 7:30 am", "22:00 – 07:30"):
        assert read_quiet_hours(typed) == QuietHours(start=time(22), end=time(7, 30))
    assert read_quiet_hours("midnight-8") == QuietHours(start=time(0), end=time(8))
    assert read_quiet_hours("Off") is None
    for typed, cause in {"11-7": "11:00 to 07:00", "8-8": "08:00", "25-3": "not a span"}.items():
        with pytest.raises(Refusal, match=cause):
            read_quiet_hours(typed)


def test_a_zone_is_found_by_its_city():
    assert read_zone("new york") == read_zone("America/New_York") == "America/New_York"
    for typed in ("UTC+2", "../../etc/passwd"):
        with pytest.raises(Refusal, match="large city"):
            read_zone(typed)


@pytest.mark.parametrize(
    ("now", "awake"),
    [
        ("2027-03-27 20:59", "2027-03-27 20:59"),
        # Paris moves from UTC+1 to UTC+2 that night.
        ("2027-03-27 21:00", "2027-03-28 06:00"),
        ("2027-03-28 03:00", "2027-03-28 06:00"),
        ("2027-03-28 06:00", "2027-03-28 06:00"),
    ],
)
def test_quiet_hours_follow_the_local_clock(now, awake):
    player = Player(zone="Europe/Paris", quiet=QuietHours(start=time(22), end=time(8)))
    until = player.quiet_until(datetime.fromisoformat(now).replace(tzinfo=UTC))
    assert f"{until:%Y-%m-%d %H:%M}" == awake
