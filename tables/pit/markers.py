"""Free Bet markers accounted for: issued = won + not won + voided + on the felt."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from tables.access.scope import floor_order, within
from tables.models import FreeBetMarker, Round


class MarkerAccount(NamedTuple):
    table: str
    day: date
    issued: int
    for_splits: int
    for_doubles: int
    on_felt: int
    won: int
    voided: int
    #: What all the markers stood for, and what the winning ones were paid.
    worth: int
    cost: int

    @property
    def not_won(self) -> int:
        """Collected after a loss or a push."""
        return self.issued - self.won - self.voided - self.on_felt


def markers_between(
    first: date, last: date, tables: Collection[str] | None = None
) -> list[MarkerAccount]:
    markers = FreeBetMarker.objects.filter(
        within(tables, "hand__round__table_id"), hand__round__gaming_day__range=(first, last)
    )
    has_won = Q(is_collected=True, paid__gt=0)
    rows = markers.values_list("hand__round__table_id", "hand__round__gaming_day").annotate(
        issued=Count("*"),
        for_splits=Count("id", filter=Q(reason=FreeBetMarker.Reason.SPLIT)),
        for_doubles=Count("id", filter=Q(reason=FreeBetMarker.Reason.DOUBLE)),
        on_felt=Count("id", filter=Q(is_collected=False)),
        won=Count("id", filter=has_won),
        voided=Count("id", filter=Q(hand__round__status=Round.Status.VOID)),
        all_worth=Sum("worth"),
        cost=Sum("paid", filter=has_won, default=0),
    )
    accounts = (MarkerAccount(*row) for row in rows)
    return sorted(accounts, key=lambda account: (account.day, floor_order(account.table)))
