from datetime import timedelta

from django.db import models
from django.db.models import Q

from tables.models.fields import MoneyField
from tables.models.table import WHOLE_EDGE
from tables.models.tray import Booked


def actual_win(chips_in: int, bought: int, chips_out: int | None) -> int:
    """The house's from one stay. It is 0 until the player's chips are counted out."""
    return 0 if chips_out is None else chips_in + bought - chips_out


class RatingCardQuerySet(models.QuerySet["RatingCard"]):
    def latest_by_sitting(self) -> dict[int, "RatingCard"]:
        return {card.sitting_id: card for card in self.order_by("event_number")}


class RatingCard(Booked):
    """A supervisor's word on a sitting at a rated table. The latest stands, for the whole stay."""

    sitting = models.ForeignKey("tables.Sitting", models.PROTECT, related_name="rating_cards")
    average_bet = MoneyField()
    #: Brought from elsewhere. Those bought here are in the ledger.
    chips_in = MoneyField(default=0)
    #: None until the player has left.
    chips_out = MoneyField(null=True)  # type: ignore[misc]
    #: The table's, as they were when the player was first rated.
    edge = models.PositiveIntegerField()
    pace = models.PositiveSmallIntegerField()
    #: Why it replaces the card on which the player left.
    reason = models.CharField(max_length=300, blank=True)
    #: When the player truly came and left, on a card that was entered late or corrects those times.
    came_at = models.DateTimeField(null=True)
    happened_at = models.DateTimeField(null=True)

    objects = RatingCardQuerySet.as_manager()

    class Meta(Booked.Meta):
        constraints = [
            *Booked.Meta.constraints,
            models.CheckConstraint(
                condition=Q(average_bet__gt=0, chips_in__gte=0) & ~Q(chips_out__lt=0),
                name="rating_not_negative",
            ),
        ]

    def actual_win(self, bought: int) -> int:
        return actual_win(self.chips_in, bought, self.chips_out)

    def rounds_in(self, time: timedelta) -> float:
        return self.pace * (time / timedelta(hours=1))

    def theory(self, time: timedelta) -> float:
        """The theoretical win, unrounded."""
        return self.average_bet * self.rounds_in(time) * self.edge / WHOLE_EDGE

    def theoretical_win(self, time: timedelta) -> int:
        return round(self.theory(time))
