"""How long each dealer has been on. It follows the person, until they have had a break."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Min, Q, QuerySet

from tables.access.scope import within
from tables.models import Casino, Stint
from tables.models.clock import trusted_now


def change_dealer(table_code: str, dealer_id: int | None) -> None:
    """It writes only this table's rows, so two tables that swap dealers cannot deadlock."""
    now = trusted_now()
    stints_now([table_code]).update(ended_at=now)
    if dealer_id is None:
        return
    rested_since = now - timedelta(minutes=Casino.current().dealer_break_minutes)
    unbroken = Stint.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=rested_since), dealer=dealer_id
    )
    on_since = min(unbroken.aggregate(first=Min("on_since"))["first"] or now, now)
    Stint.objects.create(table_id=table_code, dealer_id=dealer_id, began_at=now, on_since=on_since)


def stints_now(tables: Collection[str] | None = None) -> QuerySet[Stint]:
    return Stint.objects.filter(within(tables), ended_at=None)


def overdue_stints(tables: Collection[str] | None = None) -> QuerySet[Stint]:
    """There are none until the casino has chosen how long a dealer may be on."""
    if minutes := Casino.current().dealer_break_after_minutes:
        return stints_now(tables).filter(on_since__lte=trusted_now() - timedelta(minutes=minutes))
    return Stint.objects.none()
