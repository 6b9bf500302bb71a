"""Keeps a kind of summary current. A table's day is summed again whenever it may have changed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, Model, OuterRef, QuerySet
from django.utils import timezone

from tables.access.scope import within
from tables.jobs.giving_way import NO_REST, Rest, then_giving_way
from tables.models import Round, SummaryBookmark, SummedDay
from tables.models.summary import STALE
from tables.summaries.following import changes_since_bookmarks

#: Few enough that writing them keeps no table waiting.
_MARKS_AT_ONCE = 500
#: A page sums this many days, and leaves the rest to the background if they hold more rounds.
_DAYS_FOR_A_PAGE, MOST_ROUNDS_FOR_A_PAGE = 2, 20_000


class StillSumming(Exception):
    """Too much history waits to be summed, as after an upgrade."""

    def __init__(self, days: int) -> None:
        self.days = days


class _Reader(NamedTuple):
    followed: set[str]
    can_wait: bool


_reader: ContextVar[_Reader | None] = ContextVar("reader", default=None)


@contextmanager
def following_once(*, can_wait: bool = True) -> Iterator[None]:
    """For a page that reads several times, so that rounds dealt meanwhile are not summed too.

    One that cannot wait must catch `StillSumming`.
    """
    token = _reader.set(_Reader(set(), can_wait))
    try:
        yield
    finally:
        _reader.reset(token)


@dataclass(frozen=True)
class Summary:
    #: It is stored, in up to 12 letters.
    name: str
    #: Each has a `table`, a `gaming_day` and `is_made_up`.
    models: Sequence[type[Model]]
    #: Gives the unsaved rows of a gaming day at some tables, as of a moment.
    rows_of: Callable[[date, Collection[str], datetime], Iterable[Any]]

    def bring_up_to_date(
        self, first: date, last: date, tables: Collection[str] | None = None, rest: Rest = NO_REST
    ) -> None:
        """Sums the stale days, newest first. It writes, and may wait for a rule set's odds."""
        self.follow(tables)
        stale, reader = self.stale(first, last, tables), _reader.get()
        days = list(stale.order_by("-gaming_day").values_list("gaming_day", flat=True).distinct())
        for done, day in enumerate(days):
            if done == _DAYS_FOR_A_PAGE and reader and not reader.can_wait:
                own = stale.filter(gaming_day=OuterRef("gaming_day"), table=OuterRef("table"))
                rounds = Round.objects.filter(Exists(own), gaming_day__in=days[done:])
                if rounds[MOST_ROUNDS_FOR_A_PAGE:].exists():
                    raise StillSumming(len(days) - done)
            # Another process may have summed some meanwhile.
            if marks := list(self.stale(day, day, tables).order_by("table")):
                self._sum(day, marks, rest)

    def follow(self, tables: Collection[str] | None = None) -> None:
        """Marks what has changed. Any number of processes may do so at once, or be cut short."""
        if reader := _reader.get():
            if self.name in reader.followed:
                return
            reader.followed.add(self.name)
            tables = None
        changes = list(changes_since_bookmarks(self.name, tables, timezone.now()))
        self.mark_stale((after.table_id, day) for days, after in changes for day in days)
        SummaryBookmark.objects.bulk_create(
            [after for _days, after in changes],
            update_conflicts=True,
            unique_fields=["summary", "table"],
            update_fields=["event", "round", "gaming_day"],
        )

    def stale(
        self, first: date, last: date, tables: Collection[str] | None = None
    ) -> QuerySet[SummedDay]:
        """The tables' days that wait to be summed, as of the last `follow`."""
        own = SummedDay.objects.filter(STALE, summary=self.name)
        return own.filter(within(tables), gaming_day__range=(first, last))

    def mark_stale(self, tables_and_days: Iterable[tuple[str, date]]) -> None:
        """For a change that is in no table's log. Call it after the change, or in its commit."""
        # Always in one order, so that two processes cannot deadlock.
        in_order = sorted({(day, table) for table, day in tables_and_days})
        for start in range(0, len(in_order), _MARKS_AT_ONCE):
            with transaction.atomic():
                self._mark(in_order[start : start + _MARKS_AT_ONCE])

    def _mark(self, keys: list[tuple[date, str]]) -> None:
        marks = [SummedDay(summary=self.name, gaming_day=day, table_id=code) for day, code in keys]
        SummedDay.objects.bulk_create(marks, ignore_conflicts=True)
        days, tables = map(set, zip(*keys, strict=True))
        near = SummedDay.objects.filter(summary=self.name, gaming_day__in=days, table__in=tables)
        locked = near.select_for_update().order_by("id").values_list("id", "gaming_day", "table")
        wanted = set(keys)
        ids = [id_ for id_, day, table in locked if (day, table) in wanted]
        SummedDay.objects.filter(id__in=ids).update(changes=F("changes") + 1)

    def _sum(self, day: date, marks: list[SummedDay], rest: Rest) -> None:
        rows = defaultdict(list)
        for row in self.rows_of(day, [mark.table_id for mark in marks], timezone.now()):
            rows[row.table_id, type(row)].append(row)
        for mark in marks:
            with then_giving_way(rest), transaction.atomic():
                behind = SummedDay.objects.filter(id=mark.id, changes_summed__lt=mark.changes)
                if not behind.update(changes_summed=mark.changes):
                    continue
                own = {"table": mark.table_id, "gaming_day": day, "is_made_up": False}
                for model in self.models:
                    model._default_manager.filter(**own).delete()
                    model._default_manager.bulk_create(rows[mark.table_id, model])
