"""The demo's made-up past."""

import re
import statistics
from collections import Counter
from contextlib import nullcontext
from datetime import UTC, date, datetime
from io import BytesIO

import pytest
from django.db.models import F, Sum
from django.utils import timezone
from pypdf import PdfReader

from casino.demo import sample_casino
from casino.demo.past import making_up
from casino.demo.past.making_up import make_up_the_past
from casino.demo.past.waiting import is_being_made_up
from casino.demo.plan import Plan
from tables.audit.proof import verify as verifying
from tables.audit.reports.catalogue import REPORTS
from tables.core.actor import Role
from tables.models import Event, Player, ShiftSummary, SittingSummary, TableHour
from tables.summaries.hours.reading import hours_between
from tables.summaries.results.figures import SUMMED, figures_by, figures_of
from tables.summaries.results.reading import shifts_between, sittings_between, winners_and_losers
from tests.audit.history import excel_rows, report, written
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable
from tests.pit.supervisor import Supervisor

PLAN = Plan("", tables=6, robots=4, pace=1, seed=7, rounds=None)
YESTERDAY = date(2026, 3, 9)
MODELS = (ShiftSummary, SittingSummary, TableHour)


@pytest.fixture
def start(db, monkeypatch):
    """Starts the demo at 11:00 on a day in March, with so many days of past."""
    monkeypatch.setattr(making_up, "then_giving_way", nullcontext)

    def start_on(day=10, days=7, plan=PLAN):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, day, 11, tzinfo=UTC))
        monkeypatch.setattr(making_up, "DAYS", days)
        sample_casino.set_up(plan)
        make_up_the_past(plan)

    return start_on


def every_row():
    rows = (row for model in MODELS for row in model.objects.filter(is_made_up=True).values())
    return Counter(str(row | {"id": None}) for row in rows)


def test_yesterday_has_something_of_everything_and_its_parts_add_up(start):
    start(days=1)
    shifts, sittings = shifts_between(YESTERDAY, YESTERDAY), sittings_between(YESTERDAY, YESTERDAY)
    day, hours = figures_of(shifts), hours_between(YESTERDAY, YESTERDAY)
    assert (day.is_made_up, day.uncounted_rows) == (True, 0)
    assert all((day.drop, day.mistakes, day.side_luck, day.tray_variance, day.rated_tables))
    assert [len(figures_by(shifts, by)) for by in ("game", "pit", "shift", "table")] == [3, 2, 3, 6]
    assert [len({it.name for it in end}) for end in winners_and_losers(sittings, 3)] == [3, 3]
    for table, own in figures_by(shifts, "table").items():
        sums = sittings.filter(table=table).aggregate(**{f"all_{it}": Sum(it) for it in SUMMED})
        assert list(sums.values()) == [getattr(own, it) for it in SUMMED]
        by_hour = hours.filter(table=table).aggregate(
            *map(Sum, ("rounds", "boxes", "theoretical_win"))
        )
        assert list(by_hour.values()) == [own.rounds, own.hands, own.dealt_theory]
    rated = sittings.aggregate(Sum("rated_win"), Sum("rated_theory"))
    assert list(rated.values()) == [day.rated_win, day.rated_theory]
    assert all(it.bets == it.boxes and it.box_seconds <= 7 * it.open_seconds for it in hours)


def test_the_weeks_have_a_pattern_and_luck_of_the_size_that_the_stakes_allow(start):
    start(days=making_up.DAYS)
    shifts, hours = ShiftSummary.objects.filter(rounds__gt=0), TableHour.objects
    lucks = [it.luck / it.exposure.standard_deviation for it in (figures_of([it]) for it in shifts)]
    assert abs(statistics.mean(lucks)) < 0.1
    assert 0.93 < statistics.stdev(lucks) < 1.07
    assert 0.08 < figures_of(shifts).hold < 0.22

    def boxes(**which):
        return hours.filter(**which).aggregate(all=Sum("boxes"))["all"]

    assert boxes(gaming_day__iso_week_day=6) > 1.2 * boxes(gaming_day__iso_week_day=1)
    assert boxes(hour=22) > 4 * boxes(hour=7)
    full = hours.filter(full_seconds=F("open_seconds"))
    assert full.filter(hour=22).exists()
    assert not full.filter(hour=7).exists()
    assert hours.values("min_bet").distinct().count() == 3


