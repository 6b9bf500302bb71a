"""The append-only logs: one for each table, and one for the office."""

from collections.abc import Collection
from hashlib import sha256
from typing import Any

import msgspec
from django.db import models
from django.db.models.functions import Concat

#: The log of whatever belongs to no table: staff, access, rule sets, exports.
OFFICE_LOG = "office"
FIRST_HEAD = "0" * 64


def chain(previous_hash: str, text: str) -> str:
    return sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


class LogKeeper(models.Model):
    """The row that is locked while its log grows."""

    log_length = models.BigIntegerField(default=0, editable=False)
    log_head = models.CharField(max_length=64, default=FIRST_HEAD, editable=False)

    class Meta:
        abstract = True


class Event(models.Model):
    """`text` is the record, and is what the hash covers. Other columns repeat it for searching."""

    #: A table's code, or OFFICE_LOG.
    log = models.CharField(max_length=12)
    number = models.BigIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=32)
    round_number = models.BigIntegerField(null=True)
    text = models.TextField()
    hash = models.CharField(max_length=64)

    #: On the first event of a command or reading, so that sending it again changes nothing.
    command_id = models.UUIDField(null=True)
    #: A keyed digest of the command: a plain one would give away a face-down card.
    fingerprint = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "number"], name="event_numbered_once"),
            models.UniqueConstraint(fields=["command_id", "log"], name="command_applied_once"),
            models.CheckConstraint(condition=models.Q(number__gte=1), name="event_from_one"),
        ]
        indexes = [
            models.Index(fields=["log", "round_number"]),
            models.Index(fields=["kind", "at"]),
        ]

    def __str__(self) -> str:
        return f"{self.log} #{self.number} {self.kind}"

    @property
    def content(self) -> dict[str, Any]:
        return msgspec.json.decode(self.text, type=dict[str, Any])


def of_kinds(events: models.QuerySet[Event], kinds: Collection[str]) -> models.QuerySet[Event]:
    """Written so that neither database leaves one log's own order for the index on kinds."""
    plain_kind = Concat("kind", models.Value(""))
    return events.alias(plain_kind=plain_kind).filter(plain_kind__in=kinds)
