"""Which tables a figure covers, and the order in which they are listed."""

import re
from collections.abc import Collection

from django.db.models import Q

from tables.models import Table


def within(tables: Collection[str] | None, column: str = "table_id") -> Q:
    """None is every table, as in `Actor.tables`."""
    return Q() if tables is None else Q(**{f"{column}__in": tables})


def pits_of(tables: Collection[str] | None) -> list[str]:
    pits = (
        Table.objects.filter(within(tables, "code")).exclude(pit="").values_list("pit", flat=True)
    )
    return sorted(set(pits), key=floor_order)


def in_pit(tables: frozenset[str] | None, pit: str) -> frozenset[str] | None:
    """Those of `tables` that are in that pit now. With no pit, all of them."""
    if not pit:
        return tables
    pits = Table.objects.filter(within(tables, "code")).values_list("code", "pit")
    return frozenset(code for code, own in pits if own.casefold() == pit.casefold())


def floor_order(table_code: str) -> str:
    """Puts T2 before T10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), table_code)
