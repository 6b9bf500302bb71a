"""The one way to read the hourly summaries."""

from collections.abc import Collection
from datetime import date

from django.db.models import QuerySet

from tables.access.scope import within
from tables.models import Casino, TableHour
from tables.summaries.hours.summing import HOURS


def hours_between(
    first: date, last: date, tables: Collection[str] | None = None
) -> QuerySet[TableHour]:
    """The rows of those gaming days, a demo's made-up ones too. Add them up in the database."""
    HOURS.bring_up_to_date(first, last, tables)
    hours = TableHour.objects.filter(within(tables), gaming_day__range=(first, last))
    if not Casino.current().is_demo:
        return hours.filter(is_made_up=False)
    # A demo's tables stay open while it is stopped. Made-up hours stand in for those empty ones.
    made_up = TableHour.objects.filter(is_made_up=True, gaming_day__range=(first, last))
    return hours.exclude(is_made_up=False, rounds=0, gaming_day__in=made_up.values("gaming_day"))
