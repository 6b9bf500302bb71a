from django.db import models


class Stint(models.Model):
    """One dealer's time at one table, from tapping in to being relieved."""

    unchecked_because = "It repeats the logged changes of dealer, and no money depends on it."

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    dealer = models.ForeignKey("tables.Staff", models.PROTECT, related_name="+", db_index=False)
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)
    #: When the dealer's last break ended, which may have been several tables ago.
    on_since = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=models.Q(ended_at=None), name="one_dealer_a_table"
            )
        ]
        indexes = [models.Index(fields=["dealer", "ended_at"], name="stints_of_a_dealer")]

    def __str__(self) -> str:
        return f"{self.dealer} at {self.table_id}"
