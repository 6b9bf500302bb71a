"""What each table and each sitting won, summed ahead of time. Wins are the house's."""

from django.db import models
from django.db.models import F, Q

from tables.models.fields import MoneyField

_SUMMED_AGAIN = "It is summed from the rounds and the books, and can be summed again."
STALE = Q(changes__gt=F("changes_summed"))


class _Summed(models.Model):
    unchecked_because = _SUMMED_AGAIN

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    gaming_day = models.DateField()
    shift = models.CharField(max_length=20)
    #: As people call it, such as "Free Bet Blackjack".
    game = models.CharField(max_length=60)
    #: Where the table ended that day.
    pit = models.CharField(max_length=30, blank=True)
    is_made_up = models.BooleanField(default=False)

    #: Main bets dealt to, and those of them whose play has not been assessed.
    hands = models.PositiveIntegerField(default=0)
    unassessed_hands = models.PositiveIntegerField(default=0)
    #: The dealt win and the theoretical win of the main bets, with their insurance.
    main_win = MoneyField(default=0)
    main_theory = MoneyField(default=0)
    side_win = MoneyField(default=0)
    side_theory = MoneyField(default=0)
    #: What mistakes were expected to cost on the hands that have been assessed.
    mistakes = MoneyField(default=0)
    #: The theoretical win by the rating cards of a rated table.
    rated_theory = MoneyField(default=0)

    class Meta:
        abstract = True


class ShiftSummary(_Summed):
    """One table's shift. If it changed its game, each has a row, and the last has the books."""

    rounds = models.PositiveIntegerField(default=0)
    #: No round was recorded, so there is no dealt win, luck or tray variance.
    is_rated = models.BooleanField(default=False)
    #: Until its closer and drop are in, the next three are 0.
    is_counted = models.BooleanField(default=True)
    drop = MoneyField(default=0)
    tray_variance = MoneyField(default=0)
    rated_win = MoneyField(default=0)
    #: The stakes, as `tables.blackjack.odds.luck` needs them. None where nothing was dealt.
    exposure = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["gaming_day", "table"], name="shifts_of_a_day")]


class SittingSummary(_Summed):
    """One sitting's part of a `ShiftSummary`. Whose it is, is looked up when it is read."""

    #: None for the bets that belong to no sitting, and for a made-up player.
    sitting = models.ForeignKey(
        "tables.Sitting", models.PROTECT, null=True, related_name="+", db_index=False
    )
    made_up_name = models.CharField(max_length=80, blank=True)
    #: What they bought and brought at a rated table, less what they left with.
    rated_win = MoneyField(default=0)

    class Meta:
        indexes = [models.Index(fields=["gaming_day", "table"], name="sittings_of_a_day")]


class SummaryBookmark(models.Model):
    """How far one kind of summary has followed a table."""

    unchecked_because = _SUMMED_AGAIN

    summary = models.CharField(max_length=12)
    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    #: The length of the table's log, its last ended round and the gaming day, as they were then.
    event = models.BigIntegerField()
    round = models.BigIntegerField()
    gaming_day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["summary", "table"], name="followed_once")]


class SummedDay(models.Model):
    """Whether one kind of summary is current for a table's day."""

    unchecked_because = _SUMMED_AGAIN

    summary = models.CharField(max_length=12)
    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    gaming_day = models.DateField()
    #: The day is stale while these differ.
    changes = models.BigIntegerField(default=0)
    changes_summed = models.BigIntegerField(default=0)
    summed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["summary", "gaming_day", "table"], name="summed_once")
        ]
        indexes = [
            models.Index(fields=["summary", "gaming_day"], condition=STALE, name="stale_day")
        ]
