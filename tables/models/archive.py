"""Which stretches of the tables' logs have moved into files."""

from django.db import models

from tables.models.log import Stretch
from tables.models.tray import Booked


class Archive(Booked, Stretch):
    """One file."""

    #: Its path in the folder of archives.
    file = models.CharField(max_length=80)
    size = models.BigIntegerField()
    manifest_sha256 = models.CharField(max_length=64)

    #: The last round that ended in it, or 0.
    last_ended = models.BigIntegerField()
    #: The last reading from each agent's spool, in a file of 0.2.0. Later ones have `Receipt`s.
    spools = models.JSONField()

    class Meta(Booked.Meta):
        abstract = False
        constraints = [
            *Booked.Meta.constraints,
            models.UniqueConstraint(fields=["table", "upto"], name="archived_once"),
        ]

    @classmethod
    def holds_round(cls, table_code: str, number: int) -> bool:
        return cls.objects.filter(table=table_code, last_ended__gte=number).exists()

    @classmethod
    def last_reading(cls, table_code: str, spool: str) -> int:
        holding = cls.objects.filter(table=table_code, spools__has_key=spool).order_by("-upto")
        spools = holding.values_list("spools", flat=True).first()
        return int(spools[spool]) if spools else 0
