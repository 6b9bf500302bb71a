"""Rounds and their parts. `tables.play.store.rows` derives every row here from a round's script."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tables.models.fields import CompressedTextField, MoneyField


class Shoe(models.Model):
    """The cards between two shuffles."""

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="shoes", db_index=False)
    number = models.BigIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    #: Filled in when the shoe is finished.
    burned = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_shoe")]


class Round(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing", _("In play")
        FINISHED = "finished", _("Finished")
        VOID = "void", _("Void")

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="rounds", db_index=False)
    number = models.BigIntegerField()
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="rounds")
    rule_set = models.ForeignKey("tables.RuleSet", models.PROTECT, db_index=False)
    dealer = models.ForeignKey("tables.Staff", models.PROTECT, null=True, db_index=False)
    started_at = models.DateTimeField()
    gaming_day = models.DateField()
    shift = models.CharField(max_length=20)
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)

    # The rest is filled in when the round ends, and again by a correction.
    finished_at = models.DateTimeField(null=True)
    #: A `RoundRecord`, as JSON: a copy of the log's last word on this round.
    record = CompressedTextField(default="")
    dealer_cards = models.CharField(max_length=60, blank=True)
    staked = MoneyField(default=0)
    house_win = MoneyField(default=0)
    marker_count = models.PositiveSmallIntegerField(default=0)
    #: What made it an exception, as words from `RoundRecord.flags`.
    flags = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_round"),
            models.UniqueConstraint(
                fields=["table"], condition=Q(status="playing"), name="one_round_in_play"
            ),
            models.CheckConstraint(
                condition=~Q(status="void") | Q(house_win=0), name="void_wins_nothing"
            ),
        ]
        indexes = [
            # Holds all that the win report and the dashboard add up, so they read no round.
            models.Index(
                fields=[
                    "gaming_day",
                    "table",
                    "shift",
                    "status",
                    "house_win",
                    "number",
                    "started_at",
                ],
                name="round_takings",
            ),
            models.Index(fields=["gaming_day", "table"]),
            models.Index(fields=["started_at", "id"]),
            models.Index(fields=["gaming_day", "started_at"]),
            models.Index(fields=["table", "started_at"]),
            models.Index(fields=["table", "gaming_day"]),
            models.Index(fields=["dealer", "started_at"]),
            models.Index(fields=["number"]),
            models.Index(fields=["marker_count"]),
            models.Index(fields=["flags"]),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}-{self.number}"


class Hand(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="hands", db_index=False)
    box = models.PositiveSmallIntegerField()
    #: From 1, in the order of play.
    number = models.PositiveSmallIntegerField()
    cards = models.CharField(max_length=70, blank=True)
    total = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "box", "number"], name="one_hand"),
            models.CheckConstraint(
                condition=Q(box__range=(1, 7), number__range=(1, 4)), name="hand_on_a_box"
            ),
        ]


class Wager(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="wagers", db_index=False)
    box = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(default=1)
    #: "main", "insurance", "for_dealer" or a side bet's id.
    kind = models.CharField(max_length=20)
    hand_number = models.PositiveSmallIntegerField()
    sitting = models.ForeignKey("tables.Sitting", models.PROTECT, null=True, related_name="wagers")
    stake = MoneyField()
    #: The stake as first placed, on which an edge is reckoned: none for a hand made by a split.
    first_stake = MoneyField()
    #: The worth of the Free Bet markers beside the stake.
    free_stake = MoneyField()
    #: Empty while undecided.
    outcome = models.CharField(max_length=10, blank=True)
    #: The player's gain, beyond the stake.
    net = MoneyField()
    line = models.CharField(max_length=20, blank=True)
    rounding = MoneyField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "box", "place", "kind", "hand_number"], name="one_wager"
            ),
            models.CheckConstraint(
                condition=Q(stake__gte=0, free_stake__gte=0) & ~Q(stake=0, free_stake=0),
                name="wager_is_staked",
            ),
            models.CheckConstraint(
                condition=Q(net__gte=-models.F("stake")), name="loses_only_its_stake"
            ),
        ]
        indexes = [
            models.Index(fields=["stake"]),
            models.Index(fields=["net"]),
            models.Index(fields=["kind", "net"]),
        ]


class FreeBetMarker(models.Model):
    class Reason(models.TextChoices):
        SPLIT = "split", _("Free split")
        DOUBLE = "double", _("Free double")

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="markers", db_index=False)
    place = models.PositiveSmallIntegerField(default=1)
    reason = models.CharField(max_length=8, choices=Reason)
    worth = MoneyField()
    paid = MoneyField()
    #: False while it lies on the felt.
    is_collected = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "place", "reason"], name="one_marker_a_reason"),
            models.CheckConstraint(
                condition=Q(worth__gt=0) & (Q(paid=0) | Q(paid=models.F("worth"))),
                name="marker_pays_its_worth_or_nothing",
            ),
        ]
