"""Finds events in the logs, by round or by kind."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from tables.core.refusal import Refusal
from tables.log.entries import Entry, read_entry
from tables.log.stored import events_in
from tables.models import Archive, Event

BATCH = 500


def entries(events: QuerySet[Event]) -> list[Entry]:
    """Only for kinds that stay in the database when their month is archived."""
    # Sorted here, since SQLite would walk a whole log in order to spare itself the sort.
    return in_order(dict(events.values_list("number", "text")))


def in_order(texts: Mapping[int, str]) -> list[Entry]:
    return [read_entry(texts[number]) for number in sorted(texts)]


def entries_between(
    since: datetime, until: datetime, kinds: Collection[str], logs: Collection[str] | None
) -> Iterator[Entry]:
    """Oldest first, in little memory however many there are. None is every log."""
    archives = _archives_with(since, until, kinds, logs)
    streams = [_of_kind(Event.objects.filter(kind=kind, at__lt=until), since) for kind in kinds]
    rows = (text for *_order, log, text in heapq.merge(*streams) if logs is None or log in logs)
    unfiled = (
        entry
        for entry in map(read_entry, rows)
        if not any(it.after < entry.number <= it.upto for it in archives.get(entry.log, ()))
    )
    filed = [_filed(own, since, until, kinds) for own in archives.values()]
    yield from heapq.merge(*filed, unfiled, key=lambda entry: entry.at)
    if archives != _archives_with(since, until, kinds, logs):
        raise Refusal(_("Some of those days were being archived just then. Ask again."))


def _archives_with(
    since: datetime, until: datetime, kinds: Collection[str], logs: Collection[str] | None
) -> dict[str, list[Archive]]:
    by_log, wanted = defaultdict(list), set(kinds)
    for archive in Archive.objects.filter(since__lt=until, until__gte=since).order_by("upto"):
        if (logs is None or archive.table_id in logs) and wanted.intersection(archive.kinds):
            by_log[archive.table_id].append(archive)
    return by_log


def _filed(
    archives: list[Archive], since: datetime, until: datetime, kinds: Collection[str]
) -> Iterator[Entry]:
    for archive in archives:
        for heading, text in events_in(archive, kinds):
            if since <= heading.at < until:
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
