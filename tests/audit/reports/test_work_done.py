"""A report does no work for each row that it can do once, and none for rows that are not shown."""

from datetime import date
from unittest.mock import patch

import pytest
from django.db.models.signals import post_init
from django.utils import timezone

from tables.audit import archiving
from tables.audit.pages import reports as pages
from tables.audit.reports import events, slips
from tables.core.actor import SYSTEM
from tables.log import packing
from tables.models import Count, Identification, LedgerEntry, Pack, Player
from tables.office.casino_settings import configure_casino
from tables.players.merging import merge
from tests.api.system import System
from tests.audit.history import WIN, change_card, report
from tests.cage.counted_table import CountedTable
from tests.players.limits.guest import limit
from tests.queries import queries_of


@pytest.fixture
def table(clock):
    clock("2026-03-31 10:00")
    return CountedTable()


def built(model, action):
    """How many of that model's instances an action builds."""
    made = []

    def note(instance, **_signal):
        made.append(instance)

    post_init.connect(note, sender=model)
    try:
        action()
    finally:
        post_init.disconnect(note, sender=model)
    return len(made)


def identify(name, seen_by):
    player = Player.objects.get(name=name)
    Identification.objects.create(player=player, seen_by=seen_by, at=timezone.now())


def add_a_slip(table, _number):
    table.void_slip(table.fill(500))


def add_a_correction(table, number):
    table.round(WIN)
    change_card(table, number, 2, "4H")


def add_a_large_buy_in(table, number):
    table.buy_in(number, 4_000, player=f"Guest {number}")
    identify(f"Guest {number}", "Sue")


@pytest.mark.parametrize(
    ("name", "add"),
    [("slips", add_a_slip), ("win", add_a_correction), ("cash", add_a_large_buy_in)],
)
def test_more_to_report_takes_no_more_queries(table, name, add):
    add(table, 1)
    few = queries_of(lambda: report(name))
    for number in (2, 3):
        add(table, number)
    assert queries_of(lambda: report(name)) == few


def test_the_corrections_of_the_day_before_take_no_queries(table, clock):
    add_a_correction(table, 1)
    clock("2026-04-01 10:00")
    table.hand_over(table.expected)
    table.round(WIN)
    day = date(2026, 4, 1)
    assert built(Count, lambda: report("win", first_day=day, last_day=day)) == 1


def test_the_cash_log_reads_only_those_who_may_have_a_duty(table, clock):
    table.buy_in(1, 2_000, player="Ada")
    table.buy_in(2, 2_000, player="A. King")
    merge(SYSTEM, *(Player.objects.get(name=name).id for name in ("A. King", "Ada")))
    identify("Ada", "Sam")
    identify("A. King", "Sue")
    table.send("seat_player", box=4, player="Bo")
    for _twice in range(2):
        table.buy_in(3, 1_600)
        table.buy_in(4, 1_600)
    table.buy_in(5, 2_000)
    table.buy_in(6, 2_000, player="Cy")
    clock("2026-04-01 10:00")
    table.buy_in(6, 2_000)
    configure_casino(SYSTEM, {"cash_log_over": 500_000})

    due = report("cash")
    assert [(row["player"], row["cash_in"], row["identified_by"]) for row in due] == [
        ("Ada", "4000.00", "Sue"),
        ("Unnamed, T1 seat 3", "3200.00", ""),
        ("Bo", "3200.00", ""),
    ]
    assert due == [row for row in report("cash", "person") if row["duty"]]
    assert built(LedgerEntry, lambda: report("cash")) == 6


def test_ratings_read_a_player_once_however_often_they_sat(table):
    table.send("seat_player", box=1, player="Ada")
    for _sitting in range(2):
        table.round(WIN)
        table.send("cash_out", box=1)
        table.send("seat_player", box=1, player="Ada")
    assert [row["sittings"] for row in report("ratings")] == [2]
    assert built(Player, lambda: report("ratings")) == 1


def test_a_kind_of_exception_that_never_happened_takes_no_query(table):
    assert (
        len(events.kinds_on("overrides"))
        > 10
        > queries_of(lambda: report("exceptions", "overrides"))
    )


def test_the_first_page_of_the_play_reads_few_packs(table, auditor, monkeypatch):
    monkeypatch.setattr(packing, "MOST_IN_A_PACK", 5)
    monkeypatch.setattr(pages, "PAGE", 2)
    for _round in range(4):
        table.round(WIN)
    archiving.pack_up_to("T1", table.row.log_length)
    assert Pack.objects.count() > 5
    assert built(Pack, lambda: auditor.get("/audit/reports/log?by=play")) == 5


def test_a_late_page_describes_only_its_own_events(table, auditor, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 2)
    table.round(WIN)
    with patch.object(events, "describe", wraps=events.describe) as describe:
        assert len(auditor.get("/audit/reports/log?by=play&page=3").context["lines"]) == 2
    assert describe.call_count == 2


def test_a_late_page_of_limits_builds_only_its_own_players(table, auditor, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 1)
    for name in ("Ada", "Bo", "Cy"):
        limit(Player.objects.create(name=name), loss_per_day=500)
    assert built(Player, lambda: auditor.get("/audit/reports/limits?page=3")) == 1


def test_a_small_file_is_worked_out_once(table, auditor):
    table.fill(500)
    with patch.object(slips, "slips_between", wraps=slips.slips_between) as read:
        assert len(System().get("/api/reports/slips")) == 1
        assert auditor.post("/audit/reports/slips", {"format": "csv"}).status_code == 200
    assert read.call_count == 2
