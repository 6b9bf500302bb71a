"""Which tables a figure covers, and the order in which they are listed."""

import re
from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import Q

from tables.log.events import Configured
from tables.log.reading import entries_of_kind
from tables.models import Casino, Table


def within(tables: Collection[str] | None, column: str = "table_id") -> Q:
    """None is every table, as in `Actor.tables`."""
    return Q() if tables is None else Q(**{f"{column}__in": tables})


def pits_of(tables: Collection[str] | None) -> list[str]:
    pits = (
        Table.objects.filter(within(tables, "code")).exclude(pit="").values_list("pit", flat=True)
    )
    return sorted(set(pits), key=floor_order)


def in_pit(
    tables: frozenset[str] | None, pit: str, day: date | None = None
) -> frozenset[str] | None:
    """Those of `tables` that ended that gaming day in the pit, or are in it now. No pit is all."""
    if not pit:
        return tables
    pits = dict(Table.objects.filter(within(tables, "code")).values_list("code", "pit"))
    if day:
        ended = Casino.current().day_begins(day + timedelta(days=1))
        later = entries_of_kind(Configured, logs=tables, since=ended)
        for entry in reversed(list(later)):
            pits[entry.log] = entry.event.before.get("pit", pits[entry.log])
    return frozenset(code for code, own in pits.items() if own.casefold() == pit.casefold())


def floor_order(table_code: str) -> str:
    """Puts T2 before T10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), table_code)
