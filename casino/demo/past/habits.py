"""When the made-up floor opens its tables, and how many people come."""

from datetime import date
from typing import NamedTuple


class Roster(NamedTuple):
    """A table's minimum and hours. They are the same every day, which a plan can improve on."""

    min_bet: int
    opens: int
    hours: int

    @property
    def pit(self) -> str:
        return "High limit" if self.min_bet >= 2_500 else "Main floor"

    def is_open_at(self, hour: int) -> bool:
        return (hour - self.opens) % 24 < self.hours


#: For T1, T2 and so on. Any further tables stayed closed.
ROSTERS = (
    Roster(1_000, opens=6, hours=24),
    Roster(1_000, opens=6, hours=24),
    Roster(2_500, opens=12, hours=16),
    Roster(2_500, opens=12, hours=16),
    Roster(1_000, opens=14, hours=12),
    Roster(5_000, opens=18, hours=10),
    Roster(500, opens=10, hours=12),
    Roster(1_000, opens=14, hours=12),
    Roster(5_000, opens=18, hours=10),
    Roster(2_500, opens=18, hours=8),
    Roster(1_500, opens=16, hours=10),
    Roster(1_500, opens=16, hours=10),
)
#: How many want a seat at one table, at the peak of an average day, by its minimum.
_WANTED_AT_PEAK = {500: 9.0, 1_000: 7.5, 1_500: 6.0, 2_500: 4.0, 5_000: 1.3}
#: Against the peak, from midnight.
_BY_HOUR = (
    0.85, 0.68, 0.5, 0.36, 0.25, 0.18, 0.14, 0.14, 0.17, 0.22, 0.28, 0.35,
    0.42, 0.46, 0.5, 0.53, 0.56, 0.62, 0.72, 0.84, 0.95, 1.0, 1.0, 0.95,
)  # fmt: skip
#: Against an average day, from Monday.
_BY_WEEKDAY = (0.7, 0.7, 0.8, 0.95, 1.35, 1.5, 1.0)
#: For one to seven players.
ROUNDS_AN_HOUR = (190, 135, 105, 84, 70, 60, 52)


def players_wanting(min_bet: int, day: date, hour: int) -> float:
    return _WANTED_AT_PEAK[min_bet] * _BY_HOUR[hour] * _BY_WEEKDAY[day.weekday()]
