"""A seat's time runs only while its player could act."""

import pytest

from tests.machine.machine_table import MachineTable


@pytest.fixture
def on_five():
    table = MachineTable(kind="credit", decision_seconds=20)
    table.send("buy_in", box=1, amount="100")
    table.bet(1)
    table.deal("2S 9D 3H")
    return table


def test_an_outage_does_not_use_it_up(on_five):
    on_five.wait(300)
    back_at = on_five.now
    on_five.tick(back_at)
    assert on_five.view()["turn"]["decide_by"] == pytest.approx(back_at + 20, abs=0.01)
    on_five.wait(21)
    on_five.tick(back_at)
    assert on_five.awaiting == "card"


def test_a_hand_that_timed_out_says_so(on_five):
    on_five.wait(21)
    on_five.tick()
    on_five.deal("TD next")
    hand = on_five.view(on_five.seat(1))["felt"]["boxes"][0]["hands"][0]
    assert (hand["note"], hand["result"]["text"]) == (
        "Time ran out",
        "Time ran out. Dealer 19 beats 5",
    )
