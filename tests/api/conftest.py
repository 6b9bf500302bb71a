import pytest

from tables.models import Player
from tests.audit.history import change_card
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable


@pytest.fixture
def evening(db):
    """A bit of everything at balance table T1, and one round at T2."""
    Player.objects.create(name="Ada King", card_number="0042")
    table, other = CountedTable(kind="credit"), CountedTable("T2")
    table.buy_in(1, 4_000, player="0042")
    for steps in (PLAYER_WINS, PLAYER_LOSES, PLAYER_LOSES):
        table.round(steps)
    other.round(PLAYER_LOSES)
    table.shuffle_if_due()
    table.bet(1, 10)
    table.deal("TS 9D")
    table.put_right("void")
    table.send("cash_out", box=1)
    change_card(table, 1, 2, "4H")
    table.put_right("void", round=2)
    table.void_slip(table.fill(100))
    table.fill(500)
    table.goodwill(table.dispute(), 25)
    closer = table.hand_over(table.expected)
    table.drop(closer, 3_000)
    table.drop(closer, 4_000, "Recount")
    return table
