"""The pit's estimate of the rated shifts that await a count, and so are in no summary's win."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from tables.cage.estimating.days import rated_days
from tables.cage.estimating.remembered import estimates_on
from tables.forms.fields import today
from tables.manager.results.span import Span
from tables.models import RatedStretch, ShiftSummary, Table


def awaited_rated_win(span: Span, shifts: list[ShiftSummary]) -> int:
    """A table's estimate is of its whole day, so the day's counted shifts come off it."""
    stretches = RatedStretch.objects.filter(gaming_day__range=(span.first, span.last))
    undealt = set(stretches.values_list("gaming_day", "table"))
    uncounted = [
        (it.gaming_day, it.table_id)
        for it in shifts
        if not it.is_counted and (it.is_rated or (it.gaming_day, it.table_id) in undealt)
    ]
    waiting: defaultdict[date, set[str]] = defaultdict(set)
    for day, table in (*uncounted, *_running(span.days)):
        waiting[day].add(table)
    days = (rated_days(day, day, tables) for day, tables in waiting.items())
    estimated = sum(each.win for by_table in days for each in by_table.values())
    return estimated - sum(
        row.rated_win for row in shifts if row.table_id in waiting.get(row.gaming_day, ())
    )


def _running(days: list[date]) -> Iterator[tuple[date, str]]:
    """The days of the rated play that is going on. Later ones may have no summary."""
    running = Table.objects.filter(Table.RATED_NOW, is_open=True).values_list("code")
    for table, estimate in estimates_on(today(), [code for (code,) in running]).items():
        if period := estimate.running:
            yield from ((day, table) for day in days if day >= period.gaming_day)
