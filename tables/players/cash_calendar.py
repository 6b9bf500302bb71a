"""When cash truly changed hands, where the ledger says otherwise.

A mended buy-in was taken when it was first booked, and a late entry when its form says. Cash
taken during a jump of the clock that nobody has confirmed was taken at the time that was counted.
"""

from datetime import date, datetime

from django.db.models import Q, QuerySet

from tables.log.backdating import Misdated, misdated_spans
from tables.models import Casino, LedgerEntry


class CashCalendar:
    def __init__(self) -> None:
        self._casino, self._spans = Casino.current(), misdated_spans()

    @property
    def follows_the_ledger(self) -> bool:
        """Whether all cash belongs to the day on which it is booked."""
        return not self._spans

    def time_of(self, entry: LedgerEntry) -> datetime:
        if entry.happened_at:
            return entry.happened_at
        first = _as_first_booked(entry)
        span = self._span_of(first)
        return first.at + span.behind if span else first.at

    def day_of(self, entry: LedgerEntry) -> date:
        if self._spans and self._span_of(_as_first_booked(entry)):
            return self._casino.gaming_day(self.time_of(entry))
        return entry.gaming_day

    def between(
        self, first: date, last: date, entries: QuerySet[LedgerEntry]
    ) -> list[tuple[date, LedgerEntry]]:
        """Those that belong to these days, each with its day, in the order of booking."""
        dated = ((self.day_of(it), it) for it in entries.filter(self._near(first, last)))
        return sorted((it for it in dated if first <= it[0] <= last), key=lambda it: it[1].id)

    def _near(self, first: date, last: date) -> Q:
        found, day_at = Q(gaming_day__range=(first, last)), self._casino.gaming_day
        for span in self._spans:
            began, ended = (day_at(at + span.behind) for at in (span.since, span.until))
            if began <= last and first <= ended:
                found |= Q(gaming_day__range=(day_at(span.since), day_at(span.until)))
        return found

    def _span_of(self, entry: LedgerEntry) -> Misdated | None:
        during = (it for it in self._spans if entry.id in it.ledger_entries)
        return next((it for it in during if it.since <= entry.at <= it.until), None)


def _as_first_booked(entry: LedgerEntry) -> LedgerEntry:
    while earlier := entry.reverses or entry.replaces:
        entry = LedgerEntry.objects.get(table=entry.table_id, event_number=earlier)
    return entry
