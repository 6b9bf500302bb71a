"""Win, hold, dealt win and variance. Amounts are hundredths, and None until counted.

    win = closer + credits + goodwill + drop - opener - fills + adjustments

A round belongs to the day and shift in which it began, wherever its chips were counted.
`adjustments` bridges the two, and holds any gap between an opener and the closer before it.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from django.db.models import Count as Tally
from django.db.models import Max, Min, OuterRef, Q, Subquery, Sum
from django.db.models.lookups import Exact

from tables.access.scope import floor_order, within
from tables.cage.drops import standing_drop
from tables.cage.stretches import with_standing_wins
from tables.log.events import AmendedWithApproval, RoundVoided, result_of
from tables.log.reading import rare_entries_where
from tables.models import Casino, Count, Goodwill, LedgerEntry, Round, Slip

Key = TypeVar("Key")


class Takings(NamedTuple):
    """One table's day, or one shift of it."""

    table: str
    day: date
    #: Empty for a whole day.
    shift: str
    rounds: int
    #: None at a rated table, like the variance.
    dealt_win: int | None
    opener: int | None
    fills: int
    credits: int
    drop: int | None
    closer: int | None
    variance: int | None
    #: The part of the drop that is not cash.
    paper: int | None
    win: int | None
    #: The part of the win that was counted while the table was a rated one, or in a rated stretch.
    rated_win: int | None
    #: Paid from the tray to settle disputes, less any that was given back.
    goodwill: int = 0

    @property
    def adjustments(self) -> int | None:
        if self.win is None or self.closer is None or self.drop is None or self.opener is None:
            return None
        taken_out = self.credits + self.goodwill + self.drop
        return self.win - (self.closer + taken_out - self.opener - self.fills)

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.win is not None and self.drop else None


class Total(NamedTuple):
    """Several rows added up. `drop`, `win` and `variance` cover only those fully counted."""

    rounds: int
    fills: int
    credits: int
    goodwill: int
    drop: int
    paper: int
    win: int
    dealt_win: int
    variance: int
    rated_win: int
    #: Every row is a rated table's, so there is no dealt win or variance to show.
    is_rated: bool
    #: The part of `dealt_win` that awaits a count: win - rated_win - variance + this = dealt_win.
    uncounted_dealt_win: int
    uncounted_rows: int
    counted_rows: int

    @property
    def hold(self) -> float | None:
        return self.win / self.drop if self.drop else None


@dataclass
class _Period:
    opener: Count
    closer: Count | None = None
    drop: int | None = None
    paper: int | None = None
    fills: int = 0
    credits: int = 0
    goodwill: int = 0
    #: What each of its rated stretches won.
    stretch_wins: list[int] = field(default_factory=list)

    @property
    def undealt_win(self) -> int | None:
        """The variance or, at a rated table, the whole win.

        Includes any gap between the opener and the closer before it.
        """
        opener, closer = self.opener, self.closer
        if closer is None or self.drop is None:
            return None
        win = closer.total + self.credits + self.goodwill + self.drop - opener.total - self.fills
        win -= closer.dealt_win + sum(self.stretch_wins)
        return win - (closer.balances - opener.balances) + opener.variance


@dataclass
class _Books:
    periods: list[_Period] = field(default_factory=list)
    rounds: int = 0
    #: The numbers of the first and the last round of each shift.
    ends: list[int] = field(default_factory=list)
    dealt_win: int = 0
    #: What corrections added to the dealt win with no money changing hands.
    restated: int = 0