def test_the_books_the_ratings_and_the_logs_have_none_of_it(start):
    start(days=0)
    before = Event.objects.count(), report("win"), report("ratings")
    start()
    assert (Event.objects.count(), report("win"), report("ratings")) == before
    assert not Player.objects.exists()
    assert not any(check(log).fault for log in verifying.all_logs())


def test_every_page_and_report_that_shows_it_says_that_it_is_made_up(start):
    start()
    manager = Supervisor("a_manager", Role.MANAGER)
    for page in ("", "?span=month", "why/main_luck", "why/main_luck?table=T1", "demand", "plan"):
        assert re.search("made.up", manager.read(f"/manager/{page}"), re.IGNORECASE), page
    (sheet,) = PdfReader(BytesIO(manager.get("/manager/results.pdf").content)).pages
    assert "Made up" in sheet.extract_text()
    assert {row["past"] for row in report("plan")} == {"made up"}
    for name in ("demand", "day"):
        for layout in REPORTS[name].layouts:
            rows = report(name, layout, last_day=YESTERDAY)
            assert {row["made_up"] for row in rows} == {"Made up"}
    for name in ("demand", "day", "plan"):
        marks = [
            str(cell.value).lower()
            for cell in excel_rows(written(name, "xlsx", last_day=YESTERDAY))[0].values()
        ]
        assert "made up" in marks, name


def test_the_report_of_a_made_up_day_shows_its_rated_table_and_leads_to_no_rounds(start):
    start(days=1)
    page = Supervisor("a_manager", Role.MANAGER).read(f"/audit/reports/day?to={YESTERDAY}")
    assert ">Win at rated tables<" in page
    assert "/audit/?table=" not in page


def test_pages_of_the_past_wait_until_it_is_whole_and_the_others_do_not(start, request):
    start(days=1)
    manager = Supervisor("a_manager", Role.MANAGER)
    request.addfinalizer(is_being_made_up.clear)
    is_being_made_up.set()
    pages = [f"/manager/{it}" for it in ("", "results.pdf", "why/mistakes", "demand", "plan")]
    for page in (*pages, *(f"/audit/reports/{it}" for it in ("day", "demand", "plan"))):
        answer = manager.get(page)
        assert (answer.status_code, answer["Refresh"]) == (202, "2"), page
        assert b"still being made up" in answer.content
    assert "The weeks before today are made up" in manager.read("/")
    assert manager.read("/manager/floor")
    assert manager.read("/audit/reports/win")
    is_being_made_up.clear()
    assert "Why the win differs" in manager.read("/manager/")


def test_a_large_demo_has_a_past_at_twelve_tables_alone(start):
    start(days=1, plan=Plan("", 14, 12, 1, 7, None))
    assert ShiftSummary.objects.filter(is_made_up=True).values("table").distinct().count() == 12


def test_the_same_seed_gives_the_same_past_and_another_start_adds_nothing(start):
    start(days=2)
    first = every_row()
    start(days=2, plan=Plan("", 6, 4, 1, seed=8, rounds=None))
    assert every_row() == first
    for model in MODELS:
        model.objects.all().delete()
    start(days=2)
    assert every_row() == first


def test_a_later_start_has_a_yesterday_and_counts_no_shift_or_hour_twice(start):
    start(days=2)
    first, last = YESTERDAY, date(2026, 3, 12)
    start(day=13, days=5)
    shifts, hours = shifts_between(first, last), hours_between(first, last)
    assert figures_of(shifts.filter(gaming_day=last)).counted_rows >= 12
    assert shifts.filter(is_made_up=False).exists()
    for rows, part in ((shifts, "shift"), (hours, "hour")):
        assert set(Counter(rows.values_list("table", "gaming_day", part)).values()) == {1}


def test_a_real_casino_is_given_no_past(db):
    DealtTable("free_bet")
    with pytest.raises(ValueError, match="Only a demo"):
        make_up_the_past(PLAN)
    assert not every_row()


@pytest.mark.parametrize(("robots", "rounds"), [(0, None), (4, 10)])
def test_a_demo_that_is_run_for_its_records_has_no_past(robots, rounds):
    assert not Plan("", 6, robots, 1, 7, rounds).has_a_past
