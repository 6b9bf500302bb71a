import pytest

from tables.audit.proof.verify import all_logs
from tables.core.actor import SYSTEM
from tables.pit.catching_up import entering, lines_form
from tables.players.records import save_player
from tests.audit.proof.tampering import check
from tests.pit.catching_up.lost_table import LostTable


@pytest.fixture
def ada(db):
    return save_player(SYSTEM, None, {"name": "Ada King", "card_number": "0042"})


@pytest.fixture
def lost(db, clock, ada, monkeypatch):
    """Its outage ran from 13:00 to 14:00. Whatever a test books must verify."""
    # Working out the odds takes seconds, so only the test in a browser does it.
    monkeypatch.setattr(lines_form, "work_out_odds", lambda _rule_set_id: None)
    monkeypatch.setattr(entering, "edge_for_ratings", lambda _rule_set_id: 1_000)
    yield LostTable(clock)
    assert [fault for log in all_logs() if (fault := check(log).fault)] == []