def takings_between(
    first: date, last: date, tables: Collection[str] | None = None, *, by_shift: bool = False
) -> list[Takings]:
    """Each table's takings, in order of day, table and shift."""
    books: defaultdict[tuple[str, date, str], _Books] = defaultdict(_Books)

    def books_of(table: str, day: date, shift: str) -> _Books:
        return books[table, day, shift if by_shift else ""]

    in_range = within(tables) & Q(gaming_day__range=(first, last))
    for period in _periods(in_range):
        opener = period.opener
        books_of(opener.table_id, opener.gaming_day, opener.shift).periods.append(period)
    ended = Round.objects.filter(in_range).exclude(status=Round.Status.PLAYING)
    shifts = ended.values_list("gaming_day", "table_id", "shift")
    for day, table, shift, rounds, dealt_win, *ends in shifts.annotate(
        rounds=Tally("*"), dealt_win=Sum("house_win"), first=Min("number"), last=Max("number")
    ):
        page = books_of(table, day, shift)
        page.rounds += rounds
        page.dealt_win += int(dealt_win)
        page.ends += ends
    for round_, gain in _restatements(first, last, tables, books):
        books_of(round_.table_id, round_.gaming_day, round_.shift).restated += gain

    uncounted = _uncounted_rounds({key[0] for key, page in books.items() if not page.periods})
    keys = sorted(books, key=lambda key: (key[1], floor_order(key[0]), shift_order(*key[1:])))
    return [_takings(*key, books[key], uncounted.get(key[0], [])) for key in keys]


def has_rated_win(rows: Iterable[Takings]) -> bool:
    return any(row.rated_win is not None for row in rows)


def total_of(rows: Iterable[Takings]) -> Total:
    rows = list(rows)
    counted = [row for row in rows if row.win is not None]
    uncounted = [row for row in rows if row.win is None]
    return Total(
        rounds=sum(row.rounds for row in rows),
        fills=sum(row.fills for row in rows),
        credits=sum(row.credits for row in rows),
        goodwill=sum(row.goodwill for row in rows),
        drop=sum(row.drop or 0 for row in counted),
        paper=sum(row.paper or 0 for row in counted),
        win=sum(row.win or 0 for row in counted),
        dealt_win=sum(row.dealt_win or 0 for row in rows),
        variance=sum(row.variance or 0 for row in counted),
        rated_win=sum(row.rated_win or 0 for row in counted),
        is_rated=bool(rows) and all(row.dealt_win is None for row in rows),
        uncounted_dealt_win=sum(row.dealt_win or 0 for row in uncounted),
        uncounted_rows=len(uncounted),
        counted_rows=len(counted),
    )


def grouped(rows: Iterable[Takings], by: Callable[[Takings], Key]) -> dict[Key, list[Takings]]:
    """The rows of each table, day or month, in order."""
    groups = defaultdict(list)
    for row in rows:
        groups[by(row)].append(row)
    return {key: groups[key] for key in sorted(groups, key=lambda key: floor_order(str(key)))}


def to_date(day: date, tables: Collection[str] | None = None) -> dict[str, list[Takings]]:
    """The rows of the "day", and of its "month" and "year" up to and including it."""
    year = takings_between(day.replace(month=1, day=1), day, tables)
    month = [row for row in year if row.day.month == day.month]
    return {"day": [row for row in month if row.day == day], "month": month, "year": year}


def _takings(table: str, day: date, shift: str, books: _Books, uncounted: list[range]) -> Takings:
    periods = books.periods
    if periods:
        opener: int | None = periods[0].opener.total
        closer = periods[-1].closer.total if periods[-1].closer else None
        drop = _sum_if_known([period.drop for period in periods])
    else:
        # The table played on past the hour, so these rounds' chips are in an earlier closer.
        first, last = min(books.ends, default=0), max(books.ends, default=0)
        awaits_a_count = any(each and each[0] <= last and first <= each[-1] for each in uncounted)
        opener = closer = drop = None if awaits_a_count else 0
    rated = [period.undealt_win for period in periods if period.opener.is_rated]
    dealt = [period.undealt_win for period in periods if not period.opener.is_rated]
    is_rated = bool(rated) and not (dealt or books.rounds)
    for period in periods:
        rated += [None if period.undealt_win is None else win for win in period.stretch_wins]
    variance = None if drop is None else _sum_if_known([*dealt, -books.restated])
    return Takings(
        table,
        day,
        shift,
        books.rounds,
        None if is_rated else books.dealt_win,
        opener,
        sum(period.fills for period in periods),
        sum(period.credits for period in periods),
        drop,
        closer,
        None if is_rated else variance,
        None if drop is None else _sum_if_known([period.paper for period in periods]),
        _sum_if_known([books.dealt_win, variance, *rated]),
        _sum_if_known(rated) if rated else None,
        sum(period.goodwill for period in periods),
    )


