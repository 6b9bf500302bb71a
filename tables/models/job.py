from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models.clock import trusted_now
from tables.models.fields import MessageField


class Job(models.Model):
    """A piece of background work. Being a row, it survives a restart."""

    unchecked_because = "It is work in hand. Whatever it changes is logged as it is done."

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Ready")
        FAILED = "failed", _("Failed")

    PENDING = (Status.WAITING, Status.RUNNING)
    KEPT_FOR = timedelta(days=7)

    #: The name of a `JobKind`.
    kind = models.CharField(max_length=20)
    #: As JSON.
    arguments = models.TextField()
    #: The `Actor.identity` of whoever asked for it. The casino's own jobs have none: such a job is
    #: tried again after a failure, and deleted when it is done.
    owner = models.CharField(max_length=40, blank=True)
    #: The name of the file that the job makes, if any.
    file_name = models.CharField(max_length=100, blank=True)
    asked_at = models.DateTimeField(default=trusted_now)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    #: This rises for as long as the job's worker is alive.
    renewals = models.BigIntegerField(default=0)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(null=True)
    fault = MessageField(null=True)

    @staticmethod
    def folder() -> Path:
        folder: Path = settings.DATA_DIR / "exports"
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder

    @property
    def path(self) -> Path:
        return self.folder() / f"{self.id}-{self.file_name}"

    @property
    def drafts(self) -> Path:
        return self.folder() / f"{self.id}.drafts"

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    def claim(self) -> bool:
        """Begins another attempt. False if the row has changed since it was read."""
        self.attempts = 1 if self.status == self.Status.FAILED else self.attempts + 1
        unchanged = Job.objects.filter(id=self.id, renewals=self.renewals)
        afresh = {"status": self.Status.RUNNING, "done": 0, "fault": None}
        return bool(unchanged.update(renewals=self.renewals + 1, attempts=self.attempts, **afresh))

    def renew(self, **columns: object) -> bool:
        """Keeps this attempt's claim. False if the job has been deleted or claimed again."""
        return bool(self.while_claimed().update(renewals=models.F("renewals") + 1, **columns))

    def while_claimed(self) -> "models.QuerySet[Job]":
        return Job.objects.filter(id=self.id, attempts=self.attempts)
