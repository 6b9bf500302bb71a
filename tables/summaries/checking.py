"""Holds the stored summaries to what they were summed from, and has wrong ones summed again."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db.models import F, JSONField
from django.db.models.functions import Greatest
from django.utils import timezone

from tables.forms.fields import today
from tables.models import SummedDay
from tables.summaries.following import every_day_of
from tables.summaries.summary import Summary, kept_when_summed
from tables.summaries.tasks import SUMMARIES


def mend_summaries(table: str) -> list[date]:
    """The days that were wrong, oldest first. Whoever reads them next sums them again."""
    return sorted({day for summary in SUMMARIES for day in _mend(summary, table)})


def _mend(summary: Summary, table: str) -> list[date]:
    """Today moves with the clock and cannot be compared, so it is summed again in any case."""
    marks, this_day = SummedDay.objects.filter(summary=summary.name, table=table), today()
    summary.follow([table])
    # A mark that is ahead of its changes would hide the next ones.
    marks.update(changes=Greatest(F("changes"), F("changes_summed")))
    before = dict(marks.values_list("gaming_day", "changes"))
    days = every_day_of(table, this_day)
    for model in summary.models:
        rows = model._default_manager.filter(table=table)
        days.update(rows.values_list("gaming_day", flat=True).distinct())
    days -= {*summary.stale(date.min, date.max, [table]).values_list("gaming_day", flat=True)}
    differing = [day for day in days - {this_day} if _differs(summary, table, day)]
    # A day that was corrected meanwhile differs for a good reason.
    summary.follow([table])
    after = dict(marks.values_list("gaming_day", "changes"))
    summary.mark_stale((table, day) for day in (*differing, *days & {this_day}))
    return [day for day in differing if before.get(day) == after.get(day)]


def _differs(summary: Summary, table: str, day: date) -> bool:
    stored = (
        row
        for model in summary.models
        for row in model._default_manager.filter(table=table, gaming_day=day).exclude(
            kept_when_summed()
        )
    )
    return _tally(stored) != _tally(summary.rows_of(day, [table], timezone.now()))


def _tally(rows: Iterable[Any]) -> Counter[tuple[Any, ...]]:
    return Counter(
        (type(row), *(_value(row, field) for field in row._meta.fields if not field.primary_key))
        for row in rows
    )


def _value(row: Any, field: Any) -> Any:
    """PostgreSQL gives JSON back with its keys in its own order, and numbers in its own form."""
    value = getattr(row, field.attname)
    if not isinstance(field, JSONField):
        return field.to_python(value)
    plain = json.loads(json.dumps(value), parse_int=_rounded, parse_float=_rounded)
    return json.dumps(plain, sort_keys=True)


def _rounded(number: str) -> str:
    return f"{float(number) or 0:.9g}"
