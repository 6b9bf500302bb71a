"""How long somebody played. One person may have several sittings at a table at once."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.utils import timezone

from tables.models import Sitting


def time_seated(sitting: Sitting, since: datetime, until: datetime) -> timedelta:
    seated = min(sitting.ended_at or timezone.now(), until) - max(sitting.started_at, since)
    return max(seated, timedelta())


def shares_of_time(
    sittings: Iterable[Sitting], since: datetime, until: datetime
) -> Iterator[tuple[int, timedelta]]:
    """By id, the time of one person's sittings at one table, with no moment counted twice.

    A moment goes to the sitting that ended first, so nobody's later play changes an ended one's.
    """
    now = timezone.now()
    taken: list[tuple[datetime, datetime]] = []
    for sitting in sorted(sittings, key=lambda it: (it.ended_at or now, not it.ended_at, it.id)):
        start, end = max(sitting.started_at, since), min(sitting.ended_at or now, until)
        start, counted = min(start, end), timedelta()
        while taken and taken[-1][1] > start:
            began, ended = taken.pop()
            start, counted = min(start, began), counted + (ended - began)
        taken.append((start, end))
        yield sitting.id, end - start - counted
