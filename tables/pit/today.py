"""The running figures of a gaming day, which need no count."""

import math
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Case, Count, Max, Min, QuerySet, Sum, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext

from tables.access.scope import within
from tables.cage.estimating.days import RatedDay
from tables.cage.estimating.remembered import estimates_on
from tables.cage.estimating.walk import Step
from tables.cage.periods import dropped
from tables.models import Casino, Round
from tables.pit.chart import BarChart, bar_chart

HOUR = timedelta(hours=1)
#: Pace is taken over this long.
LATELY = timedelta(minutes=15)
FEWEST_HOURS_CHARTED = 8
#: An older look at a tray is stale.
LOOK_LASTS_MINUTES = 60


class DayFigures(NamedTuple):
    #: The buy-ins, which the drop should come to.
    cash_in: int = 0
    dealt_win: int = 0
    rounds_an_hour: int = 0
    #: How the estimate moved while the table was a rated one.
    rated_steps: tuple[Step, ...] = ()
    #: It is a rated table whose shift is not yet counted.
    needs_looks: bool = False
    #: None if nobody has looked at the tray in this shift.
    minutes_since_look: int | None = None
    has_slip_since_look: bool = False

    @property
    def estimated_win(self) -> int:
        return self.dealt_win + sum(step.amount for step in self.rated_steps)

    @property
    def is_in_doubt(self) -> bool:
        """The tray has had no look, or none within the hour, or none since a fill or credit."""
        age = self.minutes_since_look
        is_stale = age is None or age > LOOK_LASTS_MINUTES or self.has_slip_since_look
        return self.needs_looks and is_stale


class FloorWin(NamedTuple):
    """The dashboard's headline, and how far it can be trusted."""

    estimated: int
    dealt: int
    has_rated_tables: bool
    trays_in_doubt: int
    minutes_since_oldest_look: int | None

    @property
    def rated(self) -> int:
        return self.estimated - self.dealt


def floor_win(figures: Collection[DayFigures]) -> FloorWin:
    ages = [each.minutes_since_look for each in figures if each.needs_looks]
    return FloorWin(
        sum(each.estimated_win for each in figures),
        sum(each.dealt_win for each in figures),
        any(each.rated_steps or each.needs_looks for each in figures),
        sum(each.is_in_doubt for each in figures),
        max((age for age in ages if age is not None), default=None),
    )


def day_figures(day: date, tables: Collection[str]) -> dict[str, DayFigures]:
    rounds = Round.objects.filter(gaming_day=day, table_id__in=tables)
    wins = dict(rounds.values_list("table_id").annotate(Sum("house_win")))
    buy_ins = dropped().filter(gaming_day=day)
    cash = dict(buy_ins.values_list("table_id").annotate(Sum("amount")))
    lately = Round.objects.filter(table_id__in=tables, started_at__gt=timezone.now() - LATELY)
    spans = lately.values_list("table_id").annotate(
        rounds=Count("*"), first=Min("started_at"), last=Max("started_at")
    )
    paces = {
        code: (n - 1) * (HOUR / (last - first)) for code, n, first, last in spans if last > first
    }
    figures = {
        code: DayFigures(int(cash.get(code, 0)), int(wins.get(code, 0)), round(paces.get(code, 0)))
        for code in tables
    }
    for code, rated in estimates_on(day, tables).items():
        figures[code] = _with_estimate(figures[code], rated)
    return figures


def _with_estimate(figures: DayFigures, rated: RatedDay) -> DayFigures:
    age = max(timezone.now() - rated.seen_at, timedelta()) if rated.seen_at else None
    return figures._replace(
        rated_steps=tuple(rated.steps),
        needs_looks=rated.running is not None,
        minutes_since_look=None if age is None else age // timedelta(minutes=1),
        has_slip_since_look=rated.running is not None and rated.running.has_slip_since,
    )


def chart_by_hour(
    day: date, tables: Collection[str] | None, figures: Iterable[DayFigures]
) -> BarChart:
    """From the day's first play until now. Its wins add up to those of the `figures`."""
    casino = Casino.current()
    # In UTC, so that a day on which the clocks change has its 23 or 25 hours.
    start, end = (casino.day_begins(each) for each in (day, day + timedelta(1)))
    hours = [start + HOUR * n for n in range(math.ceil((end - start) / HOUR))]
    buy_ins = dropped().filter(within(tables), gaming_day=day)
    rounds = Round.objects.filter(within(tables), gaming_day=day)
    drops = _hourly(buy_ins.annotate(taken=Coalesce("happened_at", "at")), "taken", "amount", hours)
    wins = _hourly(rounds, "started_at", "house_win", hours)
    for step in (step for each in figures for step in each.rated_steps):
        wins[min(max((step.at - start) // HOUR, 0), len(hours) - 1)] += step.amount
    this_hour = (timezone.now() - start) // HOUR
    first = next((n for n in range(len(hours)) if drops[n] or wins[n]), this_hour)
    first = max(min(first, len(hours) - FEWEST_HOURS_CHARTED), 0)
    shown = slice(first, max(this_hour + 1, first + FEWEST_HOURS_CHARTED))
    return bar_chart(
        gettext("By the hour"),
        [f"{hour.astimezone(casino.zone):%H:%M}" for hour in hours[shown]],
        {gettext("Drop"): drops[shown], gettext("Estimated win"): wins[shown]},
    )


def _hourly(rows: QuerySet[Any], time: str, amount: str, hours: list[datetime]) -> list[int]:
    # SQLite would call back into Python for every row to truncate a time.
    ends = (When(**{f"{time}__lt": end}, then=index) for index, end in enumerate(hours[1:]))
    by_hour = rows.annotate(hour=Case(*ends, default=len(hours) - 1)).values_list("hour")
    sums = dict(by_hour.annotate(Sum(amount)))
    return [int(sums.get(index, 0)) for index in range(len(hours))]
