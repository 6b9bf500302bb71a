"""The buy-ins that a dealer and a supervisor can still reverse."""

from django.db.models import Max, QuerySet
from django.utils import timezone

from tables.models import Casino, Count, LedgerEntry
from tables.models.ledger import standing_buy_ins


def reversible_buy_ins(table_code: str) -> QuerySet[LedgerEntry]:
    """Newest first. A count, or the day's end, has put earlier ones in figures that were signed."""
    counts = Count.objects.filter(table=table_code)
    return LedgerEntry.objects.filter(
        standing_buy_ins(),
        table=table_code,
        sitting__ended_at=None,
        gaming_day=Casino.current().gaming_day(timezone.now()),
        event_number__gt=counts.aggregate(last=Max("event_number", default=0))["last"],
    ).order_by("-event_number")
