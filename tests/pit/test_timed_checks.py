from uuid import uuid4

import pytest

from devices.protocol import DeviceStatus, Status
from devices.readings import CardRead, Misread
from tables.models import Alert
from tables.pit.alerts import acknowledge
from tables.pit.tasks import watch_the_floor
from tables.play.store import agent_link
from tables.wording.sentences import say


def standing():
    watch_the_floor()
    return list(map(say, Alert.objects.filter(closed_at=None).values_list("message", flat=True)))


@pytest.fixture
def report(table, monkeypatch):
    """Links an agent whose lease never runs out, and reports its devices."""
    monkeypatch.setattr(agent_link, "LEASE", agent_link.LEASE * 1_000)
    agent_link.link_agent("T1", table.agent, table.spool, uuid4())

    def report_(online, fault=None):
        shoe = DeviceStatus("shoe", "barcode", "/dev/ttyUSB0", online)
        agent_link.report_devices("T1", table.agent, Status((shoe,), fault))

    return report_


def test_a_stalled_round_is_raised_once_and_clears_itself(table, clock):
    table.bet(1, 10)
    table.deal("TS 9D 7H")
    clock(1, "12:02:59")
    assert standing() == []
    clock(1, "12:03:00")
    assert standing() == standing() == ["Round 1 has stopped at: Box 1 has 17"]
    table.send("stand")
    assert standing() == []
    assert Alert.objects.get().closed_by == ""


def test_an_idle_table_is_not_stalled(table, clock):
    clock(1, "13:00")
    assert standing() == []


def test_a_device_is_offline_only_after_a_while_and_clears_itself(report, clock):
    report(online=False)
    assert standing() == []
    clock(1, "12:00:10")
    assert standing() == ["Shoe offline."]
    report(online=True, fault="The spool's disk is full.")
    assert standing() == ["The spool's disk is full."]
    report(online=True)
    assert standing() == []


def test_an_agent_lost_with_a_crashed_server_is_noticed(table, clock):
    agent_link.link_agent("T1", table.agent, table.spool, uuid4())
    clock(1, "12:00:08")
    assert standing() == []
    clock(1, "12:00:18")
    assert standing() == ["The link to the shoe and buttons is down."]
    table.close(35_000)
    assert standing() == []


def test_an_acknowledged_alert_returns_only_if_its_cause_ends_and_comes_back(table, report, clock):
    report(online=False)
    clock(1, "12:01")
    standing()
    acknowledge(Alert.objects.get(), table.pit)
    assert standing() == []
    report(online=True)
    standing()
    report(online=False)
    clock(1, "12:02")
    assert standing() == ["Shoe offline."]


def test_a_run_of_misreads_is_raised_and_clears_once_the_shoe_reads_well(table):
    for misreads in (1, 2, 3):
        table.read(Misread())
        assert bool(standing()) == (misreads == 3)
    assert standing() == ["3 of the last 3 cards were not read."]
    for _scan in range(98):
        table.read(CardRead("2C"), after=0.01)
    assert standing() == []


def test_a_low_tray_is_told_until_it_is_filled_and_does_not_flap(table):
    table.credit(30_001)
    assert standing() == ["The tray is down to 4,999.00. It needs a fill."]
    acknowledge(Alert.objects.get(), table.pit)
    for move in (table.fill, table.credit):
        move(10)
        assert standing() == []
    table.fill(1_000)
    standing()
    table.credit(1_000)
    standing()
    table.credit(9)
    assert standing() == ["The tray is down to 4,990.00. It needs a fill."]
    table.fill(10_000)
    assert standing() == []
