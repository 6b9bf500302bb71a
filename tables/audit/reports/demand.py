"""How many tables were open, how full they were, and what was bet against the minimum."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from django.utils.dates import WEEKDAYS
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.made_up import MADE_UP, made_up_if
from tables.audit.reports.report import Layout, Period, Report, has_rated_tables, row_of, sums_of
from tables.audit.sheets.sheet import DAY, Column, Row, id_column
from tables.models import TableHour
from tables.summaries.hours.clock import hours_in_order
from tables.summaries.hours.demand import (
    HOUR,
    demand_by,
    demand_by_week_hour,
    pace_by_players,
    seconds_passed,
)
from tables.summaries.hours.reading import hours_between

_HOUR = Column("hour", _("Hour"), "id")
_GAME = Column("game", _("Game"))
FIGURES = (
    Column("table_hours", _("Table-hours"), "hours"),
    Column("rounds", _("Rounds"), "count"),
    Column("boxes", _("Boxes played"), "count"),
    Column("rated_rounds", _("Rated rounds"), "count", is_shown=has_rated_tables),
    Column("occupancy", _("Occupancy"), "percent"),
    Column("time_full", _("Time full"), "percent"),
    Column("players_a_table", _("Players a table"), "number"),
    Column("average_bet", _("Average bet"), "money"),
    Column("bet_in_minimums", _("In minimums"), "number"),
    Column("share_at_minimum", _("Bets at the minimum"), "percent"),
    id_column("staked", _("Staked"), "money"),
    id_column("theoretical_win", _("Theoretical win"), "money"),
    id_column("bets", _("Bets"), "count"),
    id_column("bets_at_minimum", _("At the minimum"), "count"),
    id_column("bets_to_double", _("Up to twice the minimum"), "count"),
    id_column("bets_to_fivefold", _("Up to five times the minimum"), "count"),
    id_column("bets_higher", _("Over five times the minimum"), "count"),
)
_TOTAL = sums_of("table_hours", "rounds", "boxes", "rated_rounds")


def _by_hour(period: Period) -> Iterator[Row]:
    def place(key: tuple[date, int]) -> tuple[date, int]:
        return key[0], hours_in_order(key[0]).index(key[1])

    demands = demand_by(hours_between(*period.scope), "gaming_day", "hour")
    for day, hour in sorted(demands, key=place):
        yield {"day": day, "hour": hour} | row_of(demands[day, hour], FIGURES)


def _by_weekday(period: Period) -> Iterator[Row]:
    hours = hours_between(*period.scope)
    passed, in_order = seconds_passed(hours, period.last), hours_in_order(period.last)
    for game in hours.order_by("game").values_list("game", flat=True).distinct():
        week = demand_by_week_hour(hours.filter(game=game))
        for weekday, hour in sorted(week, key=lambda it: (it[0], in_order.index(it[1]))):
            demand, seconds = week[weekday, hour], passed[weekday, hour]
            yield row_of(demand, FIGURES) | {
                "game": game,
                "weekday": str(WEEKDAYS[weekday]),
                "hour": hour,
                "tables_open": demand.open_seconds / seconds if seconds else None,
            }


def _by_minimum(period: Period) -> Iterator[Row]:
    demands = demand_by(hours_between(*period.scope), "game", "min_bet")
    for (game, minimum), demand in demands.items():
        yield {"game": game, "minimum": minimum} | row_of(demand, FIGURES)


def _by_players(period: Period) -> Iterator[Row]:
    for (game, players), (rounds, seconds) in pace_by_players(hours_between(*period.scope)).items():
        yield {
            "game": game,
            "players": players,
            "rounds": rounds,
            "dealing_hours": seconds / HOUR,
            "rounds_an_hour": rounds * HOUR / seconds if seconds else None,
        }


def _layout(
    title: str | Promise,
    columns: Sequence[Column],
    rows: Callable[[Period], Iterator[Row]],
    total: Callable[[list[Row]], Row],
) -> Layout:
    """It marks the rows that draw on a demo's made-up days."""

    def marked(period: Period) -> Iterator[Row]:
        days = _made_up_days(period)
        for row in rows(period):
            yield {**row, **made_up_if(row["day"] in days if "day" in row else bool(days))}

    def notes(period: Period) -> list[str]:
        return [gettext("Some of these figures are made up.")] if _made_up_days(period) else []

    return Layout(title, (*columns, MADE_UP), marked, total, notes=notes)


def _made_up_days(period: Period) -> set[date]:
    hours = TableHour.objects.filter(period.covers(), is_made_up=True)
    return set(hours.values_list("gaming_day", flat=True).distinct())


DEMAND = Report(
    _("Demand"),
    _("How many tables were open, how full they were, and what was bet against the minimum."),
    _(
        "Occupancy = boxes played ÷ boxes open, over time. A bet behind is a bet, but takes no "
        "box. Void rounds count only as time. Pace includes shuffles, and leaves out waits of "
        "over two minutes. A rated table's rounds and bets are estimated from its ratings."
    ),
    {
        "hour": _layout(_("By day and hour"), (DAY, _HOUR, *FIGURES), _by_hour, _TOTAL),
        "weekday": _layout(
            _("By weekday and hour"),
            (
                _GAME,
                Column("weekday", _("Weekday")),
                _HOUR,
                Column("tables_open", _("Tables open"), "number"),
                *FIGURES,
            ),
            _by_weekday,
            _TOTAL,
        ),
        "minimum": _layout(
            _("By game and minimum"),
            (_GAME, Column("minimum", _("Minimum"), "money"), *FIGURES),
            _by_minimum,
            _TOTAL,
        ),
        "pace": _layout(
            _("Pace"),
            (
                _GAME,
                Column("players", _("Players"), "count"),
                Column("rounds", _("Rounds"), "count"),
                Column("dealing_hours", _("Hours dealing"), "hours"),
                Column("rounds_an_hour", _("Rounds an hour"), "number"),
            ),
            _by_players,
            sums_of("rounds", "dealing_hours"),
        ),
    },
)
