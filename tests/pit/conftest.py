from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.cage.counted_table import CountedTable
from tests.pit.supervisor import Supervisor


@pytest.fixture
def clock(monkeypatch):
    """Sets the time in March 2026, as in clock(2, "05:59"). It starts on the 1st at noon."""

    def set_to(day, time):
        moment = datetime.fromisoformat(f"2026-03-{day:02} {time}").replace(tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(1, "12:00")
    return set_to


@pytest.fixture
def table(db, clock):
    return CountedTable()


@pytest.fixture
def credit_table(db, clock):
    return CountedTable("T3", kind="credit")


@pytest.fixture
def crowded(db, clock):
    return CountedTable(options={"bets_per_box": 3, "paid_doubles": True})


@pytest.fixture
def crowded_credit(db, clock):
    return CountedTable("T3", kind="credit", options={"bets_per_box": 3})


@pytest.fixture
def boss(db, clock):
    return Supervisor()
