from django.db import models

from tables.models.fields import MoneyField


class SwingMark(models.Model):
    """How far a table or a player had swung when the pit was told, so that it is told once."""

    unchecked_because = "It only keeps an alert from being raised twice."

    gaming_day = models.DateField()
    #: A table, or a person by one of their sittings, so that it outlasts naming and merging.
    subject = models.CharField(max_length=32)
    #: The multiple of the set amount that the house's win has reached. It is negative for a loss.
    line = MoneyField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gaming_day", "subject"], name="one_mark_a_swing")
        ]
