"""Rounds in order of time, a page at a time. A late page costs no more than the first."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from tables.models import Round

BATCH = 500


class Mark(NamedTuple):
    """A round's place in the order."""

    started_at: datetime
    id: int


def after(rounds: QuerySet[Round], mark: Mark | None) -> QuerySet[Round]:
    if mark:
        rounds = rounds.filter(started_at__gte=mark.started_at)
        rounds = rounds.exclude(started_at=mark.started_at, id__lte=mark.id)
    return rounds.order_by("started_at", "id")


def before(rounds: QuerySet[Round], mark: Mark | None) -> QuerySet[Round]:
    if mark:
        rounds = rounds.filter(started_at__lte=mark.started_at)
        rounds = rounds.exclude(started_at=mark.started_at, id__gte=mark.id)
    return rounds.order_by("-started_at", "-id")


def ids_in_batches(rounds: QuerySet[Round]) -> Iterator[list[int]]:
    """Oldest first. Each batch is a short query of its own, so no table waits for a long read."""
    mark = None
    while marks := list(after(rounds, mark).values_list(*Mark._fields)[:BATCH]):
        yield [id_ for _started_at, id_ in marks]
        mark = Mark(*marks[-1])
