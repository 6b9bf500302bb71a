import pytest

from tables.core.actor import SYSTEM
from tables.players import records
from tests.clock.conftest import server  # noqa: F401
from tests.dealt_table import DealtTable


@pytest.fixture
def ada(server):  # noqa: F811
    """It is 20:00 on Thursday 2 April 2026, and the gaming day ends at 06:00."""
    return records.save_player(SYSTEM, None, {"name": "Ada Núñez", "card_number": "4400"})


@pytest.fixture
def credit(ada):
    return DealtTable("classic", "C1", kind="credit", options={"side_bets": ["perfect_pairs"]})


@pytest.fixture
def chip(ada):
    return DealtTable("classic", "T1")
