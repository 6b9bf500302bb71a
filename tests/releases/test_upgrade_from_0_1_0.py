import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, time
from importlib import import_module
from pathlib import Path

from django.apps import apps

from tables.core.actor import SYSTEM
from tables.log.appending import log_in_office
from tables.log.events import CasinoConfigured
from tables.models import Casino
from tests.pit.conftest import clock, table  # noqa: F401
from tests.running_casino import RunningCasino

PLAYERS = [("ÉMILE", "", 0), ("émile", "", 0), ("Ada", "1234 5678", 0), ("Zed Zero", "", 1)]
AFTERWARDS = """
import json
from tables.players.twins import likely_twins
casino = Casino.current()
print(json.dumps({
    "duties": [casino.cage_signs, casino.count_room, casino.blind_counts],
    "twins": [[one.name, other.name] for one, other in likely_twins()],
    "merges": Merge.objects.count(),
}))
"""


def test_players_are_matched_and_stay_excluded_and_nobody_is_merged(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "0.1.0.tar.xz", tmp_path)
    with closing(sqlite3.connect(tmp_path / "cutcard.sqlite3")) as database, database:
        insert = "INSERT INTO tables_player (name, card_number, is_excluded) VALUES (?, ?, ?)"
        database.executemany(insert, PLAYERS)
    with RunningCasino(tmp_path, DATABASE_URL="") as casino:
        casino.start_demo("--robots", 0)
        assert json.loads(casino.shell(AFTERWARDS)) == {
            "duties": [False, False, False],
            "twins": [["ÉMILE", "émile"]],
            "merges": 0,
        }
        casino.send("T1", "seat_player", box=1, player=";12345678?")
        command = {"id": "5f0c1c1e-0000-4000-8000-000000000001", "type": "seat_player", "box": 2}
        dealer = casino.tables["T1"]["dealer"]
        answer = casino.request("/api/tables/T1/commands", dealer, command | {"player": "ZED ZERO"})
        assert answer[0] == 409


def test_days_before_an_earlier_change_of_hours_get_their_own_back(table, clock):  # noqa: F811
    clock(5, "12:00")
    Casino.objects.update(day_starts=time(8))
    before, after = {"day_starts": time(6)}, {"day_starts": time(8)}
    log_in_office(SYSTEM, CasinoConfigured(before, after))
    import_module("tables.migrations.0003_upgrade_released_data").keep_the_casinos_ways(apps, None)
    begins = [Casino.objects.get().day_begins(date(2026, 3, day)) for day in (5, 6)]
    assert begins == [datetime(2026, 3, 5, 6, tzinfo=UTC), datetime(2026, 3, 6, 8, tzinfo=UTC)]
