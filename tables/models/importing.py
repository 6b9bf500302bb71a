from django.db import models


class ImportPart(models.Model):
    """Some of an import of players. `tables.importing.player_parts` says why it is stored."""

    unchecked_because = "It is work in hand. Each player is logged as it is written."

    job = models.ForeignKey("tables.Job", models.CASCADE, related_name="parts")
    steps = models.TextField()
