from django.db import models
from django.utils import timezone

from tables.models.record import Record
from tables.models.table import RuleSet


class Proposal(Record):
    """A rule set that favours the player, waiting for a second person. The verdict deletes it."""

    name = models.CharField(max_length=60, unique=True)
    version = models.PositiveIntegerField()
    game = models.CharField(max_length=16)
    options = models.JSONField()
    asked_by = models.ForeignKey("tables.Staff", models.PROTECT)
    asked_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.rule_set)

    @property
    def rule_set(self) -> RuleSet:
        """Unsaved, so that no table can use it."""
        return RuleSet(name=self.name, version=self.version, game=self.game, options=self.options)


class TermsProposal(Record):
    """A table's rule set, smallest chip and limits that favour the player, waiting likewise."""

    table = models.OneToOneField("tables.Table", models.PROTECT, related_name="+")
    terms = models.JSONField()
    #: None for an import from the command line.
    asked_by = models.ForeignKey("tables.Staff", models.PROTECT, null=True, related_name="+")
    asked_as = models.CharField(max_length=80)
    asked_at = models.DateTimeField(default=timezone.now)
