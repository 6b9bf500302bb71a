"""Each rated table's estimated win, by gaming day."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.utils import timezone

from tables.cage.estimating.happenings import happenings_between
from tables.cage.estimating.walk import Left, Period, Step, periods_of
from tables.models import Casino


@dataclass
class RatedDay:
    steps: list[Step] = field(default_factory=list)
    #: The house's win from each sitting that was rated out on the day.
    sittings: dict[int, int] = field(default_factory=dict)
    #: The period that awaits its closer, if there is one.
    running: Period | None = None

    @property
    def win(self) -> int:
        return sum(step.amount for step in self.steps)

    @property
    def seen_at(self) -> datetime | None:
        return self.running.seen_at if self.running else None

    def follows_on(self, earlier: "RatedDay") -> bool:
        """Whether it only adds to an earlier reading, and puts nothing in it right."""
        has_the_steps = self.steps[: len(earlier.steps)] == earlier.steps
        return has_the_steps and earlier.sittings.items() <= self.sittings.items()


class _DayFinder:
    """Remembers the last gaming day's hours, since nearly every next time falls within them."""

    def __init__(self) -> None:
        self._casino = Casino.current()
        self._turn_to(timezone.now())

    def day_at(self, at: datetime) -> date:
        if not self._begins <= at < self._ends:
            self._turn_to(at)
        return self._day

    def _turn_to(self, at: datetime) -> None:
        self._day = self._casino.gaming_day(at)
        self._begins = self._casino.day_begins(self._day)
        self._ends = self._casino.day_begins(self._day + timedelta(days=1))


def rated_days(
    first: date, last: date, tables: Collection[str] | None
) -> dict[tuple[date, str], RatedDay]:
    """A counted period is all in its own day's books, as in the counted win.

    One that runs on past the day's end moves the new day's estimate until it is counted.
    """
    day_at = _DayFinder().day_at
    today = day_at(timezone.now())
    days: defaultdict[tuple[date, str], RatedDay] = defaultdict(RatedDay)
    for code, happenings in happenings_between(first, last + timedelta(1), tables).items():
        for period in periods_of(happenings):
            for step in period.steps:
                day = period.gaming_day if period.is_closed else day_at(step.at)
                days[max(day, period.gaming_day), code].steps.append(step)
            if not period.is_closed:
                days[period.gaming_day, code].running = days[today, code].running = period
        for _number, at, what in happenings:
            if isinstance(what, Left):
                days[day_at(at), code].sittings[what.sitting_id] = what.win
    return {key: each for key, each in days.items() if first <= key[0] <= last}


def running_period(table_code: str) -> Period | None:
    today = Casino.current().gaming_day(timezone.now())
    return rated_days(today, today, [table_code]).get((today, table_code), RatedDay()).running