def _periods(in_range: Q) -> Iterable[_Period]:
    periods: dict[int | None, _Period] = {}
    counts = Count.objects.filter(in_range).exclude(kind=Count.Kind.SPOT).defer("chips", "at")
    with_drops = counts.annotate(drop=standing_drop(), paper=standing_drop("paper"))
    for count in with_drops.order_by("event_number"):
        if count.opener_id is None:
            periods[count.id] = _Period(count)
        else:
            ended = periods[count.opener_id]
            ended.closer, ended.drop, ended.paper = count, count.drop, count.paper
    slips = Slip.objects.filter(in_range, void=None)
    for opener_id, kind, total in slips.values_list("opener_id", "kind", "total"):
        # A table may have opened since the counts were read.
        if period := periods.get(opener_id):
            period.fills += total * (kind == Slip.Kind.FILL)
            period.credits += total * (kind == Slip.Kind.CREDIT)
    payments = Goodwill.objects.filter(in_range, void=None)
    for opener_id, amount in payments.values_list("opener_id", "amount"):
        if period := periods.get(opener_id):
            period.goodwill += amount
    for stretch, win in with_standing_wins(in_range):
        if period := periods.get(stretch.opener_id):
            period.stretch_wins.append(win)
    return periods.values()


def _restatements(
    first: date,
    last: date,
    tables: Collection[str] | None,
    books: dict[tuple[str, date, str], _Books],
) -> Iterator[tuple[Round, int]]:
    """Corrections at a closed chip table, where nobody is left to pay or take the difference."""
    ends: defaultdict[str, list[int]] = defaultdict(list)
    for (table, _day, _shift), page in books.items():
        ends[table] += page.ends
    rounds = {table: range(min(own), max(own) + 1) for table, own in ends.items() if own}
    since = Casino.current().day_begins(max(first, date(2000, 1, 1))) - timedelta(days=1)
    counts = Count.objects.filter(table=OuterRef("log"), event_number__lt=OuterRef("number"))
    last_count = Subquery(counts.order_by("-event_number").values("kind")[:1])
    was_closed = Q(Exact(last_count, Count.Kind.CLOSER))
    kinds = AmendedWithApproval, RoundVoided
    for entry in rare_entries_where(was_closed, *kinds, logs=tables, since=since):
        if not (result := result_of(entry.event)) or not result.is_restated:
            continue
        if result.record.number not in rounds.get(entry.log, ()):
            continue
        round_ = Round.objects.get(table=entry.log, number=result.record.number)
        # A balance table's rounds have ledger entries, and book their differences as owed.
        sittings = result.record.owners.values()
        booked = LedgerEntry.objects.filter(sitting__in=sittings, round_number=round_.number)
        if first <= round_.gaming_day <= last and not booked.filter(kind="play").exists():
            yield round_, result.gain


def _uncounted_rounds(tables: set[str]) -> dict[str, list[range]]:
    """Each table's rounds since its last closer, and those of any period that has no drop."""
    closers = Count.objects.filter(table_id__in=tables, kind=Count.Kind.CLOSER)
    closed_up_to = dict(closers.values_list("table_id").annotate(Max("last_round")))
    uncounted = {table: [range(closed_up_to.get(table, 0) + 1, sys.maxsize)] for table in tables}
    boxes = closers.filter(drops=None).values_list("table_id", "opener__round_number", "last_round")
    for table, first, last in boxes:
        uncounted[table].append(range(first, last + 1))
    return uncounted


def shift_order(day: date, shift: str) -> str:
    """Sorts shifts from the start of the gaming day."""
    hours = Casino.current().hours_on(day)
    starts = next((each["starts"] for each in hours.shifts if each["name"] == shift), "")
    return starts and f"{starts < f'{hours.day_starts:%H:%M}'}{starts}"


def _sum_if_known(amounts: list[int | None]) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))
