"""The cage's part in moving chips. As with the tray's rows, each repeats one event."""

from django.db import models

from tables.models.fields import MoneyField
from tables.models.tray import Booked, Slip, Stacks


class FillRequest(Booked, Stacks):
    """Nothing has moved yet. It becomes a slip when it is signed for at the table."""

    @property
    def is_issued(self) -> bool:
        return hasattr(self, "issue")

    @property
    def is_waiting(self) -> bool:
        return not (hasattr(self, "slip") or hasattr(self, "cancellation"))


class FillIssue(Booked):
    request = models.OneToOneField(FillRequest, models.PROTECT, related_name="issue")
    runner = models.CharField(max_length=80)


class FillCancellation(Booked):
    request = models.OneToOneField(FillRequest, models.PROTECT, related_name="cancellation")
    reason = models.CharField(max_length=300)


class CreditReceipt(Booked):
    slip = models.OneToOneField(Slip, models.PROTECT, related_name="receipt")
    #: What the cashier counted.
    amount = MoneyField()
    #: Why that differs from the slip.
    reason = models.CharField(max_length=300, blank=True)


class BalanceSlip(Booked):
    """Goes to the cage with a balance that its player left behind."""

    #: A series of its own, with no gaps.
    number = models.BigIntegerField(unique=True)
    sitting = models.OneToOneField("tables.Sitting", models.PROTECT, related_name="balance_slip")
    amount = MoneyField()
    gaming_day = models.DateField(db_index=True)
    shift = models.CharField(max_length=20)
