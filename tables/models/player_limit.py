"""The limits on one person's play. Their figures stay here, and out of every log."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models.player import Player
from tables.models.record import Record


class Limit(models.TextChoices):
    BUY_IN_PER_DAY = "buy_in_per_day", _("Buy-ins in a day")
    LOSS_PER_DAY = "loss_per_day", _("Loss in a day")
    LOSS_PER_WEEK = "loss_per_week", _("Loss in a week")
    LOSS_PER_MONTH = "loss_per_month", _("Loss in a month")
    MINUTES_PER_DAY = "minutes_per_day", _("Time in 24 hours")
    # The house's limits are columns of `Casino`.
    BREAK = "break", _("Time without a break")
    HOURS_A_DAY = "hours_a_day", _("The casino's most time in 24 hours")
    HOURS_A_WEEK = "hours_a_week", _("The casino's most time in 7 days")
    CASH_CAP = "cash_cap", _("The casino's most cash in a day")
    CARD_ONLY = "card_only", _("Play by card only")

    @property
    def is_time(self) -> bool:
        return self in (Limit.MINUTES_PER_DAY, Limit.BREAK, Limit.HOURS_A_DAY, Limit.HOURS_A_WEEK)

    @property
    def is_loss(self) -> bool:
        return self in (Limit.LOSS_PER_DAY, Limit.LOSS_PER_WEEK, Limit.LOSS_PER_MONTH)

    @property
    def is_on_buy_ins(self) -> bool:
        """Whoever has reached one of these can still play with what they have."""
        return self in (Limit.BUY_IN_PER_DAY, Limit.CASH_CAP)


#: Those that a person chooses.
OWN_LIMITS = (
    Limit.BUY_IN_PER_DAY,
    Limit.LOSS_PER_DAY,
    Limit.LOSS_PER_WEEK,
    Limit.LOSS_PER_MONTH,
    Limit.MINUTES_PER_DAY,
)


class PlayerLimit(Record):
    """One request. Of a record's that have started and were not withdrawn, the latest holds."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="limits")
    #: One of `OWN_LIMITS`.
    kind = models.CharField(max_length=16)
    #: Cents or minutes. None removes the limit.
    amount = models.BigIntegerField(null=True)
    set_by = models.CharField(max_length=80)
    set_at = models.DateTimeField()
    #: Later than `set_at` only for a loosening.
    starts_at = models.DateTimeField()
    #: When another request replaced this one, before it had started.
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(amount__lte=0), name="limit_above_zero")
        ]

    @property
    def is_loosening(self) -> bool:
        return self.starts_at != self.set_at
