"""A gaming day, cut into the hours of the casino's clock."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tables.models import Casino


class ClockHour(NamedTuple):
    start: datetime
    end: datetime
    #: 0 to 23.
    hour: int


def clock_hours(day: date) -> list[ClockHour]:
    """In order. An hour comes twice if the clocks go back, or if the day begins in the middle."""
    casino = Casino.current()
    zone = ZoneInfo(casino.hours_on(day).time_zone)
    at, ends = casino.day_begins(day), casino.day_begins(day + timedelta(days=1))
    hours = []
    while at < ends:
        local = at.astimezone(zone)
        end = min(at + timedelta(minutes=60 - local.minute, seconds=-local.second), ends)
        hours.append(ClockHour(at, end, local.hour))
        at = end
    return hours


def hours_in_order(day: date) -> list[int]:
    """All 24, from the one in which that gaming day begins."""
    first = Casino.current().hours_on(day).day_starts.hour
    return [(first + later) % 24 for later in range(24)]
