"""Rounds in order of time, a page at a time. A late page costs no more than the first."""

import heapq
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import Max, Min, QuerySet

from tables.audit.search.criteria import Search, Span
from tables.models import Round

PAGE = 50
BATCH = 500
#: How many candidates can be checked while a page still seems to come at once.
AT_A_GLANCE = 10_000


class Mark(NamedTuple):
    """A round's place in the order."""

    started_at: datetime
    id: int


class Page(NamedTuple):
    #: Newest first.
    ids: list[int]
    has_newer: bool
    has_older: bool
    #: Set if the page is not full, and there are candidates beyond this time yet to be checked.
    stopped_at: datetime | None


def page_of(search: Search, older_than: Mark | None, newer_than: Mark | None) -> Page:
    side, mark = (_after, newer_than) if newer_than else (_before, older_than)
    span, limit = search.span, None
    if search.candidates is not None:
        times = side(search.candidates, span, mark).values_list("started_at", flat=True)
        limit = times[AT_A_GLANCE:].first()
        span = span.narrowed(until=limit) if newer_than else span.narrowed(since=limit)
    matches = side(search.matches, span, mark)
    ids = list(matches.values_list("id", flat=True)[: PAGE + 1])
    has_more = len(ids) > PAGE
    stopped_at = None if has_more else limit
    if newer_than:
        return Page(ids[:PAGE][::-1], has_more, True, stopped_at)
    return Page(ids[:PAGE], older_than is not None, has_more, stopped_at)


def neighbours(search: Search, at: datetime) -> list[int]:
    """The last round to start before a moment, and the first to start from it on."""
    sides = (side(search.matches, search.span, Mark(at, 0)) for side in (_before, _after))
    return [id_ for side in sides for id_ in side.values_list("id", flat=True)[:1]]


def _after(rounds: QuerySet[Round], span: Span, mark: Mark | None) -> QuerySet[Round]:
    if mark:
        span = span.narrowed(since=mark.started_at)
        rounds = rounds.exclude(started_at=mark.started_at, id__lte=mark.id)
    return span.of(rounds).order_by("started_at", "id")


def _before(rounds: QuerySet[Round], span: Span, mark: Mark | None) -> QuerySet[Round]:
    if mark:
        span = span.narrowed(until=mark.started_at)
        rounds = rounds.exclude(started_at=mark.started_at, id__gte=mark.id)
    return span.of(rounds).order_by("-started_at", "-id")


def ids_in_batches(search: Search) -> Iterator[list[int]]:
    """Oldest first, but each table's in the order dealt, even if the server's clock stepped back.

    Each batch is a short query of its own, so no table waits for a long read.
    """
    ends = (
        search.span.of(search.matches).values_list("table").annotate(Min("number"), Max("number"))
    )
    tables = [_as_dealt(search, table, first, last) for table, first, last in ends]
    ids = (mark.id for mark in heapq.merge(*tables))
    while batch := list(islice(ids, BATCH)):
        yield batch


def _as_dealt(search: Search, table: str, first: int, last: int) -> Iterator[Mark]:
    since, until = search.span
    while first <= last:
        # The span is checked here, or the database might read by time and sort for every batch.
        rounds = search.matches.filter(table=table, number__range=(first, last)).order_by("number")
        rows = list(rounds.values_list("number", *Mark._fields)[:BATCH])
        for _number, at, id_ in rows:
            if (since or at) <= at <= (until or at):
                yield Mark(at, id_)
        first = rows[-1][0] + 1 if len(rows) == BATCH else last + 1
