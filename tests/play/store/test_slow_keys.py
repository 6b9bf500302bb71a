"""A key that waited at the console means what it did when it went down."""

import pytest

from devices.readings import CardRead
from tests.dealt_table import DealtTable


@pytest.fixture
def table(db):
    table = DealtTable(late_key_ms=0)
    for box in (1, 2, 3):
        table.bet(box)
    table.deal("TS 9S 5S 7D 3H 4H 6H")
    return table


#: Before anything that the test has scanned.
SLOW = {"pressed": True, "waited": 60}


def test_stands_that_cards_overtook_go_before_those_cards(table):
    for card in ("2C", "3C"):
        table.read(CardRead(card))
    assert table.hands(1) == ["TS 3H 2C 3C"]
    table.send("stand", **SLOW)
    table.send("stand", **SLOW)
    assert [table.hands(box) for box in (1, 2, 3)] == [["TS 3H"], ["9S 4H"], ["5S 6H 2C 3C"]]


def test_a_key_that_came_after_its_card_stays_after_it(table):
    table.read(CardRead("2C"))
    table.send("stand", pressed=True, waited=0.000001)
    assert table.hands(1) == ["TS 3H 2C"]


def test_paid_does_not_burn_the_next_rounds_first_card(table):
    table.deal("stand stand stand TD")
    table.read(CardRead("2C"))
    table.send("answer", answer="burn", **SLOW)
    table.send("rebet", **SLOW)
    assert table.hands(1) == ["2C"]


def test_any_other_key_that_a_dealt_card_overtook_is_refused(table):
    table.read(CardRead("2C"))
    assert table.refusal("undo", **SLOW) == "A card came before that key arrived. Check the felt."
