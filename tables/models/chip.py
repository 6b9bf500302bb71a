"""The casino's RFID chips."""

from collections import defaultdict
from collections.abc import Collection
from hashlib import sha256
from typing import Any

import msgspec
from django.db import models

from tables.models.record import Record


class ChipList(Record):
    """One import. Its chips mean nothing until it is accepted, so it can be written in parts."""

    begun_at = models.DateTimeField(auto_now_add=True)
    #: The order in which lists were accepted.
    place = models.IntegerField(null=True, unique=True)
    #: A digest of an accepted list's chips, which are too many to be stamped one by one.
    digest = models.CharField(max_length=64, default="")

    def __str__(self) -> str:
        return f"Chip list {self.id}"

    @classmethod
    def unstamped(cls) -> list[str]:
        return ["begun_at"]


class Chip(models.Model):
    """A later list's word on a tag replaces an earlier one's."""

    tag = models.CharField(max_length=16)
    listed_in = models.ForeignKey(ChipList, models.CASCADE, db_index=False, related_name="+")
    value = models.BigIntegerField()
    is_withdrawn = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["tag"])]

    @staticmethod
    def digests(chips: models.QuerySet["Chip"]) -> dict[int, str]:
        """One for each list that these are in."""
        digests = defaultdict[int, Any](sha256)
        rows = chips.order_by("id").values_list("listed_in", "tag", "value", "is_withdrawn")
        for row in rows.iterator():
            digests[row[0]].update(msgspec.json.encode(row))
        return {id_: digest.hexdigest() for id_, digest in digests.items()}

    @classmethod
    def as_listed(cls, tags: Collection[str]) -> dict[str, tuple[int, bool]]:
        """Each chip's value, and whether it is withdrawn."""
        rows = cls.objects.filter(tag__in=tags).values_list(
            "listed_in__place", "tag", "value", "is_withdrawn"
        )
        accepted = sorted(row for row in rows if row[0])
        return {tag: (value, is_withdrawn) for _place, tag, value, is_withdrawn in accepted}
