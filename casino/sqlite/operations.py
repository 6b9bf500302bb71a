"""Reads a date or a time only as Django writes it.

SQLite stores any text in any column, and compares it as text. Django would read `2027-1-1` as a day
that no query finds, and `x` as no day at all, so `verify` would miss both changes.
"""

from datetime import date, datetime
from typing import Any

from django.db.backends.sqlite3 import operations
from django.db.models.expressions import Col


class DatabaseOperations(operations.DatabaseOperations):
    """A column's value in any other form is handed on in quotes, and so equals no date."""

    def get_db_converters(self, expression: Any) -> list[Any]:
        strict = isinstance(expression, Col) and _STRICT.get(expression.field.get_internal_type())
        return [strict] if strict else super().get_db_converters(expression)


def _date(value: Any, *_context: Any) -> date | str | None:
    try:
        day = None if value is None else date.fromisoformat(value)
    except (TypeError, ValueError):
        return repr(value)
    return day if day is None or str(day) == value else repr(value)


def _datetime(value: Any, *_context: Any) -> datetime | str | None:
    try:
        at = None if value is None else datetime.fromisoformat(value + "+00:00")
    except (TypeError, ValueError):
        return repr(value)
    return at if at is None or str(at)[:-6] == value else repr(value)


_STRICT = {"DateField": _date, "DateTimeField": _datetime}
