"""A chip table, and the supervisor who switches it to rated play and back."""

from datetime import date

import pytest

from tables.models import Sitting
from tests.audit.proof.tampering import check
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.pit.supervisor import Supervisor

AT, DAY = "/pit/tables/T1", date(2026, 3, 1)


class SwitchedTable(CountedTable):
    def __init__(self, **settings):
        super().__init__(**settings)
        self.boss = Supervisor()

    def to_rated(self, worth, send="book", **typed):
        typed = {"chip_50": str(worth), "reason": "Dead reader"} | typed
        return getattr(self.boss, send)(f"{AT}/rated-play", **typed)

    def back(self, worth, send="book", **typed):
        return getattr(self.boss, send)(f"{AT}/dealt-play", chip_50=str(worth), **typed)

    def turned_away(self, page="rated-play"):
        """What the supervisor is told in place of the form."""
        answer = self.boss.get(f"{AT}/{page}", follow=True)
        assert answer.redirect_chain
        return " ".join(map(str, answer.context["messages"]))

    def form(self, name, box, place=1, **typed):
        sitting = Sitting.objects.get(ended_at=None, seat__box=box, place=place)
        return self.boss.book(f"{AT}/sittings/{sitting.id}/{name}", **typed)


@pytest.fixture(name="table")
def ada_at_a_table(db, clock):
    """Ada has bought 500 and lost 100 of it, an hour before the reader dies."""
    table = SwitchedTable(options={"bets_per_box": 3, "paid_doubles": True})
    table.buy_in(1, 500, player="Ada")
    table.round(PLAYER_LOSES, {1: 100})
    clock(1, "13:00")
    yield table
    assert check().fault is None
