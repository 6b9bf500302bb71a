from django.db import models
from django.db.models import F, Q

from tables.models.fields import MoneyField
from tables.models.tray import Booked, Count


class RatedStretch(Booked):
    """A time between two counts of an open chip table, for which no rounds are recorded."""

    opener = models.ForeignKey(Count, models.PROTECT, related_name="stretches")
    began_with = models.OneToOneField(Count, models.PROTECT, related_name="stretch_begun")
    ended_with = models.OneToOneField(Count, models.PROTECT, related_name="stretch_ended")
    #: The true times, which are earlier than the counts' if it was entered afterwards.
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    #: The books that it goes in, which are its opener's.
    gaming_day = models.DateField(db_index=True)
    shift = models.CharField(max_length=20)
    #: What the tray gained, allowing for buy-ins and slips as they stood at the count.
    win = MoneyField()
    witness = models.CharField(max_length=80)
    reason = models.CharField(max_length=300)

    class Meta(Booked.Meta):
        constraints = [
            *Booked.Meta.constraints,
            models.CheckConstraint(
                condition=Q(ended_at__gte=F("began_at")), name="stretch_ends_after_it_begins"
            ),
        ]
