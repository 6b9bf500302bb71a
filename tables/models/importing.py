from django.db import models


class ImportPart(models.Model):
    """Some of an import of players. `tables.importing.player_parts` says why it is stored."""

    job = models.ForeignKey("tables.Job", models.CASCADE, related_name="parts")
    steps = models.TextField()

    def __str__(self) -> str:
        return f"part {self.id} of {self.job}"
