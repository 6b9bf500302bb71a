"""Which stretches of the tables' logs have moved into files."""

from django.db import models

from tables.models.tray import Booked

#: The kinds of event that leave the database, which are the bulk of a log. The rest stay as well
#: as being in the file, since the books cite them. A kind may be added, but never taken out.
ARCHIVED_KINDS = frozenset({
    "bets", "betting_reopened", "card", "card_burned", "card_keyed", "card_shown", "check_answered",
    "checkpoint", "cut_card", "decision", "hole_turned", "insurance", "insurance_closed",
    "key_ignored", "money_moved", "paid_pressed", "peek", "player_ready", "reread_dropped",
    "round_finished", "round_started", "sensed", "shoe_ended", "shuffle", "side_bets_chosen",
    "spots_swept",
})  # fmt: skip


class Archive(Booked):
    """One file: the events of a table after one number, up to another."""

    after = models.BigIntegerField()
    upto = models.BigIntegerField()
    #: The hash of event `upto`.
    head = models.CharField(max_length=64)
    #: Its path in the folder of archives.
    file = models.CharField(max_length=80)
    size = models.BigIntegerField()
    manifest_sha256 = models.CharField(max_length=64)

    # The rest say what is inside, so that a file is opened only if it is needed.
    since = models.DateTimeField()
    until = models.DateTimeField()
    first_round = models.BigIntegerField()
    last_round = models.BigIntegerField()
    #: The last round that ended in it, or 0.
    last_ended = models.BigIntegerField()
    #: Those of ARCHIVED_KINDS that it holds.
    kinds = models.JSONField()
    #: The number of the last reading from each agent's spool.
    spools = models.JSONField()

    class Meta(Booked.Meta):
        abstract = False
        constraints = [
            *Booked.Meta.constraints,
            models.UniqueConstraint(fields=["table", "upto"], name="archived_once"),
        ]

    def __str__(self) -> str:
        return self.file

    @classmethod
    def holds_round(cls, table_code: str, number: int) -> bool:
        return cls.objects.filter(table=table_code, last_ended__gte=number).exists()

    @classmethod
    def last_reading(cls, table_code: str, spool: str) -> int:
        holding = cls.objects.filter(table=table_code, spools__has_key=spool).order_by("-upto")
        spools = holding.values_list("spools", flat=True).first()
        return int(spools[spool]) if spools else 0
