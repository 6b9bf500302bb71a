from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class ExportJob(models.Model):
    """An export too large to write while the browser waits. Being a row, it survives a restart."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        WRITING = "writing", _("Writing")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Failed")

    #: `tables.audit.exports.orders.Order`, as JSON.
    order = models.TextField()
    file_name = models.CharField(max_length=100)
    #: As in `Actor.identity`. Nobody else may fetch the file.
    identity = models.CharField(max_length=40)
    asked_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(null=True)
    fault = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.file_name

    @staticmethod
    def folder() -> Path:
        folder: Path = settings.DATA_DIR / "exports"
        folder.mkdir(mode=0o700, exist_ok=True)
        return folder

    @property
    def path(self) -> Path:
        return self.folder() / f"{self.id}-{self.file_name}"

    @property
    def is_pending(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.WRITING)
