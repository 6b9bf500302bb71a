from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Role
from tables.models.clock import trusted_now
from tables.models.record import Record


class Grant(models.TextChoices):
    """What another system's token may be allowed: the feed's types of item, and then routes."""

    ROUND = "round", _("Rounds")
    CORRECTION = "correction", _("Corrections")
    VOID = "void", _("Voids")
    SITTING = "sitting", _("Sittings and ratings")
    CASH = "cash", _("Cash")
    SLIP = "slip", _("Slips")
    GOODWILL = "goodwill", _("Goodwill payments")
    COUNT = "count", _("Counts")
    DROP = "drop", _("Drops")
    ALERT = "alert", _("Alerts")
    REPORTS = "reports", _("Read reports")
    PLAYERS = "players", _("Read players")
    CHANGE_PLAYERS = "change_players", _("Add, change and exclude players")


ROUTE_GRANTS = (Grant.REPORTS, Grant.PLAYERS, Grant.CHANGE_PLAYERS)
FEED_ITEMS = tuple(grant for grant in Grant if grant not in ROUTE_GRANTS)


class Token(Record):
    """What an agent, a paired screen or a program holds. Only its digest is stored."""

    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=80)
    role = models.CharField(max_length=16, choices=Role)
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, blank=True)
    seat = models.ForeignKey("tables.Seat", models.PROTECT, null=True, blank=True)
    #: For another system: its `Grant`s, and the codes of its tables unless it has them all.
    grants = models.JSONField(default=list)
    only_tables = models.JSONField(default=list)
    #: The person it acts for, if any.
    staff = models.ForeignKey("tables.Staff", models.PROTECT, null=True, blank=True)
    #: Held by a screen that typed a pairing code, and never shown to anyone.
    is_paired = models.BooleanField(default=False)
    issued_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(table__isnull=False)
                | models.Q(
                    role__in=[
                        Role.PIT,
                        Role.AUDITOR,
                        Role.ADMINISTRATOR,
                        Role.SURVEILLANCE,
                        Role.PROGRAM,
                        Role.MANAGER,
                    ]
                ),
                name="table_token_has_table",
            ),
            models.CheckConstraint(
                condition=models.Q(seat__isnull=False) | ~models.Q(role=Role.SEAT),
                name="seat_token_has_seat",
            ),
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def table_codes(self) -> list[str]:
        """Empty for every table."""
        return [self.table_id] if self.table_id else list(self.only_tables)

    @property
    def grants_text(self) -> str:
        return ", ".join(str(Grant(grant).label) for grant in self.grants)

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= trusted_now()
