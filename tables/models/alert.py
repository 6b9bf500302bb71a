from collections.abc import Callable, Iterable
from typing import Any

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.core.message import Message
from tables.models.fields import MessageField


def alert_kinds() -> list[tuple[str, Any]]:
    """Being a function, it spares each new kind a migration."""
    return Alert.Kind.choices


class Alert(models.Model):
    unchecked_because = "It draws the eye to a fact that is itself logged, or is looked for again."

    class Kind(models.TextChoices):
        """The most urgent first."""

        IMPOSSIBLE_CARD = "impossible_card", _("Impossible card")
        APPROVAL = "approval", _("Approval waiting")
        CALL = "call", _("Dealer's call")
        EXCLUDED = "excluded", _("Excluded player")
        LIMIT = "limit", _("Player's limit")
        IDENTIFY = "identify", _("Identification")
        DEVICE = "device", _("Device trouble")
        STALLED = "stalled", _("Stalled round")
        HOLE_CARD = "hole_card", _("Hole card shown")
        BET_MOVED = "bet_moved", _("Bet changed in play")
        MISPAY = "mispay", _("Mispay")
        STRANGE_CHIP = "strange_chip", _("Unknown or withdrawn chip")
        FILL = "fill", _("Fill on its way")
        SECOND_PERSON = "second_person", _("Second person wanted")
        VERIFY_FAILED = "verify_failed", _("Records do not verify")
        LOW_DISK = "low_disk", _("Disk nearly full")
        NO_STANDBY = "no_standby", _("No standby")
        BACKUP = "backup", _("Backup trouble")
        CLOCK = "clock", _("Clock jumped")
        BREACHES = "breaches", _("Repeated rule breaches")
        OWED = "owed", _("Money owed")
        VARIANCE = "variance", _("Variance")
        CASH = "cash", _("Cash threshold")
        HARM = "harm", _("Reason for a conversation")
        LIMIT_NEAR = "limit_near", _("Player near a limit")
        SWING = "swing", _("Large swing")
        BREAK_DUE = "break_due", _("Break due")
        LOW_TRAY = "low_tray", _("Low tray")
        LARGE_BET = "large_bet", _("Large bet")
        LARGE_PAYOUT = "large_payout", _("Large payout")
        TABLES_FULL = "tables_full", _("Tables full")

    #: These could be used to find people who lose, so they are only for looking after them.
    PRIVATE_KINDS = (Kind.LIMIT, Kind.LIMIT_NEAR, Kind.HARM)

    kind = models.CharField(max_length=16, choices=alert_kinds)
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, related_name="alerts")
    #: Names the fact that the alert is about, so that it is raised once while that stands.
    key = models.CharField(max_length=80)
    message = MessageField()
    #: The page on which it is seen to, if there is one.
    link = models.CharField(max_length=120, blank=True)
    raised_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    #: Who acknowledged it. Empty if it cleared itself.
    closed_by = models.CharField(max_length=80, blank=True)
    #: A timed check still finds its cause, so it is not raised again, even once acknowledged.
    cause_remains = models.BooleanField(default=False)

    #: The feed has put it in the office's log.
    is_logged = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "key"], condition=models.Q(closed_at=None), name="raised_once"
            )
        ]
        indexes = [
            models.Index(fields=["raised_at"]),
            models.Index(fields=["id"], condition=models.Q(is_logged=False), name="alert_to_log"),
            models.Index(
                fields=["key"], condition=models.Q(cause_remains=True), name="alert_cause"
            ),
        ]

    def __str__(self) -> str:
        return str(self.message)

    @classmethod
    def raise_once(
        cls, kind: Kind, table_code: str | None, key: str, message: Message, link: str = ""
    ) -> None:
        key = f"{table_code}:{key}"
        alert = cls(kind=kind, table_id=table_code, key=key, message=message, link=link)
        Alert.objects.bulk_create([alert], ignore_conflicts=True)

    @classmethod
    def close(cls, kind: Kind, table_code: str | None, key: str, by: str = "") -> None:
        standing = cls.objects.filter(kind=kind, key=f"{table_code}:{key}", closed_at=None)
        standing.update(closed_at=timezone.now(), closed_by=by)

    @classmethod
    def follow(
        cls, kind: Kind, table_code: str | None, key: str, message: Message | None, link: str = ""
    ) -> None:
        """For a check that is made again and again: `message` is what it has found, if anything."""
        standing = cls.objects.filter(kind=kind, key=f"{table_code}:{key}", closed_at=None)
        cls.review(standing, lambda _alert: message)
        if message:
            cls.raise_once(kind, table_code, key, message, link)

    @classmethod
    def review(cls, alerts: Iterable["Alert"], now: Callable[["Alert"], Message | None]) -> None:
        """Give each standing alert the message that is true `now`, or close it if none is."""
        for alert in alerts:
            if (message := now(alert)) != alert.message:
                with transaction.atomic():
                    # Whoever holds the row may be waiting for this table. The next review serves.
                    row = cls.objects.filter(id=alert.id, closed_at=None)
                    if row.select_for_update(skip_locked=True):
                        change = {"message": message} if message else {"closed_at": timezone.now()}
                        row.update(**change)

    @property
    def is_private(self) -> bool:
        return self.kind in self.PRIVATE_KINDS

    @property
    def asks_to_stop(self) -> bool:
        """Somebody who was refused a buy-in, has a near name or shows no card may yet play on."""
        return self.kind == Alert.Kind.LIMIT and self.subject[0] == "stop"

    @property
    def subject(self) -> list[str]:
        """The parts of the key that it was raised with."""
        return self.key.split(":")[1:]
