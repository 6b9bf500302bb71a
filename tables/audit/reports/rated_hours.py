"""Lists the hours that have no dealt win, and makes other reports say which they are."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report, row_of, sums_of
from tables.audit.sheets.sheet import DAY, SHIFT, TABLE, Column, Row
from tables.cage.rated_hours import stretches_between
from tables.cage.stretch_ratings import comparisons_between

_COLUMNS = (
    TABLE,
    DAY,
    SHIFT,
    Column("began_at", _("From"), "time"),
    Column("ended_at", _("To"), "time"),
    Column("rated_win", _("Rated win"), "money"),
    Column("unexplained", _("Unexplained by ratings"), "money"),
    Column("reason", _("Reason")),
)


def _rows(period: Period) -> Iterator[Row]:
    comparisons = comparisons_between(*period.scope)
    for it in stretches_between(*period.scope):
        row = dict.fromkeys(each.key for each in _COLUMNS) | row_of(it.booked, _COLUMNS)
        where = {"table": it.table_id, "day": it.gaming_day, "shift": it.began_with.shift}
        comparison = comparisons.get(it.booked.id) if it.booked else None
        yield row | row_of(it, _COLUMNS) | row_of(comparison, _COLUMNS) | where


RATED_HOURS = Layout(
    _("Hours with no dealt win"), _COLUMNS, _rows, sums_of("rated_win", "unexplained")
)


def noting_stretches(report: Report) -> Report:
    layouts = {by: it if it is RATED_HOURS else _noting(it) for by, it in report.layouts.items()}
    return report._replace(layouts=layouts)


def _noting(layout: Layout) -> Layout:
    def notes(period: Period) -> list[str]:
        return [*layout.notes(period), *map(str, stretches_between(*layout.reads(period).scope))]

    return layout._replace(notes=notes)
