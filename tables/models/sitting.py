from django.db import models
from django.db.models import Q

from tables.models.fields import MoneyField
from tables.models.player import Player


class Sitting(models.Model):
    """One person's stay at a table, on up to three boxes."""

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="sittings")
    seat = models.ForeignKey("tables.Seat", models.PROTECT)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="sittings")
    #: The seat's own box first, then the neighbours that it has claimed.
    boxes = models.JSONField(default=list)
    side_bets = models.JSONField(default=list)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    balance = MoneyField(default=0)
    #: What a correction could not take from the balance. Negative when the house owes.
    owed = MoneyField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="balance_not_negative"),
            models.CheckConstraint(
                condition=Q(ended_at=None) | Q(balance=0), name="ended_with_no_balance"
            ),
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(ended_at=None), name="one_sitting_a_seat"
            ),
        ]
        indexes = [models.Index(fields=["table"], condition=~Q(owed=0), name="sitting_in_debt")]

    @property
    def home_box(self) -> int:
        return int(self.boxes[0])
