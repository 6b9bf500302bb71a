import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from tables.core.actor import Role
from tables.forms.fields import today
from tables.models import Casino, Event, ShiftSummary, Table, TableHour
from tables.summaries import next_week
from tables.summaries.planning.assumptions import Assumptions
from tests.audit.history import csv_rows, report, words_of
from tests.dealt_table import DealtTable
from tests.forms.page_forms import own_form
from tests.office.visitor import Visitor
from tests.players.limits.guest import house

GAME = "Free Bet Blackjack"


@pytest.fixture
def manager(db):
    return Visitor.as_(Role.MANAGER)


@pytest.fixture
def tables(db):
    return [DealtTable("free_bet", code).code for code in ("T1", "T2", "T3")]


def evenings(tables, weeks=4, **columns):
    """On tomorrow's weekday, the tables stood open from 18:00 to 22:00 for one player in all."""
    house(is_demo=True)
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
    assert "guessed as 3 times the minimum most used" in words
    assert (line.turned_away, line.turned_away_before) == ("0.0", "0.0")
    assert "from one player up: 150 · 100" in words
    assert "except for tables of 2, 3, 4, 5, 6, 7" in words
    assert "of history" not in words
    assert Event.objects.count() == logged


def test_a_new_casino_is_told_that_it_has_too_little_history(tables, manager):
    assert f"too little history to plan {GAME}" in words_of(manager.get("/manager/plan"))
    evenings(tables, weeks=1)
    assert "Only 1 week of history" in words_of(manager.get("/manager/plan"))


def send(person, **typed):
    return person.post("/manager/plan", own_form(person.get("/manager/plan")) | typed)


def test_saved_assumptions_are_logged_and_reach_the_page_and_the_report(
    tables, manager, capsysbinary
):
    evenings(tables)
    assert send(manager, cost="1,000", occupancy_1000="45", name="Mine").status_code == 302
    assert Casino.objects.get().name == "Cutcard"
    said = "cost of a table-hour: 1,000.00; occupancy wanted: 10.00 (45%)"
    assert said in str(report("log", "office"))
    page = manager.get("/manager/plan")
    assert "guessed as" not in words_of(page)
    (row,) = report("plan")
    assert 7_990_00 < page.context["gain"] == float(row["expected_gain"]) * 100
    call_command("report", "plan", "--by=minimum", "--format=json", "--occupancy=25: 20%")
    rows = json.loads(capsysbinary.readouterr().out)
    assert [(it["minimum"], it["tables"], it["occupancy_wanted"]) for it in rows] == [
        ("10.00", 1, 0.45),
        ("25.00", 0, 0.2),
    ]


def test_an_empty_field_goes_back_to_the_guess_and_a_minimum_out_of_use_is_kept(tables, manager):
    evenings(tables)
    Casino.objects.update(table_hour_cost=5000, occupancy_wanted=[[500, 80], [1000, 45]])
    send(manager, cost="", occupancy_1000="")
    assert next_week.saved_assumptions() == Assumptions(None, ((500, 80),))


def test_an_auditor_tries_figures_which_reach_the_files_but_saves_none(tables):
    evenings(tables)
    Casino.objects.update(table_hour_cost=5000)
    auditor = Visitor.as_(Role.AUDITOR)
    assert "Save for the casino" not in words_of(auditor.get("/manager/plan"))
    assert send(auditor, cost="1,000").status_code == 403
    for typed, cost in (("1,000", "1000.00"), ("", "30.00")):
        page = send(auditor, cost=typed, **{"try": ""})
        assert "They are not saved" in words_of(page)
        address = f"/audit/reports/plan?{page.context['query']}"
        (row,) = csv_rows(auditor.post(address, {"format": "csv"}).content)
        assert row["table_hour_cost"] == cost
        assert page.context["gain"] == round(float(row["expected_gain"]) * 100)
    assert Casino.objects.get().table_hour_cost == 5000


def test_bad_assumptions_are_refused(tables, manager):
    evenings(tables)
    for name, text in (("cost", "0"), ("cost", "lots"), ("occupancy_1000", "101")):
        assert send(manager, **{name: text}).status_code == 422
    assert next_week.saved_assumptions() == Assumptions()
    occupancies = "70", "x:70", "5:0", "5:%25", "5:70,10:60", "5:70%3B5:20"
    for query in (*(f"plan?occupancy={each}" for each in occupancies), "win?cost=5"):
        assert manager.get(f"/audit/reports/{query}").status_code == 400
    with pytest.raises(CommandError, match="--cost: Only the plan takes this"):
        call_command("report", "win", "--cost=5")


def test_the_report_asks_for_no_days_and_refuses_any(tables, manager):
    page = manager.get("/audit/reports/plan?from=2026-01-01&to=2026-01-31")
    assert page.status_code == 200
    assert not [it for it in ("gaming day", "Last month") if it in words_of(page)]
    with pytest.raises(CommandError, match="--from: The plan is always of the seven days"):
        call_command("report", "plan", "--from=yesterday")


def test_a_large_floors_history_is_read_again_only_when_it_changes(tables, monkeypatch):
    def hours(tables=None):
        return next_week.NextWeek(tables).games()[0].hours

    monkeypatch.setattr(next_week, "MOST_READ_AFRESH", 0)
    monkeypatch.setattr(next_week, "_kept", {})
    evenings(tables)
    assert hours() is hours()
    TableHour.objects.all().delete()
    evenings(tables, theoretical_win=7)
    assert hours()[0].theoretical_win == 21
    assert hours({"T2"})[0].theoretical_win == 7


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
