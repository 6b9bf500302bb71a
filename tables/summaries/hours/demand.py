"""Hourly rows added up, as the demand report and the manager's charts show them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields
from datetime import date, timedelta
from typing import Any

from django.db.models import F, Min, Q, QuerySet, Sum
from django.utils import timezone

from tables.models import Casino, TableHour
from tables.models.table_hour import BET_BANDS
from tables.summaries.hours.clock import clock_hours

HOUR = 3_600
#: A weekday, from 0 for Monday, and an hour of that gaming day.
WeekHour = tuple[int, int]


@dataclass(slots=True)
class Demand:
    open_seconds: int = 0
    full_seconds: int = 0
    #: Seats, times how long they were open.
    seat_seconds: int = 0
    box_seconds: int = 0
    player_seconds: int = 0
    #: These two are as dealt. A rated table's rounds are an estimate, and are kept apart.
    rounds: int = 0
    boxes: int = 0
    rated_rounds: int = 0
    bets: int = 0
    staked: int = 0
    #: What the same bets would have come to, each at its table's minimum.
    least_staked: int = 0
    theoretical_win: int = 0
    bets_at_minimum: int = 0
    bets_to_double: int = 0
    bets_to_fivefold: int = 0
    bets_higher: int = 0

    def __add__(self, other: "Demand") -> "Demand":
        return Demand(*(getattr(self, name) + getattr(other, name) for name in _FIGURES))

    @property
    def table_hours(self) -> float:
        return self.open_seconds / HOUR

    @property
    def occupancy(self) -> float | None:
        return _share(self.box_seconds, self.seat_seconds)

    @property
    def time_full(self) -> float | None:
        return _share(self.full_seconds, self.open_seconds)

    @property
    def players_a_table(self) -> float | None:
        return _share(self.player_seconds, self.open_seconds)

    @property
    def average_bet(self) -> int | None:
        return round(self.staked / self.bets) if self.bets else None

    @property
    def bet_in_minimums(self) -> float | None:
        return _share(self.staked, self.least_staked)

    @property
    def share_at_minimum(self) -> float | None:
        return _share(self.bets_at_minimum, self.bets)


_FIGURES = tuple(field.name for field in fields(Demand))


def demand_by(hours: QuerySet[TableHour], *columns: str) -> dict[tuple[Any, ...], Demand]:
    """For each value of those columns, in their order."""
    bets = sum(map(F, BET_BANDS), start=0)
    sums = {name: Sum(name) for name in _FIGURES} | {
        "seat_seconds": Sum(F("open_seconds") * F("seats")),
        "rounds": Sum("rounds", filter=Q(is_rated=False), default=0),
        "boxes": Sum("boxes", filter=Q(is_rated=False), default=0),
        "rated_rounds": Sum("rounds", filter=Q(is_rated=True), default=0),
        "bets": Sum(bets),
        "least_staked": Sum(F("min_bet") * bets),
    }
    named = {f"all_{name}": sum_ for name, sum_ in sums.items()}
    rows = hours.values_list(*columns).annotate(**named).order_by(*columns)
    return {row[: len(columns)]: Demand(*map(int, row[len(columns) :])) for row in rows}


def demand_by_week_hour(hours: QuerySet[TableHour]) -> dict[WeekHour, Demand]:
    week: dict[WeekHour, Demand] = defaultdict(Demand)
    for (day, hour), demand in demand_by(hours, "gaming_day", "hour").items():
        week[day.weekday(), hour] += demand
    return dict(week)


def seconds_passed(hours: QuerySet[TableHour], last: date) -> Counter[WeekHour]:
    """How long each hour of the week has lasted in all, from these rows' first day to `last`.

    Time open divided by this is the average number of tables open, even if the clocks changed.
    """
    now, passed = timezone.now(), Counter[WeekHour]()
    day = hours.aggregate(first=Min("gaming_day"))["first"]
    while day and day <= min(last, Casino.current().gaming_day(now)):
        for start, end, hour in clock_hours(day):
            passed[day.weekday(), hour] += max(round((min(end, now) - start).total_seconds()), 0)
        day += timedelta(days=1)
    return passed


def pace_by_players(hours: QuerySet[TableHour]) -> dict[tuple[str, int], tuple[int, int]]:
    """Rounds and the seconds that they took, by game and number of players."""
    rounds, seconds = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for game, pace in hours.filter(is_rated=False).values_list("game", "pace").iterator():
        for players, (dealt, took) in pace.items():
            rounds[game, int(players)] += dealt
            seconds[game, int(players)] += took
    return {key: (rounds[key], seconds[key]) for key in sorted(rounds)}


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
