"""Gaming days that an auditor has signed off."""

from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy

from tables.core.sentences import Consented
from tables.models.clock import trusted_now
from tables.models.record import Record


class LockedDay(Record):
    """A gaming day that an auditor has signed off. It is never unlocked."""

    day = models.DateField(primary_key=True)
    locked_by = models.CharField(max_length=80)
    locked_at = models.DateTimeField()


class Consent(Record):
    """An auditor's leave for one change, of one kind, to one table's locked day."""

    LASTS = timedelta(hours=24)

    class Change(models.TextChoices):
        DROP = "drop", gettext_lazy(str(Consented.DROP))
        SLIP = "slip", gettext_lazy(str(Consented.SLIP))
        ROUND = "round", gettext_lazy(str(Consented.ROUND))
        SEAT = "seat", gettext_lazy(str(Consented.SEAT))
        RATING = "rating", gettext_lazy(str(Consented.RATING))
        BUY_IN = "buy_in", gettext_lazy(str(Consented.BUY_IN))
        GOODWILL = "goodwill", gettext_lazy(str(Consented.GOODWILL))
        LATE = "late", gettext_lazy(str(Consented.LATE))

    day = models.ForeignKey(LockedDay, models.PROTECT, related_name="consents")
    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+")
    change = models.CharField(max_length=8, choices=Change)
    reason = models.CharField(max_length=300)
    given_by = models.CharField(max_length=80)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    @property
    def is_open(self) -> bool:
        return self.used_at is None and trusted_now() < self.expires_at
