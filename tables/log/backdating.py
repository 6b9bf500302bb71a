"""Events bear the clock's time, so those logged while it was behind are younger than they look."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from tables.core.event import E
from tables.log.entries import Entry
from tables.log.events import ClockConfirmed, ClockEvent, ClockJumped
from tables.log.reading import entries_of_kind
from tables.models.clock import SMALLEST_JUMP, trusted_now


class Backdated(NamedTuple):
    """The times that the clock gave while it was behind."""

    since: datetime
    until: datetime
    behind: timedelta


def backdated_spans() -> list[Backdated]:
    """A jump that was confirmed has none, since the clock was right after it."""
    entries = sorted(entries_of_kind(ClockEvent), key=lambda entry: entry.number)
    spans = []
    for jump, following in pairwise([*(entry.event for entry in entries), None]):
        is_wrong = isinstance(jump, ClockJumped) and not isinstance(following, ClockConfirmed)
        if jump and is_wrong and jump.shown < jump.trusted:
            behind = jump.trusted - jump.shown
            until = (following.trusted if following else trusted_now()) - behind
            # A jump is noticed a little after it happens.
            spans.append(Backdated(jump.shown - SMALLEST_JUMP, until + SMALLEST_JUMP, behind))
    return spans


def latest_time(at: datetime, spans: Sequence[Backdated]) -> datetime:
    """The latest that an event which bears this time can have happened."""
    return max((at + it.behind for it in spans if it.since <= at <= it.until), default=at)


def entries_since(moment: datetime, *kinds: type[E]) -> Iterator[Entry[E]]:
    """All that may have happened since then, in no order, and perhaps twice."""
    yield from entries_of_kind(*kinds, since=moment)
    for span in backdated_spans():
        since = max(span.since, moment - span.behind)
        yield from entries_of_kind(*kinds, since=since, until=span.until)
