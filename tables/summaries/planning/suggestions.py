"""What the planner answers. Every spread or count of players is in the order of `minimums`."""

from datetime import date
from typing import NamedTuple

from tables.summaries.planning.history import Game
from tables.summaries.planning.pace import Pace

ENOUGH_WEEKS = 3
#: Hidden demand is worth a warning from this share of the players expected.
NOTABLY_HIDDEN = 0.03


class ExpectedHour(NamedTuple):
    day: date
    hour: int
    players: list[float]
    #: Those of the players who were never seen, because tables were full.
    hidden: list[float]
    weeks: int


class Suggestion(NamedTuple):
    """One spread for some hours on end."""

    hours: list[ExpectedHour]
    tables: list[int]
    #: On average over the same hours of the latest such weekday.
    tables_before: list[float]
    #: Less the tables' cost. It is zero if the advice is to do as before.
    gain: int
    is_change: bool
    #: How many of the players find no seat that suits them, with these tables and as before.
    turned_away: float
    turned_away_before: float

    @property
    def day(self) -> date:
        return self.hours[0].day

    @property
    def players(self) -> float:
        return sum(sum(hour.players) for hour in self.hours) / len(self.hours)

    @property
    def weeks(self) -> int:
        return min(hour.weeks for hour in self.hours)

    @property
    def has_little_history(self) -> bool:
        return self.weeks < ENOUGH_WEEKS

    @property
    def may_hide_demand(self) -> bool:
        hidden = sum(sum(hour.hidden) for hour in self.hours) / len(self.hours)
        return hidden > NOTABLY_HIDDEN * self.players


class GamePlan(NamedTuple):
    game: Game
    minimums: list[int]
    percent_wanted: list[int]
    #: Of a table-hour.
    cost: int
    pace: Pace
    #: In order of time.
    suggestions: list[Suggestion]
