import pytest

from tables.core.actor import SYSTEM
from tables.players.records import save_player
from tests.pit.rated.rated_table import RatedTable


@pytest.fixture
def table(db, clock):
    clock(1, "07:00")
    save_player(SYSTEM, None, {"name": "Ada King", "card_number": "0042"})
    return RatedTable(pit="North")
