"""Events bear the clock's time, so those logged while it was wrong are not as old as they look."""

import sys
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import zip_longest
from typing import NamedTuple

from tables.core.event import E
from tables.log.entries import Entry
from tables.log.events import ClockEvent, ClockJumped
from tables.log.reading import entries_of_kind
from tables.models.clock import NO_TIME, SMALLEST_JUMP, trusted_now


class Misdated(NamedTuple):
    """The times that the clock gave while it was wrong."""

    since: datetime
    until: datetime
    #: Negative if the clock was ahead.
    behind: timedelta
    #: The numbers of the office's events, and the ids of the ledger's entries, made meanwhile.
    office_events: range
    ledger_entries: range


def misdated_spans() -> list[Misdated]:
    """A jump that was confirmed has none, since the clock was right after it."""
    entries = sorted(entries_of_kind(ClockEvent), key=lambda entry: entry.number)
    spans = []
    for entry, following in zip_longest(entries, entries[1:]):
        jump, end = entry.event, following.event if following else None
        is_wrong = jump.shown != jump.trusted
        if is_wrong and isinstance(jump, ClockJumped) and isinstance(end, ClockJumped | None):
            behind = jump.trusted - jump.shown
            until = (end.trusted if end else trusted_now()) - behind
            events = range(entry.number, following.number if following else sys.maxsize)
            ledger = range(jump.last_entry + 1, end.last_entry + 1 if end else sys.maxsize)
            # A jump is noticed a little after it happens.
            times = jump.shown - SMALLEST_JUMP, until + SMALLEST_JUMP
            spans.append(Misdated(*times, behind, events, ledger))
    return spans


def backdated_spans() -> list[Misdated]:
    return [span for span in misdated_spans() if span.behind > NO_TIME]


def latest_time(at: datetime, spans: Sequence[Misdated]) -> datetime:
    """The latest that an event which bears this time can have happened."""
    return max((at + it.behind for it in spans if it.since <= at <= it.until), default=at)


def entries_since(moment: datetime, *kinds: type[E]) -> Iterator[Entry[E]]:
    """All that may have happened since then, in no order, and perhaps twice."""
    yield from entries_of_kind(*kinds, since=moment)
    for span in backdated_spans():
        since = max(span.since, moment - span.behind)
        yield from entries_of_kind(*kinds, since=since, until=span.until)
