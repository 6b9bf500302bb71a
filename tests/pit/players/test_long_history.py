"""A day's ratings read nothing of the stays that ended before it."""

from datetime import date

import pytest

from tables.models import Sitting
from tables.pit.players.ratings import ratings_between
from tests.pit.rated.rated_table import RatedTable
from tests.queries import steps_of

THIRD = date(2026, 3, 3)


@pytest.mark.parametrize("tables", [None, ["R1"]])
def test_earlier_rating_cards_are_not_read(db, clock, tables):
    def stay_on_the_first():
        clock(1, "12:00")
        table.rate_out(table.rate_in(1, 10), 0)
        clock(3, "12:00")

    def rated():
        return [it.sittings for it in ratings_between(THIRD, THIRD, tables)]

    table = RatedTable()
    table.rate_in(2, 10)
    stay_on_the_first()
    assert rated() == [[Sitting.objects.get(ended_at=None)]]
    few = steps_of(rated)

    for _stay in range(10):
        stay_on_the_first()
    assert steps_of(rated) <= few + 10
