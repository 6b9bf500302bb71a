"""How long a dealer has been on, and who is due a break."""

import re
from datetime import UTC, date, datetime

import pytest

from tables.audit.reports.report import Period
from tables.audit.reports.stints import TIME_ON
from tables.core.actor import SYSTEM, Role
from tables.models import Alert, Casino, Table
from tables.office.casino_settings import configure_casino
from tables.pit.alerts import acknowledge
from tables.pit.live.feed import news_between
from tables.pit.live.floor import FloorPage
from tables.pit.tasks import watch_the_floor
from tables.play.store.change import changing
from tables.play.store.setup import set_dealer
from tables.wording.sentences import say
from tests.cage.counted_table import CountedTable
from tests.dealt_table import hire
from tests.pit.rated.rated_table import RatedTable


@pytest.fixture
def ann(db):
    return hire("ann", Role.DEALER)


def put_on(code, dealer):
    with changing(code, SYSTEM) as change:
        set_dealer(change, dealer)


def tile(code):
    return FloorPage(None).draw()["tiles"][code]


def on_since(code):
    found = re.search(r'data-since="(\d+)"', tile(code))
    return found and f"{datetime.fromtimestamp(int(found[1]), UTC):%H:%M}"


def due():
    watch_the_floor()
    alerts = Alert.objects.filter(kind="break_due", closed_at=None)
    return [(alert.table_id, say(alert.message)) for alert in alerts]


def choose_an_hour():
    configure_casino(SYSTEM, {"dealer_break_after_minutes": 60})
    Casino.forget()


def test_time_on_follows_the_person_until_they_have_had_a_break(table, ann, clock):
    CountedTable("T2")
    put_on("T1", ann)
    clock(1, "12:20")
    put_on("T1", None)
    assert on_since("T1") is None
    clock(1, "12:29")
    put_on("T2", ann)
    assert on_since("T2") == "12:00"
    clock(1, "12:40")
    put_on("T2", None)
    clock(1, "12:50")
    put_on("T1", ann)
    assert on_since("T1") == "12:50"
    day = date(2026, 3, 1)
    rows = [row for row in TIME_ON.rows(Period(day, day, None)) if row["dealer_id"] == ann.id]
    assert [(row["table"], row["minutes"], row["minutes_since_break"]) for row in rows] == [
        ("T1", 20, 20),
        ("T2", 11, 40),
        ("T1", None, None),
    ]


def test_neither_tapping_in_again_nor_a_shift_count_resets_it(table, clock):
    clock(1, "13:55")
    put_on("T1", None)
    put_on("T1", table.signer)
    table.hand_over(35_000)
    assert on_since("T1") == "12:00"


def test_time_passing_sends_no_tile_again(table, clock):
    page = FloorPage(None)
    before = page.draw()
    clock(1, "12:07")
    assert "tiles" not in news_between(before, page.draw())


def test_nobody_is_due_a_break_until_the_casino_chooses(table, clock):
    clock(1, "13:30")
    assert due() == []
    assert "Break due" not in tile("T1")


def test_a_dealer_who_is_due_a_break_is_one_alert_wherever_they_go(table, ann, clock):
    choose_an_hour()
    CountedTable("T2")
    put_on("T2", None)
    put_on("T1", ann)
    clock(1, "12:59")
    assert due() == []
    clock(1, "13:00")
    said = "Ann has been on for 60 minutes or more, and is due a break."
    assert due() == due() == [("T1", said)]
    put_on("T2", ann)
    assert due() == [("T2", said)]
    acknowledge(Alert.objects.get(closed_at=None), table.pit)
    assert due() == []
    assert "Break due" in tile("T2")
    put_on("T2", None)
    assert "Break due" not in tile("T2")


def test_the_pit_changes_the_dealer_of_a_rated_table(ann, clock):
    choose_an_hour()
    rated = RatedTable()
    clock(1, "13:00")
    assert [code for code, _said in due()] == ["R1"]
    assert "Ann is dealing." in rated.boss.book(f"{rated.address}/dealer", dealer=ann.id)
    assert (on_since("R1"), due()) == ("13:00", [])
    assert "Nobody is dealing." in rated.boss.book(f"{rated.address}/dealer", dealer="")


def test_only_a_dealer_of_that_table_is_named_and_only_from_a_current_page(table, ann):
    rated = RatedTable()
    boss, page = rated.boss, f"{rated.address}/dealer"
    assert boss.get("/pit/tables/T1/dealer").status_code == 404
    ann.tables.set(["T1"])
    for other in (ann, boss.staff):
        assert boss.post(page, boss.typed(page, dealer=other.id)).status_code == 422
    overtaken = boss.typed(page)
    put_on("R1", None)
    assert boss.post(page, overtaken).status_code >= 400
    assert Table.objects.get(code="R1").dealer is None
