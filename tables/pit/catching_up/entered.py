"""What has been entered from a table's paper forms."""

from typing import Any

from django.db.models import Max

from tables.models import LedgerEntry, RatingCard, Sitting, Slip, Table
from tables.models.ledger import standing_buy_ins
from tables.pit.players.stays import stays_of

MOST_LISTED = 40


def last_entered(table: Table) -> list[int | None]:
    """It changes whenever a line is entered."""
    return [rows.aggregate(last=Max("event_number"))["last"] for rows in _rows(table)]


def lately_entered(table: Table) -> dict[str, Any]:
    cards, entries, slips = (rows.order_by("-event_number") for rows in _rows(table))
    rated = list(cards.values_list("sitting", flat=True)[:MOST_LISTED])
    sittings = Sitting.objects.filter(id__in=rated).select_related("player__merged_into")
    buy_ins = entries.filter(standing_buy_ins()).select_related("sitting__player__merged_into")
    return {
        "stays": stays_of(sittings.order_by("-id")),
        "buy_ins": buy_ins[:MOST_LISTED],
        "slips": slips.select_related("void")[:MOST_LISTED],
    }


def _rows(table: Table) -> list[Any]:
    return [
        RatingCard.objects.filter(table=table, happened_at__isnull=False),
        *(it.objects.filter(table=table, counted_in__isnull=False) for it in (LedgerEntry, Slip)),
    ]
