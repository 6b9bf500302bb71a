"""The figures that a rated table's pages show for each sitting."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from tables.cage.periods import dropped
from tables.models import RatingCard, Sitting


class Stay(NamedTuple):
    sitting: Sitting
    bought: int
    #: None until the player has been rated.
    card: RatingCard | None


def stays_of(sittings: Iterable[Sitting]) -> list[Stay]:
    by_id = {sitting.id: sitting for sitting in sittings}
    bought = dict(
        dropped().filter(sitting__in=by_id).values_list("sitting").annotate(Sum("amount"))
    )
    in_order = RatingCard.objects.filter(sitting__in=by_id).order_by("event_number")
    cards = {card.sitting_id: card for card in in_order}
    return [Stay(it, int(bought.get(id_, 0)), cards.get(id_)) for id_, it in by_id.items()]


def left_at(table_code: str) -> QuerySet[Sitting]:
    """Those who have left, latest first."""
    left = Sitting.objects.filter(table=table_code, ended_at__isnull=False, wagers=None)
    return left.select_related("player__merged_into").order_by("-ended_at")
