"""What finished shoes show of each player, and what surveillance keeps about them."""

from django.db import models
from django.db.models import F, Q

from tables.models.fields import CompressedTextField
from tables.models.player import Player
from tables.models.record import Record
from tables.models.round import Shoe
from tables.models.sitting import Sitting

_MADE_AGAIN = "It follows from the rounds, and `cutcard reassess` makes it again."
_OUT_OF_DATE = Q(changes__gt=F("changes_judged"))


class Bookmark(models.Model):
    """How far one log has been assessed."""

    unchecked_because = _MADE_AGAIN

    log = models.CharField(primary_key=True, max_length=12)
    #: Corrections, namings and merges up to this event have been followed.
    event = models.BigIntegerField()
    shoe = models.BigIntegerField(default=0)


class Assessment(models.Model):
    """The verdict on one person's play or, while nobody has named them, on one sitting's."""

    unchecked_because = _MADE_AGAIN

    player = models.OneToOneField(Player, models.PROTECT, null=True, related_name="+")
    sitting = models.OneToOneField(Sitting, models.PROTECT, null=True, related_name="+")
    #: The verdict is out of date while these differ.
    changes = models.BigIntegerField(default=0)
    changes_judged = models.BigIntegerField(default=0)

    #: `tables.blackjack.assessing.verdict.Verdict`, as JSON. The rest repeats it, for ranking.
    figures = models.TextField(blank=True)
    flags = models.CharField(max_length=40, blank=True)
    #: What the player's choices were expected to win.
    gain = models.FloatField(default=0)
    last_played = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=~Q(flags=""), name="assessment_found"),
            models.Index(fields=["id"], condition=_OUT_OF_DATE, name="assessment_out_of_date"),
        ]

    @classmethod
    def out_of_date(cls) -> models.QuerySet["Assessment"]:
        return cls.objects.filter(_OUT_OF_DATE)

    @classmethod
    def of_seers(cls) -> models.QuerySet["Assessment"]:
        """Those who were found to use the hole card."""
        return cls.objects.exclude(flags="").filter(flags__contains="hole_card")


class ShoeVisit(models.Model):
    unchecked_because = _MADE_AGAIN

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="visits")
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="+")
    #: The shoe was long enough to count.
    has_count = models.BooleanField()
    #: `tables.blackjack.assessing.visit.Visit`, as JSON.
    figures = CompressedTextField(default="")
    #: Whether bets behind this player were priced as if the hole card was seen. None without any.
    priced_as_seer = models.BooleanField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["priced_as_seer", "assessment"],
                condition=Q(priced_as_seer__isnull=False),
                name="visit_with_bets_behind",
            )
        ]


class SittingWorth(models.Model):
    """What ratings add up: a visit's `Worth`, by sitting and gaming day."""

    unchecked_because = _MADE_AGAIN

    FIGURES = (
        *("mistakes", "usual_insurance", "raises", "presence", "seeing"),
        *("played_by_others", "played_blind_by_others"),
    )

    visit = models.ForeignKey(ShoeVisit, models.CASCADE, related_name="+")
    sitting = models.ForeignKey(Sitting, models.PROTECT, related_name="+")
    gaming_day = models.DateField(db_index=True)
    mistakes = models.FloatField()
    usual_insurance = models.FloatField()
    raises = models.FloatField()
    presence = models.FloatField()
    seeing = models.FloatField()
    played_by_others = models.FloatField(default=0)
    played_blind_by_others = models.FloatField(default=0)


class CaseNote(Record):
    """Never edited. One about an unnamed sitting follows it when it is named."""

    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    sitting = models.ForeignKey(Sitting, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    written_by = models.CharField(max_length=80)
    at = models.DateTimeField()


class Watch(Record):
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    set_by = models.CharField(max_length=80)
    since = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(ended_at=None), name="watched_once"
            )
        ]


class SightingSeen(Record):
    """Somebody has acknowledged that a watched player sat down."""

    sitting = models.OneToOneField(Sitting, models.PROTECT, related_name="sighting_seen")
    seen_by = models.CharField(max_length=80)
    at = models.DateTimeField()
