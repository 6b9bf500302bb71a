"""A seat's time runs only while its player could act."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.play.store.submit import tick
from tests.dealt_table import DealtTable
from tests.running_casino import eventually


@pytest.fixture
def on_five(db):
    table = DealtTable(kind="credit", decision_seconds=20)
    table.send("buy_in", box=1, amount="100")
    table.bet(1)
    table.deal("2S 9D 3H")
    return table


@pytest.fixture
def after(monkeypatch):
    start = timezone.now()

    def move_on(seconds):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=seconds))
        return start.timestamp() + seconds

    return move_on


def test_an_outage_does_not_use_it_up(on_five, after):
    back_at = after(300)
    tick("T1", back_at)
    assert on_five.view()["turn"]["decide_by"] == pytest.approx(back_at + 20)
    after(321)
    tick("T1", back_at)
    assert on_five.awaiting == "card"


def test_a_hand_that_timed_out_says_so(on_five, after):
    after(21)
    tick("T1")
    on_five.deal("TD next")
    hand = on_five.view(on_five.seat(1))["felt"]["boxes"][0]["hands"][0]
    assert (hand["note"], hand["result"]["text"]) == (
        "Time ran out",
        "Time ran out. Dealer 19 beats 5",
    )


def test_a_restarted_server_gives_the_player_their_time_again(casino):
    casino.start_demo("--robots", 0, "--tables", 1)
    casino.configure(kind="credit", decision_seconds=3)
    casino.send("T1", "buy_in", box=1, amount="100")
    casino.deal("T1", "shuffle next")
    casino.send("T1", "bet", box=1, bet="10")
    deadline = casino.deal("T1", "2S 9D 3H")["turn"]["decide_by"]
    casino.kill()
    eventually(lambda: time.time() > deadline)
    restarted_at = time.time()
    casino.start_demo("--robots", 0, "--tables", 1)
    eventually(lambda: casino.view("T1")["awaiting"] == "card")
    assert time.time() > restarted_at + 3
    assert "timer_restarted" in casino.shell("print(*Event.objects.values_list('kind', flat=True))")
