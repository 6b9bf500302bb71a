"""Which tables a figure covers, and the order in which they are listed."""

import re
from collections.abc import Collection

from django.db.models import Q


def within(tables: Collection[str] | None, column: str = "table_id") -> Q:
    """None is every table, as in `Actor.tables`."""
    return Q() if tables is None else Q(**{f"{column}__in": tables})


def floor_order(table_code: str) -> str:
    """Puts T2 before T10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), table_code)
