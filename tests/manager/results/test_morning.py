"""The first page, its PDF and the pages behind it."""

import re
from datetime import date, timedelta
from html import unescape
from io import BytesIO

import pytest
from pypdf import PdfReader

from tables.core.actor import Role
from tables.manager.results.morning import Morning
from tables.manager.results.pdf import morning_sheet
from tables.manager.results.span import Span
from tables.models import ShiftSummary, SittingSummary
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable
from tests.manager.results.planted_day import DAY, plant
from tests.pit.conftest import clock  # noqa: F401
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor
from tests.players.limits.guest import house


@pytest.fixture
def manager(db, clock):  # noqa: F811
    return Supervisor("manager", Role.MANAGER)


def said(manager, path="/manager/"):
    manager.force_login(manager.staff)
    html = manager.read(path).partition("<main")[2]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def made_up(day, **columns):
    house(is_demo=True)
    row = {"table_id": "T1", "gaming_day": day, "shift": "Day", "game": "Blackjack"}
    ShiftSummary.objects.create(**row | columns, is_made_up=True, hands=1)


def test_it_opens_on_yesterday_and_a_casino_of_one_table_sees_no_empty_section(manager, clock):  # noqa: F811
    table = CountedTable()
    table.buy_in(1, 500, player="<b>Ada</b>")
    table.round(PLAYER_LOSES, {1: 100})
    table.drop(table.close(table.expected), 500)
    clock(2, "09:00")
    text = said(manager)

    assert "Yesterday, Sunday 1 March 2026 The casino won $100.00" in text
    assert "Hold 20.0%" in text
    assert "a swing like that comes about one day in three" in text
    assert "includes players' mistakes, since this play has not been assessed" in text
    assert "&lt;b&gt;Ada" in manager.get("/manager/").text
    unused = r"Pit|Game|Shift|Before|winners|Exceptions|side bets|Rated|Players' mis|Made up|yet"
    assert re.findall(unused, text) == []


def test_it_says_what_is_not_yet_counted_and_which_luck_has_mistakes_in_it(manager):
    plant()
    CountedTable("T3").round(PLAYER_LOSES, {1: 30})
    RatedTable()
    text = said(manager, "/manager/?day=today")

    assert "So far the casino has lost $1,045.00" in text
    assert "Not yet counted: 2 shifts, at R1, T3. Their dealt win of $30.00" in text
    assert "A rated table's shift is in no total below until" in text
    assert "any mistakes in the 1 of 6 hands that are not assessed" in text
    assert "Drop $2,000.00" in text


def test_the_headline_has_a_rated_tables_loss_before_its_count(manager, clock):  # noqa: F811
    CountedTable().round(PLAYER_LOSES, {1: 100})
    rated = RatedTable(opener=100_000)
    rated.drop(rated.close(95_000), 0)
    clock(1, "23:00")
    rated.open(95_000)
    rated.look(35_000)
    clock(2, "09:00")
    text = said(manager)

    assert "So far the casino has lost $64,900.00, by the pit's estimate" in text
    assert "Rated tables that await a count have lost $60,000.00." in text
    assert "The rest of the floor has lost $4,900.00" in text
    assert "-$4,900.00 What the casino has won so far, but for rated tables not yet" in text
    (page,) = PdfReader(BytesIO(morning_sheet(Morning(Span("day", DAY)), "Mo"))).pages
    assert "has lost $64,900.00" in page.extract_text()

    rated.drop(rated.close(35_000, "A large winner"), 0)
    assert "So far the casino has lost $64,900.00, which is" in said(manager)


def test_a_rated_table_that_runs_on_past_the_days_end_is_in_the_new_headline(manager, clock):  # noqa: F811
    rated = RatedTable(opener=100_000)
    rated.look(90_000)
    clock(2, "09:00")
    assert "No play is recorded" in said(manager, "/manager/?day=today")
    rated.look(40_000)

    for query, lost in (("", 10), ("day=today", 50), ("day=today&span=month", 60)):
        assert f"the casino has lost ${lost},000.00, by" in said(manager, f"/manager/?{query}")


def test_each_part_leads_to_tables_and_players_that_add_up_to_it(manager):
    plant()
    morning = Morning(Span("day", DAY))

    for step in morning.gap.steps[1:-1]:
        address = f"/manager/why/{step.part}?day={DAY}"
        tables = manager.get(address).context["lines"]
        assert sum(line.amount for line in tables) == step.amount != 0
        for line in tables:
            page = manager.get(f"{address}&table={line.code}").context
            is_of_shifts = step.part == "tray_variance"
            shares = [it.tray_variance if is_of_shifts else it[1] for it in page["lines"]]
            assert (sum(shares), page["rest"]) == (line.amount, 0)


