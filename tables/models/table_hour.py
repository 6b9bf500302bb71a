"""How busy each table was, hour by hour. `tables.summaries.hours` derives every row."""

from django.db import models

from tables.models.fields import MoneyField

#: The columns that count main bets by size, each with its largest bet, in minimums.
BET_BANDS = {
    "bets_at_minimum": 1,
    "bets_to_double": 2,
    "bets_to_fivefold": 5,
    "bets_higher": float("inf"),
}


class TableHour(models.Model):
    """One table's clock hour under one game, minimum and number of seats.

    A table that changes any of those has several rows for the hour, and a closed table has none.
    At a rated table, rounds and bets are estimated from its sittings and rating cards.
    """

    unchecked_because = "It is summed from rounds, ratings and the log, and can be summed again."

    table = models.ForeignKey("tables.Table", models.PROTECT, related_name="+", db_index=False)
    gaming_day = models.DateField()
    #: On the casino's clock, 0 to 23. One that comes twice in a gaming day holds both times.
    hour = models.PositiveSmallIntegerField()
    #: As people call it, such as "Free Bet Blackjack".
    game = models.CharField(max_length=60)
    min_bet = MoneyField()
    seats = models.PositiveSmallIntegerField()
    is_rated = models.BooleanField(default=False)
    is_made_up = models.BooleanField(default=False)

    open_seconds = models.PositiveIntegerField(default=0)
    #: While every box was played.
    full_seconds = models.PositiveIntegerField(default=0)
    #: Boxes played, times how long. Over `open_seconds` times `seats`, it is the occupancy.
    box_seconds = models.PositiveIntegerField(default=0)
    #: The same for people. One on several boxes counts once, and one who bets behind not at all.
    player_seconds = models.PositiveIntegerField(default=0)

    #: Void rounds take time, but add to nothing from here on.
    rounds = models.PositiveIntegerField(default=0)
    #: Added up over the rounds.
    boxes = models.PositiveIntegerField(default=0)
    #: The main bets as first placed, with those behind.
    staked = MoneyField(default=0)
    #: On those bets and on side bets.
    theoretical_win = MoneyField(default=0)
    bets_at_minimum = models.PositiveIntegerField(default=0)
    bets_to_double = models.PositiveIntegerField(default=0)
    bets_to_fivefold = models.PositiveIntegerField(default=0)
    bets_higher = models.PositiveIntegerField(default=0)
    #: Rounds and the seconds that they took, by number of players: {"3": [52, 1790]}. Shuffles
    #: count and idle time does not. Empty at a rated table, whose pace is only assumed.
    pace = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["gaming_day", "table"], name="hours_of_a_day")]

    @property
    def bets(self) -> int:
        return sum(getattr(self, band) for band in BET_BANDS)
