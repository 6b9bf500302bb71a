from django.contrib.auth import hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from tables.core.actor import Role
from tables.models.fields import MessageField
from tables.models.record import Record, RecordQuerySet

STAFF_ROLES = (
    Role.DEALER,
    Role.PIT,
    Role.CAGE,
    Role.COUNT_ROOM,
    Role.SURVEILLANCE,
    Role.MANAGER,
    Role.AUDITOR,
    Role.ADMINISTRATOR,
)


class StaffManager(BaseUserManager["Staff"]):
    def get_queryset(self) -> RecordQuerySet["Staff"]:
        return RecordQuerySet(self.model)


class Staff(Record, AbstractBaseUser):
    username = models.CharField(_("username"), max_length=40, unique=True)
    name = models.CharField(_("name"), max_length=80)
    role = models.CharField(
        _("role"), max_length=16, choices=[(role.value, role.label) for role in STAFF_ROLES]
    )
    #: Typed with the PIN at a table, where there may be only a number pad.
    badge = models.PositiveIntegerField(_("badge number"), unique=True, null=True, blank=True)
    pin_hash = models.CharField(max_length=128, blank=True, editable=False)
    wrong_pins = models.PositiveSmallIntegerField(default=0, editable=False)
    last_wrong_pin_at = models.DateTimeField(null=True, editable=False)
    is_active = models.BooleanField(_("active"), default=True)
    tables = models.ManyToManyField(
        "tables.Table",
        verbose_name=_("tables"),
        blank=True,
        related_name="assigned_staff",
        help_text=_("Leave empty for every table."),
    )

    objects = StaffManager()  # type: ignore[assignment, misc]
    #: The password's stored hash, if `check_password` has made a stronger one.
    outdated_hash = ""

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name", "role"]

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def identity(self) -> str:
        return f"staff:{self.id}"

    @classmethod
    def unstamped(cls) -> list[str]:
        return ["last_login", "wrong_pins", "last_wrong_pin_at"]

    def check_password(self, raw_password: str) -> bool:
        """Django's own would save the stronger hash without logging it."""

        def hash_again(password: str) -> None:
            self.outdated_hash, self.password = self.password, hashers.make_password(password)

        return hashers.check_password(raw_password, self.password, hash_again)

    def hash_pin(self, pin: str) -> str:
        # A PIN is too short for a slow hash to protect; a key outside the database does.
        return salted_hmac("pin", f"{self.pk}:{pin}", algorithm="sha256").hexdigest()


class Notice(models.Model):
    """News for one person, shown on the next page that they open and then deleted."""

    unchecked_because = "It repeats an answer that is logged."

    staff = models.ForeignKey(Staff, models.PROTECT, related_name="notices")
    message = MessageField()

    def __str__(self) -> str:
        return str(self.message)
