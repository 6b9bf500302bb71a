from datetime import date, timedelta

import pytest

from tables.core.actor import Role
from tables.models import TableHour
from tests.audit.conftest import clock
from tests.audit.history import WIN, csv_rows, excel_rows, report, words_of, written
from tests.dealt_table import DealtTable
from tests.office.visitor import Visitor
from tests.players.limits.guest import house

__all__ = ["clock"]
PAGE = "/manager/demand"
FRIDAY = date(2026, 2, 27)


@pytest.fixture
def manager(clock):
    """Two Fridays of Roulette after midnight: two tables on the first, and one on the second."""
    clock("2026-03-02 12:00")
    for code in ("T1", "T2"):
        DealtTable(code=code, is_open=False)
    house(is_demo=True)
    for code, weeks_ago, boxes in [("T1", 1, 4), ("T2", 1, 1), ("T1", 0, 1)]:
        TableHour.objects.create(
            table_id=code,
            gaming_day=FRIDAY - timedelta(weeks=weeks_ago),
            hour=1,
            game="<b>Roulette</b>",
            min_bet=1_000,
            seats=4,
            is_made_up=True,
            open_seconds=3_600,
            full_seconds=3_600 * (boxes == 4),
            box_seconds=3_600 * boxes,
            staked=25_000,
            bets_at_minimum=4,
            bets_to_fivefold=6,
            pace={str(boxes): [200 // boxes, 3_600]},
        )
    return Visitor.as_(Role.MANAGER)


def cells_of(answer):
    hours = answer.context["hours"]
    return {
        (chart.name, line.weekday, hour): cell.text
        for chart in answer.context["charts"]
        for line in chart.lines
        for hour, cell in zip(hours, line.cells, strict=True)
        if cell.text
    }


def test_each_chart_averages_the_weeks_that_have_a_record(manager):
    answer = manager.get(PAGE)
    assert cells_of(answer) == {
        ("tables", "Friday", 1): "1.5",
        ("occupancy", "Friday", 1): "50%",
        ("bets", "Friday", 1): "2.5×",
    }
    words = words_of(answer)
    assert "Includes made-up days" in words
    assert "Highest: 1.5, on Friday at 01:00." in words
    assert "10.00 3.0 50.0% 33.3% 25.00 40.0%" in words
    assert b"<b>Roulette" not in answer.content


def test_each_game_has_its_own_charts_and_today_counts_so_far(manager, clock):
    DealtTable(code="T3").round(WIN)
    clock("2026-03-02 12:30")
    cells = cells_of(manager.get(PAGE, {"game": "Free Bet Blackjack", "weeks": 1, "to": "today"}))
    assert cells["tables", "Monday", 12] == "1.0"
    assert cells["bets", "Monday", 12] == "2.0×"
    assert ("tables", "Friday", 1) not in cells


def test_no_one_hour_is_called_the_highest_when_others_equal_it(manager, clock):
    DealtTable(code="T3").round(WIN)
    clock("2026-03-02 15:00")
    answer = manager.get(PAGE, {"game": "Free Bet Blackjack", "weeks": 1, "to": "today"})
    assert "Highest: 1.0, in 3 hours of the week." in words_of(answer)


def test_weeks_with_no_play_say_so(manager):
    assert "No table was open" in words_of(manager.get(PAGE, {"to": "1970-01-01"}))


@pytest.mark.parametrize("asked", [{"weeks": "0"}, {"weeks": "many"}, {"to": "?"}, {"game": "\0"}])
def test_a_question_that_makes_no_sense_is_refused_with_a_reason(manager, asked):
    answer = manager.get(PAGE, asked)
    assert answer.status_code == 400
    assert b"errorlist" in answer.content


def test_the_report_has_the_same_figures(manager):
    (row,) = report("demand", "weekday")
    names = ("weekday", "hour", "tables_open", "occupancy", "bet_in_minimums")
    assert [row[name] for name in names] == ["Friday", 1, 1.5, 0.5, 2.5]
    (row,) = csv_rows(written("demand", "csv", "minimum"))
    assert (row["minimum"], row["table_hours"], row["bets_to_fivefold"]) == ("10.00", "3.0", "18")
    pace = excel_rows(written("demand", "xlsx", "pace"))
    assert [(it["Players"].value, it["Rounds an hour"].value) for it in pace] == [(1, 200), (4, 50)]
    assert [it["table_hours"] for it in report("demand", tables={"T2"})] == [1]
