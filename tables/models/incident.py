"""Conversations, disputes and handovers. No log has their kinds, their players or their words."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.core.message import Message
from tables.models.fields import MessageField
from tables.models.player import Player
from tables.models.record import Record


class Incident(Record):
    """Its player, outcome and follow-up date are the latest that its notes give."""

    class Kind(models.TextChoices):
        CONVERSATION = "conversation", _("Conversation")
        DISPUTE = "dispute", _("Dispute")
        HANDOVER = "handover", _("Handover")

    #: One series for the whole casino, with no gaps.
    number = models.BigIntegerField(primary_key=True)
    kind = models.CharField(max_length=12, choices=Kind)
    #: Any of a person's records. Find a person's incidents by `Player.records`.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="incidents")
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, related_name="+")
    round_number = models.BigIntegerField(null=True)
    #: What the alert said, if the incident began with one.
    alert_message = MessageField(null=True)
    opened_at = models.DateTimeField()
    opened_by = models.CharField(max_length=80)
    gaming_day = models.DateField(db_index=True)
    shift = models.CharField(max_length=20)
    #: Empty while the incident is open.
    outcome = models.CharField(max_length=300, blank=True)
    #: Empty once it has been followed up.
    follow_up_on = models.DateField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(round_number=None) | Q(table__isnull=False), name="round_has_a_table"
            )
        ]
        indexes = [models.Index(fields=["number"], condition=Q(outcome=""), name="incident_open")]

    def __str__(self) -> str:
        return gettext("{kind} {number}").format(kind=self.get_kind_display(), number=self.number)

    @property
    def is_open(self) -> bool:
        return not self.outcome

    @property
    def gist(self) -> Message | str:
        """What it began with."""
        return self.alert_message or next((note.text for note in self.notes.all()), "")

    @property
    def goodwill(self) -> int:
        """What the player has been paid, and has kept."""
        return sum(self.payments.filter(void=None).values_list("amount", flat=True))

    @property
    def cameras(self) -> list[str]:
        """Every camera reference, oldest first. Prefetch `notes` for a list of incidents."""
        return list(dict.fromkeys(note.camera for note in self.notes.all() if note.camera))


class IncidentNote(Record):
    """One addition to an incident, which is never changed. An empty column changes nothing."""

    incident = models.ForeignKey(Incident, models.PROTECT, related_name="notes")
    #: The form that sent it, so that it is added once.
    form_id = models.UUIDField(unique=True)
    at = models.DateTimeField()
    author = models.ForeignKey("tables.Staff", models.PROTECT, null=True, related_name="+")
    written_by = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    camera = models.CharField(max_length=120, blank=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=300, blank=True)
    follow_up_on = models.DateField(null=True)
    #: The follow-up that was waiting has been done.
    ends_follow_up = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
