"""Reads the hourly summaries for the planner."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from statistics import fmean

from django.db.models import Count, F, Max, QuerySet, Sum

from tables.access.scope import within
from tables.forms.fields import today
from tables.models import Casino, ShiftSummary, Table, TableHour
from tables.models.table_hour import BET_BANDS
from tables.summaries.hours.demand import pace_by_players
from tables.summaries.hours.reading import hours_between
from tables.summaries.planning.assumptions import Assumptions
from tables.summaries.planning.history import WEEKS, Game, PastHour
from tables.summaries.planning.suggestions import GamePlan
from tables.summaries.results.reading import shifts_between

#: Fewer assessed hands than this say too little about what mistakes add.
ENOUGH_HANDS = 5_000
_MEASURES = ("open_seconds", "full_seconds", "player_seconds", "box_seconds", "theoretical_win")
#: A game's pace comes from this many of its latest table-hours, which hold rounds enough.
HOURS_FOR_PACE = 2_000
MOST_READ_AFRESH = 20_000

#: Each game's hours, and its rounds and their seconds by number of players.
History = tuple[dict[str, list[PastHour]], dict[tuple[str, int], tuple[int, int]]]
_kept: dict[tuple[str, int, int], History] = {}


def first_day_read(day: date) -> date:
    return day - timedelta(weeks=WEEKS)


def saved_assumptions() -> Assumptions:
    """Read afresh, so that every process plans with what was saved a moment ago."""
    casino = Casino.objects.get_or_create(id=1)[0]
    return Assumptions(casino.table_hour_cost or None, tuple(map(tuple, casino.occupancy_wanted)))


class NextWeek:
    """The seven gaming days from tomorrow, for some tables or for all."""

    def __init__(self, tables: Collection[str] | None = None) -> None:
        self.today, self.tables = today(), tables
        self.first, self.last = (self.today + timedelta(days=ahead) for ahead in (1, 7))
        self.past = first_day_read(self.today), self.today - timedelta(days=1), tables
        self.hours = hours_between(*self.past)

    def is_made_up(self) -> bool:
        return Casino.current().is_demo and self.hours.filter(is_made_up=True).exists()

    def games(self) -> list[Game]:
        """Every game that has a table now, whether or not it has a past."""
        tables = defaultdict(list)
        in_use = Table.objects.filter(within(self.tables, "code"), is_retired=False)
        for table in in_use.select_related("rule_set").defer("state"):
            tables[table.rule_set.game_name if table.rule_set else table.game].append(table)
        past, timed = _history(self.hours)
        mistakes = _mistakes(shifts_between(*self.past))
        return [
            Game(
                name,
                len(its),
                fmean(table.box_count for table in its),
                past.get(name, []),
                {players: pace for (game, players), pace in timed.items() if game == name},
                not any(table.has_console for table in its),
                mistakes.get(name),
            )
            for name, its in sorted(tables.items())
        ]

    def plans(self, games: list[Game], assumptions: Assumptions) -> list[GamePlan]:
        # Loaded on first use, so that a server that never plans does without NumPy.
        from tables.summaries.planning.plan import plan_week

        first_hour = Casino.current().hours_on(self.first).day_starts.hour
        return plan_week(games, self.today, first_hour, assumptions)


def _history(hours: QuerySet[TableHour]) -> History:
    """A large floor's is kept until its rows change. Summing a day again gives them new ids."""
    rows = hours.aggregate(count=Count("id"), newest=Max("id"))
    if rows["count"] <= MOST_READ_AFRESH:
        return _read(hours)
    key = str(hours.query), rows["count"], rows["newest"]
    if (history := _kept.get(key)) is None:
        history = _read(hours)
        _kept.clear()
        _kept[key] = history
    return history


def _read(hours: QuerySet[TableHour]) -> History:
    past = _past_hours(hours)
    timed: dict[tuple[str, int], tuple[int, int]] = {}
    latest_first = hours.filter(is_rated=False).order_by("-gaming_day", "-table_id", "-id")
    for game in past:
        latest = latest_first.filter(game=game).values("id")[:HOURS_FOR_PACE]
        timed |= pace_by_players(TableHour.objects.filter(id__in=latest))
    return past, timed


def _past_hours(hours: QuerySet[TableHour]) -> dict[str, list[PastHour]]:
    sums = {f"all_{name}": Sum(name) for name in (*_MEASURES, *BET_BANDS)}
    rows = hours.values_list("game", "gaming_day", "hour", "min_bet").annotate(**sums).order_by()
    past = defaultdict(list)
    for row in rows:
        past[row[0]].append(PastHour._make((*row[1 : -len(BET_BANDS)], row[-len(BET_BANDS) :])))
    return past


def _mistakes(shifts: QuerySet[ShiftSummary]) -> dict[str, float]:
    """As a share of each game's theoretical win, in the shifts that were wholly assessed."""
    assessed = shifts.filter(unassessed_hands=0).values_list("game")
    sums = assessed.annotate(
        count=Sum("hands"), cost=Sum("mistakes"), theory=Sum(F("main_theory") + F("side_theory"))
    )
    return {
        game: int(cost) / int(theory)
        for game, hands, cost, theory in sums
        if hands >= ENOUGH_HANDS and theory > 0
    }
