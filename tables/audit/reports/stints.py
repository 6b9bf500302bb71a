"""Each dealer's time at each table, and how long they had then been without a break."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tables.access.former_names import StaffNames
from tables.access.scope import within
from tables.audit.reports.report import Layout, Period, sums_of
from tables.audit.sheets.sheet import DEALER_ID, TABLE, Column, Row
from tables.models import Stint
from tables.models.clock import trusted_now

_COLUMNS = (
    Column("dealer", _("Dealer")),
    TABLE,
    Column("on_since", _("On since"), "time"),
    Column("began_at", _("Came"), "time"),
    Column("ended_at", _("Left"), "time"),
    Column("minutes", _("Minutes at the table"), "number"),
    Column("minutes_since_break", _("Minutes since a break"), "number"),
    DEALER_ID,
)


def _rows(period: Period) -> Iterator[Row]:
    """A stint belongs to the day on which it ends, so that a past day's rows never change."""
    (since, until), names = period.span, StaffNames()
    in_period = Q(ended_at__gte=since, ended_at__lt=until)
    if since <= trusted_now() < until:
        in_period |= Q(ended_at=None)
    stints = Stint.objects.filter(within(period.tables), in_period)
    for stint in stints.order_by("began_at", "id").iterator():
        yield {
            "dealer": names.at(stint.dealer_id, stint.began_at),
            "table": stint.table_id,
            "on_since": stint.on_since,
            "began_at": stint.began_at,
            "ended_at": stint.ended_at,
            "minutes": _minutes(stint.began_at, stint.ended_at),
            "minutes_since_break": _minutes(stint.on_since, stint.ended_at),
            "dealer_id": stint.dealer_id,
        }


def _minutes(start: datetime, end: datetime | None) -> float | None:
    return max(0, (end - start).total_seconds() / 60) if end else None


TIME_ON = Layout(_("Time on"), _COLUMNS, _rows, sums_of("minutes"))
