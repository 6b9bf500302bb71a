"""An import of players that is under way. `tables.importing.player_parts` says why it is stored."""

from django.db import models
from django.utils import timezone


class PendingImport(models.Model):
    #: The `Actor` in whose name its changes are logged.
    by = models.JSONField()
    is_accepted = models.BooleanField(default=False)
    worked_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"import {self.id}"


class ImportPart(models.Model):
    pending = models.ForeignKey(PendingImport, models.CASCADE, related_name="parts")
    steps = models.TextField()

    def __str__(self) -> str:
        return f"part {self.id} of {self.pending}"
