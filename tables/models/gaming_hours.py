"""When gaming days and shifts begin."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple, TypedDict
from zoneinfo import ZoneInfo

from msgspec import Struct


class ShiftStart(TypedDict):
    name: str
    starts: str


class ShiftSpan(NamedTuple):
    name: str
    start: datetime
    end: datetime


class GamingHours(Struct):
    time_zone: str
    day_starts: time
    shifts: list[ShiftStart]
    #: The last gaming day that keeps these hours.
    last_day: date = date.max

    def day_begins(self, day: date) -> datetime:
        return self._moment(day, self.day_starts)

    def shift(self, day: date, at: datetime) -> str:
        """The shift at a moment. Clock times would not do, since some come twice in autumn."""
        starts = [(time.fromisoformat(each["starts"]), each["name"]) for each in self.shifts]
        in_order = sorted(starts, key=lambda each: (each[0] < self.day_starts, each[0]))
        begun = [name for clock, name in in_order if self._moment(day, clock) <= at]
        return begun[-1] if begun else in_order[-1][1]

    def spans(self, day: date, ends: datetime) -> list[ShiftSpan]:
        """The day's shifts in order. One that straddles the day's start comes twice."""
        clocks = (time.fromisoformat(each["starts"]) for each in self.shifts)
        moments = {self.day_begins(day), *(self._moment(day, clock) for clock in clocks)}
        bounds = [*sorted(at for at in moments if at < ends), ends]
        return [ShiftSpan(self.shift(day, start), start, end) for start, end in pairwise(bounds)]

    def _moment(self, day: date, clock: time) -> datetime:
        """In UTC: subtracting one local time from another ignores a change of the clocks."""
        on = day + timedelta(days=clock < self.day_starts)
        return datetime.combine(on, clock, ZoneInfo(self.time_zone)).astimezone(UTC)
