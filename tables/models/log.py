"""The append-only logs: one for each table, and one for the office."""

from collections.abc import Collection

from django.db import models
from django.db.models.functions import Concat

from tables.core.event import FIRST_HEAD

#: The log of whatever belongs to no table: staff, access, rule sets, exports.
OFFICE_LOG = "office"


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


class Stretch(models.Model):
    """The events of a table after one number, up to another."""

    after = models.BigIntegerField()
    upto = models.BigIntegerField()
    #: The hash of event `upto`.
    head = models.CharField(max_length=64)
    # The rest say what is inside, so that it is opened only if it is needed.
    since = models.DateTimeField()
    until = models.DateTimeField()
    first_round = models.BigIntegerField()
    last_round = models.BigIntegerField()
    #: The routine kinds of event that it holds.
    kinds = models.JSONField()

    class Meta:
        abstract = True


class Pack(Stretch):
    """A few rounds' events in one row. Those that are not routine keep their own rows too."""

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    after_hash = models.CharField(max_length=64)
    #: A `tables.log.lines.Line` for each event, compressed with Zstandard.
    lines = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "upto", "after"], name="packed_once")
        ]
        indexes = [
            models.Index(fields=["table", "last_round", "first_round"]),
            models.Index(fields=["until", "since"]),
        ]


class Receipt(models.Model):
    """Stands in for the `command_id` of a packed event, in a fraction of the room."""

    unchecked_because = "It only recognises a command or a reading that is sent again."

    #: A digest of a log's name, with a command's id or an agent's spool.
    key = models.BigAutoField(primary_key=True)
    #: The event that answered the command, or the spool's last packed reading.
    number = models.BigIntegerField()


def of_kinds(events: models.QuerySet[Event], kinds: Collection[str]) -> models.QuerySet[Event]:
    """Written so that neither database leaves one log's own order for the index on kinds."""
    plain_kind = Concat("kind", models.Value(""))
    return events.alias(plain_kind=plain_kind).filter(plain_kind__in=kinds)
