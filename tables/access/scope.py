"""Which tables a figure covers, and the order in which they are listed."""

import re
from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Any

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
    ended = Casino.current().day_begins(day + timedelta(days=1)) if day else None
    settings = settings_before(ended, tables).items()
    return frozenset(code for code, own in settings if own["pit"].casefold() == pit.casefold())


def settings_before(
    moment: datetime | None, tables: Collection[str] | None
) -> dict[str, dict[str, Any]]:
    """Each table's `pit`, `game` and `rule_set_id` just before then, or now."""
    rows = Table.objects.filter(within(tables, "code")).values("code", "pit", "game", "rule_set_id")
    settings = {row["code"]: dict(row) for row in rows}
    later = list(entries_of_kind(Configured, logs=settings, since=moment)) if moment else []
    for entry in reversed(later):
        settings[entry.log] |= entry.event.before
    return settings


def floor_order(table_code: str) -> str:
    """Puts T2 before T10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), table_code)