def test_an_unnamed_winner_leads_to_their_own_rounds(manager):
    table = CountedTable()
    table.buy_in(1, 500)
    table.buy_in(2, 500, player="Ada")
    table.round(PLAYER_WINS, {1: 40})
    table.round(PLAYER_WINS, {2: 10})
    stranger, _ada = Morning(Span("day", DAY)).players["Largest winners"]

    assert stranger.name == "Unnamed, T1 seat 1"
    lines = manager.get(stranger.link).context["lines"]
    assert [(it.number, it.players_result) for it in lines] == [(1, 40_00)]


def test_exceptions_that_moved_money_come_largest_first(manager):
    table = CountedTable()
    table.round(PLAYER_LOSES, {1: 200})
    table.put_right("void", round=1)
    table.goodwill(table.dispute(outcome="Upheld"), 50)
    table.drop(table.close(table.expected - 5, "Small"), 0)
    exceptions = Morning(Span("day", DAY)).exceptions

    assert [each[:3] for each in exceptions] == [
        ("T1, round 1", "Voided after payment", -200_00),
        ("T1, Day shift", "Goodwill paid", -50_00),
    ]


def test_a_day_is_compared_with_its_own_weekday_of_four_weeks(manager):
    CountedTable(opener=None)
    for days_ago, win in ((0, 900), (7, 100), (8, 5_000), (28, 300), (35, 7_000)):
        made_up(DAY - timedelta(days=days_ago), main_win=win * 100, drop=1_000_00)
    text = said(manager, "/manager/?day=today")

    assert "Win $900.00 Before: $200.00" in text
    assert "Hold 90.0% Before: 20.0%" in text
    assert "the average of 2 earlier Sundays" in text
    assert "Made up" in text


def test_a_week_from_before_the_books_began_is_not_compared(manager):
    CountedTable(opener=None)
    for days_ago in range(10):
        made_up(DAY - timedelta(days=days_ago), main_win=100)

    assert Morning(Span("week", DAY)).before is None


@pytest.mark.parametrize(
    ("length", "day", "first", "last", "compared_from"),
    [
        ("week", "02-18", "02-16", "02-22", "02-09"),
        ("month", "02-10", "02-01", "02-28", "01-04"),
        ("month", "03-05", "03-01", "03-19", "01-25"),
        ("week", "03-20", "03-16", "03-20", "03-09"),
    ],
)
def test_spans(db, clock, length, day, first, last, compared_from):  # noqa: F811
    clock(20, "12:00")
    span = Span(length, date.fromisoformat(f"2026-{day}"))
    ends = span.first, span.last, span.compared[0][0]

    assert [f"{each:%m-%d}" for each in ends] == [first, last, compared_from]


@pytest.mark.parametrize(
    "query",
    ["day=soon", "day=2999-01-01", "span=year", "table=%00", f"player={10**30}", "sitting=x"],
)
def test_a_wrong_address_gets_a_clear_error(manager, query):
    answer = manager.get(f"/manager/why/main_luck?{query}")

    assert answer.status_code == 400
    assert 'role="alert"' in answer.text


def test_the_pdf_of_a_large_floor_is_one_page(manager):
    house(is_demo=True)
    CountedTable(opener=None)
    for number in range(60):
        names = {name: f"{number} {name * 20}"[:20] for name in ("game", "pit", "shift")}
        wins = {"main_win": 10**10, "side_win": 9, "mistakes": 5, "rated_win": 7}
        for day in (DAY, DAY - timedelta(weeks=1)):
            made_up(day, **names, **wins, drop=10**11 + number, tray_variance=-9_000)
        SittingSummary.objects.create(
            table_id="T1",
            gaming_day=DAY,
            is_made_up=True,
            made_up_name=f"{number} {'Wolfeschlegel ' * 5}",
            main_win=(number - 30) * 1_000,
            mistakes=5,
        )
    (page,) = PdfReader(BytesIO(morning_sheet(Morning(Span("day", DAY)), "Mo"))).pages

    for words in ("The casino won", "55 more", "the largest 5 of 60", "Made up", "+300.00"):
        assert words in page.extract_text()
    assert "60,000,000,017.70" in page.extract_text()
