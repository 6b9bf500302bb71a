from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q

from tables.blackjack.rules.slots import Slot, slot_at, slot_label
from tables.core.message import Value
from tables.models.fields import MoneyField
from tables.models.player import Player


class Sitting(models.Model):
    """One person's stay at a table, on up to three boxes or behind one."""

    TIMES = ("started_at", "ended_at", "starts_ahead", "ends_ahead")

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="sittings")
    seat = models.ForeignKey("tables.Seat", models.PROTECT)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="sittings")
    #: The seat's own box first, then the neighbours that it has claimed.
    boxes = models.JSONField(default=list)
    #: Over 1 for somebody who stands behind the seat's box.
    place = models.PositiveSmallIntegerField(default=1)
    side_bets = models.JSONField(default=list)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    #: How many seconds each of those is ahead of the true time, after a jump of the clock.
    starts_ahead = models.BigIntegerField(default=0)
    ends_ahead = models.BigIntegerField(default=0)
    balance = MoneyField(default=0)
    #: What a correction could not take from the balance. Negative when the house owes.
    owed = MoneyField(default=0)
    #: What an ended sitting lost, by gaming day. Empty unless it has been added up.
    losses = models.JSONField(default=dict)
    #: What was chosen at the seat. It passes to whoever the sitting is given to while it lasts.
    language = models.CharField(max_length=35, db_default="", default="")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="balance_not_negative"),
            models.CheckConstraint(
                condition=Q(ended_at=None) | Q(balance=0), name="ended_with_no_balance"
            ),
            models.UniqueConstraint(
                fields=["table", "seat", "place"],
                condition=Q(ended_at=None),
                name="one_sitting_a_seat",
            ),
        ]
        indexes = [
            models.Index(fields=["table"], condition=~Q(owed=0), name="sitting_in_debt"),
            models.Index(
                fields=["ended_at"], condition=Q(ended_at__isnull=False), name="sitting_left"
            ),
            models.Index(
                fields=["table", "ended_at"],
                condition=Q(ended_at__isnull=False),
                name="sitting_left_a_table",
            ),
        ]

    @staticmethod
    def with_players(ids: Collection[int]) -> dict[int, "Sitting"]:
        """By id, for reading many. Each player is read once, however often they sat."""
        sittings = Sitting.objects.defer("side_bets", "losses").in_bulk(ids)
        named = [it for it in sittings.values() if it.player_id]
        records = Player.objects.select_related("merged_into").order_by()
        players = records.in_bulk({it.player_id for it in named})
        for sitting in named:
            sitting.player = players[sitting.player_id]
        return sittings

    def spell(self, now: datetime) -> tuple[datetime, datetime]:
        """When it truly began and ended, or `now` if it has not."""
        start = self.started_at - timedelta(seconds=self.starts_ahead)
        end = self.ended_at - timedelta(seconds=self.ends_ahead) if self.ended_at else now
        return start, max(start, end)

    @staticmethod
    def lately(since: datetime) -> Q:
        """A filter for those whose `spell` may reach `since`. Only `spell` can say if it does."""
        return Q(ended_at=None) | Q(ended_at__gte=since) | ~Q(ends_ahead=0)

    @property
    def home_box(self) -> int:
        return int(self.boxes[0])

    @property
    def home(self) -> Slot:
        return slot_at(self.home_box, self.place)

    @property
    def seat_label(self) -> Value:
        """For a sentence's `{box}`."""
        return slot_label(self.home)
