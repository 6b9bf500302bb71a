import msgspec
from django.db import models
from django.utils import timezone

from tables.blackjack.rules.side_bets.bet import SideBet
from tables.models.record import Record


class OwnSideBet(Record):
    """A side bet that the casino wrote. A rule set that offers it keeps its own copy."""

    id = models.CharField(primary_key=True, max_length=20)
    definition = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.bet.name

    @property
    def bet(self) -> SideBet:
        return msgspec.convert(self.definition, SideBet)
