import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from tables.core.actor import Role
from tables.forms.fields import today
from tables.models import Event, ShiftSummary, Table, TableHour
from tests.audit.history import csv_rows, report, words_of
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor

GAME = "Free Bet Blackjack"


@pytest.fixture
def manager(db):
    return Visitor.as_(Role.MANAGER)


@pytest.fixture
def tables(db):
    return [DealtTable("free_bet", code).code for code in ("T1", "T2", "T3")]


def evenings(tables, weeks=4, **columns):
    """On tomorrow's weekday, the tables stood open from 18:00 to 22:00 for one player in all."""
    played = {
        "player_seconds": 3600,
        "box_seconds": 3600,
        "bets_at_minimum": 150,
        "theoretical_win": 1500,
        "pace": {"1": [150, 3600]},
    }
    TableHour.objects.bulk_create(
        TableHour(
            table_id=code,
            gaming_day=today() + timedelta(days=1 - 7 * ago),
            hour=hour,
            game=GAME,
            min_bet=1000,
            seats=7,
            open_seconds=3600,
            **(played if code == tables[0] else {}) | {"is_made_up": True} | columns,
        )
        for code in tables
        for ago in range(1, weeks + 1)
        for hour in range(18, 22)
    )


def test_the_page_suggests_and_says_what_it_rests_on(tables, manager):
    evenings(tables)
    logged = Event.objects.count()
    page = manager.get("/manager/plan")
    (line,) = page.context["largest"]
    assert (line.hours, line.before, line.open) == ("18:00–22:00", ["3 at 10.00"], ["1 at 10.00"])
    # Eight table-hours are saved, and the one table deals a little more slowly.
    assert 230_00 < line.gain == page.context["gain"] < 240_00
    words = words_of(page)
    assert "the demo's made-up past" in words
    assert "from one player up: 150 · 100" in words
    assert "except for tables of 2, 3, 4, 5, 6, 7" in words
    assert "of history" not in words
    assert Event.objects.count() == logged


def test_a_new_casino_is_told_that_it_has_too_little_history(tables, manager):
    assert f"too little history to plan {GAME}" in words_of(manager.get("/manager/plan"))
    evenings(tables, weeks=1)
    assert "Only 1 week of history" in words_of(manager.get("/manager/plan"))


def test_the_pages_assumptions_reach_its_files_and_the_command(tables, manager, capsysbinary):
    evenings(tables)
    page = manager.get("/manager/plan?cost=1,000&occupancy_1000=45")
    address = f"/audit/reports/plan?{page.context['query']}"
    (row,) = csv_rows(manager.post(address, {"format": "csv"}).content)
    assert (row["table_hour_cost"], row["past"]) == ("1000.00", "made up")
    assert 7_990_00 < page.context["gain"] == float(row["expected_gain"]) * 100
    assert "cost=1%2C000.00&amp;occupancy=" in manager.get(address).text
    call_command("report", "plan", "--by=minimum", "--format=json", "--occupancy=10:45")
    rows = json.loads(capsysbinary.readouterr().out)
    assert [(it["minimum"], it["tables"]) for it in rows] == [
        ("10.00", 1),
        ("25.00", 0),
        ("50.00", 0),
    ]
    assert rows[0]["occupancy_wanted"] == 0.45


def test_bad_assumptions_are_refused(tables, manager):
    evenings(tables)
    for query in ("cost=-1", "cost=lots", "occupancy_1000=0", "occupancy_1000=101"):
        assert manager.get(f"/manager/plan?{query}").status_code == 400
    for query in ("plan?occupancy=70", "plan?occupancy=x:70", "plan?occupancy=5:0", "win?cost=5"):
        assert manager.get(f"/audit/reports/{query}").status_code == 400
    with pytest.raises(CommandError, match="--cost: Only the plan takes this"):
        call_command("report", "win", "--cost=5")
    assert manager.get("/manager/plan?cost=0&occupancy_1000=").status_code == 200


def test_the_forecast_keeps_to_the_tables_asked_for(tables):
    evenings(tables)
    first = report("plan", "forecast")[0]
    assert (first["hour"], first["minimum"], first["players"]) == (18, "10.00", 1)
    assert report("plan", "forecast", tables=frozenset({"T2"})) == []


def test_a_retired_table_is_not_counted_on(tables, manager):
    evenings(tables)
    Table.objects.filter(code="T3").update(is_retired=True)
    assert f"{GAME} has 2 tables" in words_of(manager.get("/manager/plan"))


def test_only_wholly_assessed_shifts_say_what_mistakes_add(tables, manager):
    evenings(tables)
    assert "mistakes are left out" in words_of(manager.get("/manager/plan"))
    shift = {"gaming_day": today() - timedelta(days=6), "game": GAME, "is_made_up": True}
    shift |= {"hands": 5000, "main_theory": 800, "side_theory": 200}
    ShiftSummary.objects.create(table_id="T1", mistakes=1500, **shift)
    ShiftSummary.objects.create(table_id="T2", unassessed_hands=5000, **shift)
    assert "mistakes add 150%" in words_of(manager.get("/manager/plan"))
