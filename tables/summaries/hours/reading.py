"""The one way to read the hourly summaries."""

from collections.abc import Collection
from datetime import date

from django.db.models import QuerySet

from tables.access.scope import within
from tables.models import TableHour
from tables.summaries.hours.summing import HOURS


def hours_between(
    first: date, last: date, tables: Collection[str] | None = None
) -> QuerySet[TableHour]:
    """The rows of those gaming days, made-up ones too. Add them up in the database."""
    HOURS.bring_up_to_date(first, last, tables)
    return TableHour.objects.filter(within(tables), gaming_day__range=(first, last))
