"""The figures that a rated table's pages show for each sitting."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from tables.cage.periods import bought_by
from tables.models import RatingCard, Sitting, Table


class Stay(NamedTuple):
    sitting: Sitting
    bought: int
    #: None until the player has been rated.
    card: RatingCard | None


def stays_of(sittings: Iterable[Sitting]) -> list[Stay]:
    by_id = {sitting.id: sitting for sitting in sittings}
    bought = bought_by(by_id)
    cards = RatingCard.objects.filter(sitting__in=by_id).latest_by_sitting()
    return [Stay(it, bought[id_], cards.get(id_)) for id_, it in by_id.items()]


def left_at(table: Table) -> QuerySet[Sitting]:
    """Those who have left rated play, latest first."""
    left = Sitting.objects.filter(table=table, ended_at__isnull=False, wagers=None)
    if table.has_console:
        left = left.filter(Exists(RatingCard.objects.filter(sitting=OuterRef("id"))))
    return left.select_related("player__merged_into").order_by("-ended_at")
