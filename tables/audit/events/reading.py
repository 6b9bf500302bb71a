"""Finds events in the logs, by round or by kind."""

import heapq
from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import QuerySet

from tables.models import Event
from tables.shell.entries import Entry, read_entry

BATCH = 500


def entries(events: QuerySet[Event]) -> list[Entry]:
    # Sorted here, since SQLite would walk a whole log in order to spare itself the sort.
    return [read_entry(text) for _number, text in sorted(events.values_list("number", "text"))]


def entries_between(
    since: datetime, until: datetime, kinds: Collection[str], logs: Collection[str] | None
) -> Iterator[Entry]:
    """Oldest first, in little memory however many there are. None is every log."""
    streams = [_of_kind(Event.objects.filter(kind=kind, at__lt=until), since) for kind in kinds]
    for _at, _id, log, text in heapq.merge(*streams):
        if logs is None or log in logs:
            yield read_entry(text)


def _of_kind(events: QuerySet[Event], since: datetime) -> Iterator[tuple[datetime, int, str, str]]:
    events, last_id = events.order_by("at", "id"), 0
    while True:
        rest = events.filter(at__gte=since).exclude(at=since, id__lte=last_id)
        batch = list(rest.values_list("at", "id", "log", "text")[:BATCH])
        yield from batch
        if len(batch) < BATCH:
            return
        since, last_id = batch[-1][:2]
