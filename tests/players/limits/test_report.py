"""The report of players' limits."""

import pytest

from tables.core.actor import SYSTEM, Role
from tables.players import records
from tests.api.system import System
from tests.office.visitor import Visitor
from tests.players.limits.guest import buy_in, limit


@pytest.fixture
def history(ada, server):
    """Each step is at 20:00, on 2, 4, 5 and 7 April."""
    limit(ada, loss_per_day=500, minutes_per_day=120)
    server.wait(days=2)
    limit(ada, loss_per_day=800, minutes_per_day=None)
    server.wait(hours=1)
    limit(ada, loss_per_day=300)
    server.wait(hours=71)
    limit(ada, loss_per_day=400)


def rows(day, by="limit"):
    found = System().get(f"/api/reports/limits?from=2026-04-0{day}&to=2026-04-0{day}&by={by}")
    return [(it["change"], it["amount"] or it["minutes"], it["status"]) for it in found]


def test_each_day_has_what_held_and_what_changed(history):
    first = [("Set", "500.00", "Ended"), ("Set", 120, "Ended")]
    tighter, removal = ("Tighten", "300.00", "In force"), ("Remove", None, "Removed")
    assert rows(1) == rows(3, "changes") == rows(6, "changes") == []
    assert rows(2) == rows(2, "changes") == rows(3) == first
    assert rows(4, "changes") == [("Loosen", "800.00", "Withdrawn"), tighter, removal]
    assert rows(5) == [tighter, first[1], removal]
    assert rows(5, "changes") == [removal]
    assert rows(6) == [tighter]
    assert rows(7) == [tighter, ("Loosen", "400.00", "Waiting")]


def test_a_loosening_says_when_it_was_asked_and_when_it_held(history):
    (row,) = System().get("/api/reports/limits?from=2026-04-05&to=2026-04-05&by=changes")
    assert (row["asked_at"][:16], row["starts_at"][:16]) == ("2026-04-04 20:00", "2026-04-05 20:00")
    assert (row["player"], row["set_by"]) == ("Ada Núñez", SYSTEM.name)


def test_it_is_for_auditors_and_the_pit(history):
    assert System(Role.PROGRAM, grants=["reports"]).ask("get", "/api/reports/limits")[0] == 403
    answers = {
        role: Visitor.as_(role).get("/audit/reports/limits").status_code
        for role in (Role.AUDITOR, Role.PIT, Role.SURVEILLANCE)
    }
    assert list(answers.values()) == [200, 200, 403]


def test_a_table_has_those_who_sat_at_it(ada, chip, credit):
    for player in (ada, records.save_player(SYSTEM, None, {"name": "Bo"})):
        limit(player, loss_per_day=100)
    buy_in(chip)
    found = [System().get(f"/api/reports/limits?table={code}") for code in ("T1", "C1", "")]
    assert list(map(len, found)) == [1, 0, 2]
