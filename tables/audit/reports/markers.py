"""Every Free Bet marker accounted for."""

from collections import Counter

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.audit.reports.report import Layout, Period, Report, row_of, sums_of, to_rounds
from tables.audit.sheets.sheet import DAY, TABLE, Column, Row
from tables.pit.chart import BarChart, bar_chart
from tables.pit.markers import markers_between

_FIGURES = (
    Column("issued", _("Placed"), "count", lambda row: to_rounds(row, markers=1)),
    Column("for_splits", _("For splits"), "count"),
    Column("for_doubles", _("For doubles"), "count"),
    Column("won", _("Won"), "count"),
    Column("not_won", _("Lost or pushed"), "count"),
    Column("voided", _("Voided"), "count"),
    Column("on_felt", _("On the felt"), "count"),
    Column("worth", _("Worth"), "money"),
    Column("cost", _("Paid"), "money"),
)
_COLUMNS = (TABLE, DAY, *_FIGURES)


def _rows(period: Period) -> list[Row]:
    return [row_of(account, _COLUMNS) for account in markers_between(*period.scope)]


def _chart(rows: list[Row]) -> tuple[str, BarChart]:
    is_one_day = rows[0]["day"] == rows[-1]["day"]
    worth, paid = Counter[str](), Counter[str]()
    for row in rows:
        label = str(row["table" if is_one_day else "day"])
        worth[label] += row["worth"]
        paid[label] += row["cost"]
    title = gettext("By table") if is_one_day else gettext("By gaming day")
    series = {gettext("Worth"): list(worth.values()), gettext("Paid"): list(paid.values())}
    return "charts/bars.html", bar_chart(title, list(worth), series)


MARKERS = Report(
    _("Free Bet markers"),
    _("How many markers were placed, what became of them, and what they cost."),
    _(
        "Placed = for splits + for doubles = won + lost or pushed + voided + on the felt. "
        "A marker is worth the bet beside it. It is paid that much if its hand wins, and otherwise "
        "nothing."
    ),
    {
        "day": Layout(
            _("By day"), _COLUMNS, _rows, sums_of(*(each.key for each in _FIGURES)), _chart
        )
    },
)
