"""Rounds in order of time, a page at a time. A late page costs no more than the first."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from tables.models import Round

PAGE = 50
BATCH = 500


class Mark(NamedTuple):
    """A round's place in the order."""

    started_at: datetime
    id: int


class Page(NamedTuple):
    #: Newest first.
    ids: list[int]
    has_newer: bool
    has_older: bool


def page_of(rounds: QuerySet[Round], older_than: Mark | None, newer_than: Mark | None) -> Page:
    ordered = _after(rounds, newer_than) if newer_than else _before(rounds, older_than)
    ids = list(ordered.values_list("id", flat=True)[: PAGE + 1])
    has_more = len(ids) > PAGE
    if newer_than:
        return Page(ids[:PAGE][::-1], has_newer=has_more, has_older=True)
    return Page(ids[:PAGE], has_newer=older_than is not None, has_older=has_more)


def neighbours(rounds: QuerySet[Round], at: datetime) -> list[int]:
    """The last round to start before a moment, and the first to start from it on."""
    sides = (side(rounds, Mark(at, 0)) for side in (_before, _after))
    return [id_ for side in sides for id_ in side.values_list("id", flat=True)[:1]]


def _after(rounds: QuerySet[Round], mark: Mark | None) -> QuerySet[Round]:
    if mark:
        rounds = rounds.filter(started_at__gte=mark.started_at)
        rounds = rounds.exclude(started_at=mark.started_at, id__lte=mark.id)
    return rounds.order_by("started_at", "id")


def _before(rounds: QuerySet[Round], mark: Mark | None) -> QuerySet[Round]:
    if mark:
        rounds = rounds.filter(started_at__lte=mark.started_at)
        rounds = rounds.exclude(started_at=mark.started_at, id__gte=mark.id)
    return rounds.order_by("-started_at", "-id")


def ids_in_batches(rounds: QuerySet[Round]) -> Iterator[list[int]]:
    """Oldest first. Each batch is a short query of its own, so no table waits for a long read."""
    mark = None
    while marks := list(_after(rounds, mark).values_list(*Mark._fields)[:BATCH]):
        yield [id_ for _started_at, id_ in marks]
        mark = Mark(*marks[-1])
