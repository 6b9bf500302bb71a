"""What a manager wrote about a month whose hold was unusual."""

from django.db import models

from tables.models.record import Record


class Explanation(Record):
    """It is never changed. If a correction moves the month, another is added."""

    #: The month's first gaming day.
    month = models.DateField()
    game = models.CharField(max_length=60)
    text = models.TextField()
    #: The `MonthFigures` that its writer was shown.
    figures = models.JSONField()
    at = models.DateTimeField()
    author = models.ForeignKey("tables.Staff", models.PROTECT, null=True, related_name="+")
    written_by = models.CharField(max_length=80)

    class Meta:
        ordering = ["id"]
