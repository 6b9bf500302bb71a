"""Win and hold, beside the dealt win."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.rated_hours import RATED_HOURS
from tables.audit.reports.report import Layout, Period, Report, has_rated_tables, row_of, to_rounds
from tables.audit.sheets.sheet import DAY, SHIFT, TABLE, Column, Row, id_column
from tables.cage.goodwill import has_paid_goodwill
from tables.cage.win import Takings, grouped, takings_between, to_date, total_of
from tables.forms.fields import today
from tables.pit.chart import BarChart, bar_chart

_MOVED = (
    Column("fills", _("Fills"), "money"),
    Column("credits", _("Credits"), "money"),
    Column("drop", _("Drop"), "money"),
)
_WON = (
    Column("win", _("Win"), "money"),
    Column("hold", _("Hold"), "percent"),
    Column("dealt_win", _("Dealt win"), "money"),
    Column("variance", _("Variance"), "money"),
)
_PAPER = Column("paper", _("Paper in the drop"), "money")
_RATED = Column("rated_win", _("Win at rated tables"), "money", is_shown=has_rated_tables)
_GOODWILL = Column(
    "goodwill", _("Goodwill"), "money", shown_after="credits", is_in_use=has_paid_goodwill
)
_BOOKS = (
    Column("rounds", _("Rounds"), "count", to_rounds),
    Column("opener", _("Opener"), "money"),
    *_MOVED,
    Column("closer", _("Closer"), "money"),
    Column("adjustments", _("Adjustments"), "money"),
    *_WON,
    _PAPER,
    _RATED,
)
_TOTALS = (
    Column("rounds", _("Rounds"), "count"),
    *_MOVED,
    *_WON,
    Column("uncounted_dealt_win", _("Dealt, not yet counted"), "money"),
    _PAPER,
    _RATED,
    _GOODWILL,
)
_AS_LOCKED = (
    id_column("locked_drop", _("Drop as locked"), "money"),
    id_column("locked_win", _("Win as locked"), "money"),
    id_column("locked_dealt_win", _("Dealt win as locked"), "money"),
    id_column("locked_variance", _("Variance as locked"), "money"),
)
_SPANS = {"day": _("Day"), "month": _("Month to date"), "year": _("Year to date")}


def _books(period: Period, *, by_shift: bool = False) -> list[Row]:
    return [
        row_of(each, (TABLE, DAY, SHIFT, *_BOOKS, _GOODWILL)) | {"takings": [each]}
        for each in takings_between(*period.scope, by_shift=by_shift)
    ]


_by_shift = partial(_books, by_shift=True)


def _added_up(takings: list[Takings]) -> dict[str, object]:
    total = total_of(takings)
    row = row_of(total, _TOTALS) | {"takings": takings}
    if total.is_rated:
        row |= dict.fromkeys(("dealt_win", "variance", "uncounted_dealt_win"))
    if not total.counted_rows:
        row |= dict.fromkeys(("drop", "paper", "win", "variance", "rated_win"))
    return row


def _per_table(takings: list[Takings], **columns: str) -> Iterator[Row]:
    for table, own in grouped(takings, lambda each: each.table).items():
        yield _added_up(own) | columns | {"table": table}


def _by_table(period: Period) -> Iterator[Row]:
    return _per_table(takings_between(*period.scope))


def _by_month(period: Period) -> Iterator[Row]:
    months = grouped(takings_between(*period.scope), lambda each: f"{each.day:%Y-%m}")
    for month, takings in months.items():
        yield from _per_table(takings, month=month)


def _to_date(period: Period) -> Iterator[Row]:
    for span, takings in to_date(min(period.last, today()), period.tables).items():
        yield from _per_table(takings, span=str(_SPANS[span]))
        if takings:
            yield _added_up(takings) | {"span": str(_SPANS[span]), "table": gettext("All")}


def _year_to_date(period: Period) -> Period:
    last = min(period.last, today())
    return replace(period, first=last.replace(month=1, day=1), last=last)


def _takings_in(rows: list[Row]) -> list[Takings]:
    return [each for row in rows for each in row["takings"]]


def _total(rows: list[Row]) -> Row:
    return _added_up(_takings_in(rows))


def _chart(rows: list[Row]) -> tuple[str, BarChart]:
    takings = _takings_in(rows)
    days = grouped(takings, lambda each: str(each.day))
    if len(days) == 1 or "day" not in rows[0]:
        title, groups = gettext("By table"), grouped(takings, lambda each: each.table)
    elif len(days) <= 62:
        title, groups = gettext("By gaming day"), days
    else:
        title, groups = gettext("By month"), grouped(takings, lambda each: f"{each.day:%Y-%m}")
    totals = [total_of(group) for group in groups.values()]
    series = {
        gettext("Win"): [total.win for total in totals],
        gettext("Dealt win"): [total.dealt_win for total in totals],
    }
    return "charts/bars.html", bar_chart(title, list(groups), series)


WIN = Report(
    _("Win and hold"),
    _("What each table won by its counts, beside what its rounds say that it won."),
    _(
        "Win = closer + credits and goodwill + drop − opener − fills + adjustments. "
        "Hold = win ÷ drop. "
        "Variance = win − dealt win. A dash is not yet counted, and is left out of the totals "
        "of drop, win, hold and variance."
    ),
    {
        "day": Layout(
            _("By day"), (TABLE, DAY, *_BOOKS, *_AS_LOCKED, _GOODWILL), _books, _total, _chart
        ),
        "shift": Layout(
            _("By shift"), (TABLE, DAY, SHIFT, *_BOOKS, _GOODWILL), _by_shift, _total, _chart
        ),
        "table": Layout(_("By table"), (TABLE, *_TOTALS), _by_table, _total, _chart),
        "month": Layout(
            _("By month"), (Column("month", _("Month")), TABLE, *_TOTALS), _by_month, _total
        ),
        "to-date": Layout(
            _("Month and year to date"),
            (Column("span", _("Span")), TABLE, *_TOTALS),
            _to_date,
            reads=_year_to_date,
        ),
        "stretch": RATED_HOURS,
    },
)
