from django.db import models
from django.utils import timezone

from tables.models.staff import Role


class Token(models.Model):
    """What an agent, a paired screen or a program holds. Only its digest is stored."""

    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=80)
    role = models.CharField(max_length=16, choices=Role)
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, blank=True)
    seat = models.ForeignKey("tables.Seat", models.PROTECT, null=True, blank=True)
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
                    role__in=[Role.PIT, Role.AUDITOR, Role.ADMINISTRATOR, Role.SURVEILLANCE]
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
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
