"""Which tables to open next week, and the forecast behind that."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.plan_words import cautions, cost_text, pace_source, spread_parts
from tables.audit.reports.report import Layout, Period, Report, sums_of
from tables.audit.sheets.sheet import DAY, Column, Row, id_column
from tables.forms.fields import today
from tables.summaries.next_week import NextWeek, first_day_read, saved_assumptions
from tables.summaries.planning.suggestions import GamePlan, Suggestion

_GAME = Column("game", _("Game"))
_MINIMUM = Column("minimum", _("Minimum"), "money")
_PLAYERS = Column("players", _("Players expected"), "number")
_TABLES = Column("tables", _("Tables"), "count")
_WEEKS = Column("weeks", _("Weeks of history"), "count")
_PAST = id_column("past", _("Past"), "text")
_BLOCK = (DAY, Column("hour", _("From hour"), "id"), Column("hours", _("Hours"), "count"), _GAME)


def _advice(period: Period) -> Iterator[tuple[GamePlan, Suggestion, dict[str, object]]]:
    """Each suggestion, day by day, with the start of its row."""
    week = NextWeek(period.tables)
    plans = week.plans(week.games(), period.assumptions.over(saved_assumptions()))
    past = "made up" if week.is_made_up() else "recorded"
    advice = [(plan, each) for plan in plans for each in plan.suggestions]
    for plan, each in sorted(advice, key=lambda pair: pair[1].day):
        when = {"day": each.day, "hour": each.hours[0].hour, "hours": len(each.hours)}
        yield plan, each, when | {"game": plan.game.name, "past": past}


def _blocks(period: Period) -> Iterator[Row]:
    for plan, each, block in _advice(period):
        yield block | {
            "players": each.players,
            "tables": sum(each.tables),
            "open": "; ".join(spread_parts(each.tables, plan.minimums)),
            "before": "; ".join(spread_parts(each.tables_before, plan.minimums)),
            "turned_away": each.turned_away,
            "turned_away_before": each.turned_away_before,
            "expected_gain": each.gain,
            "cautions": ". ".join(cautions(each)),
            "weeks": each.weeks,
            "table_hour_cost": plan.cost,
            "pace": pace_source(plan),
        }


def _minimums(period: Period) -> Iterator[Row]:
    for plan, each, block in _advice(period):
        for rung, minimum in enumerate(plan.minimums):
            yield block | {
                "minimum": minimum,
                "tables": each.tables[rung],
                "tables_before": each.tables_before[rung],
                "occupancy_wanted": plan.percent_wanted[rung] / 100,
            }


def _forecast(period: Period) -> Iterator[Row]:
    for plan, each, block in _advice(period):
        for hour in each.hours:
            for rung, minimum in enumerate(plan.minimums):
                yield block | {
                    "hour": hour.hour,
                    "minimum": minimum,
                    "players": hour.players[rung],
                    "hidden": hour.hidden[rung],
                    "weeks": hour.weeks,
                }


def _notes(period: Period) -> list[str]:
    notes = [cost_text(period.assumptions.over(saved_assumptions()).cost)]
    if NextWeek(period.tables).is_made_up():
        notes.append(gettext("This plan rests on the demo's made-up past."))
    return notes


def _past_weeks(period: Period) -> Period:
    return replace(period, first=first_day_read(today()), last=today())


_BLOCK_COLUMNS = (
    *_BLOCK,
    _PLAYERS,
    _TABLES,
    Column("open", _("Open")),
    Column("before", _("Before")),
    Column("turned_away", _("Turned away"), "number"),
    Column("turned_away_before", _("Turned away before"), "number"),
    Column("expected_gain", _("Expected gain"), "money"),
    Column("cautions", _("Cautions")),
    id_column("weeks", _WEEKS.title, "count"),
    id_column("table_hour_cost", _("Cost of a table-hour"), "money"),
    id_column("pace", _("Pace"), "text"),
    _PAST,
)
_MINIMUM_COLUMNS = (
    *_BLOCK,
    _MINIMUM,
    _TABLES,
    Column("tables_before", _("Before"), "number"),
    Column("occupancy_wanted", _("Occupancy wanted"), "percent"),
    _PAST,
)
_FORECAST_COLUMNS = (
    DAY,
    Column("hour", _("Hour"), "id"),
    _GAME,
    _MINIMUM._replace(title=_("Highest minimum accepted")),
    _PLAYERS,
    Column("hidden", _("Of those, hidden by full tables"), "number"),
    _WEEKS,
    _PAST,
)

PLAN = Report(
    _("Plan"),
    _("Which tables to open in the seven days from tomorrow."),
    _(
        "Expected gain = theoretical win + players' mistakes (where play is assessed) − the "
        "tables' cost, against the tables opened on the latest such weekday. The forecast "
        "averages the last six weeks, and the later ones count for more."
    ),
    {
        name: Layout(title, columns, rows, total, reads=_past_weeks, notes=_notes)
        for name, title, columns, rows, total in (
            ("block", _("Suggestions"), _BLOCK_COLUMNS, _blocks, sums_of("expected_gain")),
            ("minimum", _("By minimum"), _MINIMUM_COLUMNS, _minimums, None),
            ("forecast", _("Forecast"), _FORECAST_COLUMNS, _forecast, None),
        )
    },
    is_a_plan=True,
)
