"""Keeps a kind of summary current. A table's day is summed again whenever it may have changed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import F, Model, Q, QuerySet
from django.utils import timezone

from tables.access.scope import within
from tables.forms.fields import today
from tables.jobs.giving_way import NO_REST, Rest, then_giving_way
from tables.models import Casino, Round, SummaryBookmark, SummedDay
from tables.models.summary import STALE
from tables.summaries.following import changes_since_bookmarks

#: Few enough that writing them keeps no table waiting.
_MARKS_AT_ONCE = 500
#: The most that a page sums, in rounds. The background job sums anything larger.
MOST_FOR_A_PAGE = 3_000
#: A table's day costs as much as so many rounds, however few it has.
_TABLE_DAY = 100


class StillSumming(Exception):
    """More waits to be summed than a page may do, as after an upgrade."""

    def __init__(self, days: int) -> None:
        super().__init__(days)
        self.days = days


@dataclass
class Reader:
    #: The work that it may still do, or None if it can wait for any amount.
    allowance: int | None
    followed: set[str] = field(default_factory=set)
    #: Set if it was given today's figures as they stood at this time.
    as_of: datetime | None = None


_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


@contextmanager
def following_once(*, can_wait: bool = True) -> Iterator[None]:
    """For a page that reads several times, so that rounds dealt meanwhile are not summed too.

    One that cannot wait must catch `StillSumming`, and show `today_as_of`.
    """
    token = _reader.set(Reader(None if can_wait else MOST_FOR_A_PAGE))
    try:
        yield
    finally:
        _reader.reset(token)


def today_as_of() -> datetime | None:
    """When today was last summed, if the page has read it and left it behind the tables."""
    reader = _reader.get()
    return reader.as_of if reader else None


def believed() -> Q:
    """A filter for the rows that may be shown. Only a demo has a made-up past."""
    return Q() if Casino.current().is_demo else Q(is_made_up=False)


def kept_when_summed() -> Q:
    return Q(is_made_up=True) if Casino.current().is_demo else Q()


def is_too_much_for_a_page(marks: QuerySet[SummedDay]) -> bool:
    return _work_in(marks) > MOST_FOR_A_PAGE


def _work_in(marks: QuerySet[SummedDay]) -> int:
    """In rounds. Counting stops once it is more than a page may do."""
    keys = list(marks.values_list("gaming_day", "table")[: MOST_FOR_A_PAGE // _TABLE_DAY + 1])
    own = [Q(gaming_day=day, table=table) for day, table in keys]
    rounds = Round.objects.filter(reduce(or_, own, Q(id__in=[])))
    return len(keys) * _TABLE_DAY + rounds[:MOST_FOR_A_PAGE].count()


def _within_allowance(reader: Reader, stale: QuerySet[SummedDay]) -> QuerySet[SummedDay]:
    """A busy today may be read as it was last summed. A finished day is current or is not shown."""
    if reader.allowance is None:
        return stale
    if (work := _work_in(stale)) > reader.allowance:
        can_lag = Q(gaming_day__gte=today(), summed_at__isnull=False)
        lagging, stale = stale.filter(can_lag), stale.exclude(can_lag)
        if (work := _work_in(stale)) > reader.allowance:
            raise StillSumming(stale.values("gaming_day").distinct().count())
        times = (reader.as_of, *lagging.values_list("summed_at", flat=True))
        reader.as_of = min(filter(None, times), default=None)
    reader.allowance -= work
    return stale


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
        stale = self.stale(first, last, tables)
        if reader := _reader.get():
            stale = _within_allowance(reader, stale)
        days = stale.order_by("-gaming_day").values_list("gaming_day", flat=True).distinct()
        for day in list(days):
            # Another process may have summed some meanwhile.
            if marks := list(stale.filter(gaming_day=day).order_by("table")):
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
        rows, now = defaultdict(list), timezone.now()
        for row in self.rows_of(day, [mark.table_id for mark in marks], now):
            rows[row.table_id, type(row)].append(row)
        for mark in marks:
            with then_giving_way(rest), transaction.atomic():
                behind = SummedDay.objects.filter(id=mark.id, changes_summed__lt=mark.changes)
                if not behind.update(changes_summed=mark.changes, summed_at=now):
                    continue
                own = Q(table=mark.table_id, gaming_day=day) & ~kept_when_summed()
                for model in self.models:
                    model._default_manager.filter(own).delete()
                    model._default_manager.bulk_create(rows[mark.table_id, model])
