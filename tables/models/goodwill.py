"""Chips that a tray paid to settle a dispute. As with the tray's rows, each repeats one event."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from tables.models.fields import MoneyField
from tables.models.incident import Incident
from tables.models.tray import Booked, Count


class Goodwill(Booked):
    incident = models.ForeignKey(Incident, models.PROTECT, related_name="payments")
    #: Out of the tray. It is negative for chips that the player gave back.
    amount = MoneyField()
    witness = models.CharField(max_length=80)
    #: The period whose books it goes in, with that period's day and shift.
    opener = models.ForeignKey(Count, models.PROTECT, related_name="goodwill")
    gaming_day = models.DateField(db_index=True)
    shift = models.CharField(max_length=20)

    class Meta(Booked.Meta):
        constraints = [
            *Booked.Meta.constraints,
            models.CheckConstraint(condition=~Q(amount=0), name="goodwill_moves_chips"),
        ]

    def __str__(self) -> str:
        return gettext("Goodwill paid") if self.amount > 0 else gettext("Goodwill given back")

    @property
    def total(self) -> int:
        """The worth of the chips, whichever way they went."""
        return abs(self.amount)

    @property
    def is_void(self) -> bool:
        return hasattr(self, "void")


class GoodwillVoid(Booked):
    """Says that the chips never moved. The reason is a note on the incident."""

    goodwill = models.OneToOneField(Goodwill, models.PROTECT, related_name="void")
    #: The payment's, so that the event names it.
    incident = models.ForeignKey(Incident, models.PROTECT, related_name="+")
    witness = models.CharField(max_length=80)
    #: What this did to the expected tray: nothing, if a count had come since the payment.
    into_tray = MoneyField(default=0)
