"""The estimated win, as the dashboard's headline adds it up."""

from collections.abc import Iterator

from django.db.models import Sum
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.access.scope import floor_order
from tables.audit.reports.report import Layout, Period, Report, sums_of
from tables.audit.sheets.sheet import DAY, TABLE, Column, Row
from tables.cage.estimating.days import RatedDay, rated_days
from tables.cage.periods import dropped
from tables.models import Round

_FIGURES = (
    Column("buy_ins", _("Drop, by buy-ins"), "money"),
    Column("dealt_win", _("Dealt win"), "money"),
    Column("estimated_rated_win", _("Estimated at rated tables"), "money"),
    Column("estimated_win", _("Estimated win"), "money"),
)
_COLUMNS = (
    TABLE,
    DAY,
    *_FIGURES,
    Column("basis", _("Basis")),
    Column("tray_seen_at", _("Tray last seen"), "time"),
)


def _rows(period: Period) -> Iterator[Row]:
    dealt, bought = (
        {
            (day, code): int(amount)
            for day, code, amount in rows.filter(period.covers())
            .values_list("gaming_day", "table_id")
            .annotate(Sum(column))
        }
        for rows, column in ((Round.objects.all(), "house_win"), (dropped(), "amount"))
    )
    rated = rated_days(*period.scope)
    for key in sorted({*dealt, *bought, *rated}, key=lambda key: (key[0], floor_order(key[1]))):
        estimate = rated.get(key)
        yield {
            "day": key[0],
            "table": key[1],
            "buy_ins": bought.get(key, 0),
            "dealt_win": dealt.get(key, None if estimate else 0),
            "estimated_rated_win": estimate and estimate.win,
            "estimated_win": dealt.get(key, 0) + (estimate.win if estimate else 0),
            "basis": _basis(estimate),
            "tray_seen_at": estimate and estimate.seen_at,
        }


def _basis(estimate: RatedDay | None) -> str:
    if estimate is None:
        return gettext("Rounds")
    if estimate.running is None:
        return gettext("Counts")
    if not estimate.seen_at:
        return gettext("No look yet")
    is_overtaken = estimate.running.has_slip_since
    return gettext("Look, before a fill or credit") if is_overtaken else gettext("Look")


TONIGHT = Report(
    _("Estimated win"),
    _("What each table has won so far, without waiting for its count."),
    _(
        "Estimated win = dealt win + the estimate at rated tables. That is the tray as last seen "
        "+ buy-ins, credits and goodwill − opener − fills, moved by those rated out since. "
        "As much of a later fill as would overfill the tray counts as lost."
    ),
    {"day": Layout(_("By day"), _COLUMNS, _rows, sums_of(*(each.key for each in _FIGURES)))},
)
