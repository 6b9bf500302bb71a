"""One day with a lucky player, a poor one and a mispay. Amounts are whole units."""

import json
from datetime import UTC, date, datetime
from unittest.mock import patch

from django.utils import timezone

from tables.core.actor import Role
from tables.models import SittingWorth
from tables.surveillance.assessor import catch_up
from tests.access.cast import signed_in
from tests.cage.counted_table import PLAYER_WINS, CountedTable
from tests.players.limits.guest import house

DAY = date(2026, 3, 1)
#: The player draws to 20 against a 6, and busts.
HITS_TWENTY = "TS 6D QH hit 9C"


def plant():
    """Lucy wins 3 bets of 400. Paul throws away 2 of 100, and leaves with 75 too much."""
    house(assesses_play=True)
    for code, name, bet, rounds, overpaid in (
        ("T1", "Lucy Lucky", 400, [PLAYER_WINS] * 3, 0),
        ("T2", "Paul Poor", 100, [HITS_TWENTY] * 2, 75),
    ):
        table = CountedTable(code)
        table.buy_in(1, 1_000, player=name)
        for cards in rounds:
            table.round(cards, {1: bet})
        table.send("shuffle")
        table.shuffle_if_due()
        table.drop(table.close(table.expected - overpaid, "Counted twice"), 1_000)
    catch_up()


def seed():
    """Runs in a casino's own process."""
    with patch.object(timezone, "now", lambda: datetime(2026, 3, 1, 12, tzinfo=UTC)):
        plant()
    pauls = SittingWorth.objects.get(sitting__player__name="Paul Poor")
    print(json.dumps(signed_in("manager", Role.MANAGER, None) | {"mistakes": pauls.mistakes}))
