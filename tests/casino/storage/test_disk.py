import shutil
from types import SimpleNamespace

import pytest

from casino.jobs.housekeeping import check_disks
from tables.pit.alerts import standing
from tables.wording.sentences import say

GB = 1024**3


@pytest.fixture
def alerts_with(db, monkeypatch):
    def check(free, total):
        usage = SimpleNamespace(free=free * GB, total=total * GB)
        monkeypatch.setattr(shutil, "disk_usage", lambda _folder: usage)
        check_disks()
        return [say(alert.message) for alert in standing(None)]

    return check


def test_the_pit_is_warned_once_before_the_disk_fills_and_until_there_is_room(alerts_with):
    alerts_with(free=1.5, total=20)
    (warning,) = alerts_with(free=1.4, total=20)
    assert "1.4\N{NO-BREAK SPACE}GB left" in warning
    assert alerts_with(free=3, total=20) == []


def test_a_large_disk_needs_no_tenth_of_it_free(alerts_with):
    assert alerts_with(free=11, total=4000) == []
    assert len(alerts_with(free=9, total=4000)) == 1
