"""The server runs a seat's timer."""

import json
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.models import Event
from tables.play.store.submit import tick
from tests.dealt_table import DealtTable
from tests.running_casino import eventually

pytestmark = pytest.mark.django_db


def credit_table(game="free_bet", **settings):
    table = DealtTable(game, kind="credit", **settings)
    table.send("buy_in", box=4, amount="100")
    return table, table.seat(4)


def test_the_timer_stands_a_player_who_has_gone(monkeypatch):
    table, me = credit_table(decision_seconds=20)
    table.bet(4, 10, me)
    table.deal("TS 9D 2H")
    tick(table.code)
    assert table.awaiting == "decision"
    later = timezone.now() + timedelta(seconds=21)
    monkeypatch.setattr(timezone, "now", lambda: later)
    tick(table.code)
    assert json.loads(Event.objects.get(kind="decision").text)["data"]["how"] == "timed_out"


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


def test_time_counts_only_since_the_server_came_back(monkeypatch):
    table, me = credit_table(decision_seconds=20)
    table.bet(4, 10, me)
    table.deal("TS 9D 2H")
    back_at = timezone.now() + timedelta(seconds=300)
    monkeypatch.setattr(timezone, "now", lambda: back_at)
    tick(table.code, back_at.timestamp())
    assert table.view()["turn"]["decide_by"] == pytest.approx(back_at.timestamp() + 20, abs=0.01)


def test_a_clock_that_steps_back_does_not_give_the_player_a_year(monkeypatch):
    table, me = credit_table(decision_seconds=20)
    table.bet(4, 10, me)
    table.deal("TS 9D 2H")
    now = timezone.now() - timedelta(days=365)
    monkeypatch.setattr(timezone, "now", lambda: now)
    tick(table.code, now.timestamp())
    assert table.view()["turn"]["decide_by"] == pytest.approx(now.timestamp() + 20, abs=0.01)
