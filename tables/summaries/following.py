"""Finds the gaming days that have changed by reading the logs, so that no table is slowed."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q

from tables.access.scope import within
from tables.log.events import Amendment, Booking, EnteredLate, Opened, PlayerNamed
from tables.log.reading import entries_after
from tables.models import (
    Casino,
    Count,
    Goodwill,
    LedgerEntry,
    RatingCard,
    Round,
    Sitting,
    Slip,
    SummaryBookmark,
    Table,
)

#: The columns by which a booking names the period whose books it changes.
PERIOD_COLUMNS = ("opener_id", "closer_id", "slip_id", "goodwill_id")


def changes_since_bookmarks(
    summary: str, tables: Collection[str] | None, now: datetime
) -> Iterator[tuple[set[date], SummaryBookmark]]:
    """For each table that has changed: the days, and where its bookmark goes next."""
    bookmarks = SummaryBookmark.objects.filter(within(tables), summary=summary)
    by_table, today = {each.table_id: each for each in bookmarks}, Casino.current().gaming_day(now)
    rows = Table.objects.filter(within(tables, "code")).order_by("code")
    for code, length, is_open, has_cards in rows.values_list(
        "code", "log_length", "is_open", Exists(RatingCard.objects.filter(table=OuterRef("code")))
    ):
        before = by_table.get(code)
        has_news = not before or before.event != length
        last_round, days = before.round if before else 0, set()
        # Time passes at an open table without any event.
        if has_news or is_open:
            days = _from_to(before.gaming_day if before else _first_opened(code), today)
        elif before and before.gaming_day == today:
            continue
        if has_news:
            # The last round comes again, since the pause after it is known only from the next.
            later = Round.objects.filter(table=code, number__gte=last_round)
            ended = later.exclude(status=Round.Status.PLAYING).values_list("gaming_day")
            last_of_days = dict(ended.annotate(Max("number")))
            if (latest := max(last_of_days.values(), default=0)) > last_round:
                days, last_round = days | {*last_of_days}, latest
            days |= _reached_back(before, today, has_cards) if before else _counted(code)
        place = {"event": length, "round": last_round, "gaming_day": today}
        yield days, SummaryBookmark(summary=summary, table_id=code, **place)


def every_day_of(table: str, today: date) -> set[date]:
    """The days on which it may have something to sum, whatever its bookmarks say."""
    return _from_to(_first_opened(table), today) | _counted(table) | _days_of_rounds(table, Q())


def _from_to(one: date | None, other: date) -> set[date]:
    """The days from one to the other, either way round, since a clock can be set back."""
    if one is None:
        return set()
    return {min(one, other) + timedelta(days=n) for n in range(abs((other - one).days) + 1)}


def _first_opened(table: str) -> date | None:
    opening = next(entries_after(table, 0, Opened, batch=1), None)
    return Casino.current().gaming_day(opening.at) if opening else None


def _counted(table: str) -> set[date]:
    return set(Count.objects.filter(table=table).values_list("gaming_day", flat=True).distinct())


def _reached_back(bookmark: SummaryBookmark, today: date, has_cards: bool) -> set[date]:
    """The days of the rounds, periods and sittings that anything since has been about."""
    table, days, rounds = bookmark.table_id, set(), set()
    named: dict[str, set[int]] = {column: set() for column in (*PERIOD_COLUMNS, "sitting_id")}
    sittings = named["sitting_id"]
    for entry in entries_after(table, bookmark.event, Amendment, Booking, EnteredLate, PlayerNamed):
        if isinstance(entry.event, Amendment):
            rounds.add(entry.round)
        if isinstance(entry.event, PlayerNamed):
            sittings.add(entry.event.sitting)
        if day := getattr(entry.event, "gaming_day", None):
            days.add(day)
        for column, ids in named.items():
            if id_ := getattr(entry.event, column, None):
                ids.add(id_)
    if rounds:
        days |= _days_of_rounds(table, Q(number__in=rounds))
    if has_cards:
        sittings.update(_rated_sittings_with_money_moved(bookmark))
    return days | _days_of_periods(table, named) | _days_of_sittings(sittings, today)


def _days_of_rounds(table: str, which: Q) -> set[date]:
    rounds = Round.objects.filter(which, table=table).order_by()
    return set(rounds.values_list("gaming_day", flat=True).distinct())


def _days_of_periods(table: str, named: dict[str, set[int]]) -> set[date]:
    """Every day of a period, since no play in it is counted until it is."""
    if not any(named[column] for column in PERIOD_COLUMNS):
        return set()
    ids = set(named["opener_id"])
    for model, column in ((Count, "closer_id"), (Slip, "slip_id"), (Goodwill, "goodwill_id")):
        rows = model._default_manager.filter(id__in=named[column])
        ids.update(filter(None, rows.values_list("opener", flat=True)))
    openers = Count.objects.filter(id__in=ids).values_list("gaming_day", "at", "first_round")
    casino, days = Casino.current(), set()
    for day, opened, first, last, closed in openers.annotate(
        Max("later_counts__last_round"), Max("later_counts__at")
    ):
        days |= {day, *_from_to(casino.gaming_day(opened), casino.gaming_day(closed or opened))}
        days |= _days_of_rounds(table, Q(number__range=(first, last or 0)))
    return days


def _rated_sittings_with_money_moved(bookmark: SummaryBookmark) -> Iterable[int]:
    entries = LedgerEntry.objects.filter(table=bookmark.table_id, event_number__gt=bookmark.event)
    cards = RatingCard.objects.filter(sitting__in=entries.values("sitting"))
    return cards.values_list("sitting", flat=True)


def _days_of_sittings(ids: set[int], today: date) -> set[date]:
    """A rating card, a buy-in or a name bears on the whole stay."""
    casino, days = Casino.current(), set()
    stays = Sitting.objects.filter(id__in=ids).values_list("started_at", "ended_at") if ids else ()
    for began, ended in stays:
        days |= _from_to(casino.gaming_day(began), casino.gaming_day(ended) if ended else today)
    return days
