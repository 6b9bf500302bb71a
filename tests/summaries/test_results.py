"""The parts of the gap between win and theory, and the report of them."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from tables.core.actor import Role
from tables.core.event import KINDS
from tables.log.events import Booking
from tables.models import Job, ShiftSummary
from tables.play.store.setup import configure
from tables.summaries import summary, tasks
from tables.summaries.following import PERIOD_COLUMNS
from tables.summaries.results.figures import Part, figures_by, figures_of
from tables.summaries.results.reading import shifts_between, sittings_between, winners_and_losers
from tables.summaries.results.summing import RESULTS
from tables.summaries.summary import following_once
from tables.surveillance.assessor import catch_up
from tests.audit.history import report, set_up_casino, words_of
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS
from tests.dealt_table import add_rule_set
from tests.office.visitor import Visitor
from tests.pit.rated.rated_table import RatedTable
from tests.pit.supervisor import Supervisor
from tests.players.limits.guest import house

pytestmark = pytest.mark.database

FIRST, SECOND = date(2026, 3, 1), date(2026, 3, 2)
STANDS_ON_12 = "TS 9D 2H stand QC"


def on(day=FIRST):
    return figures_of(shifts_between(day, day))


def test_a_mispay_is_the_tray_variance_once_the_table_is_counted(table):
    table.round(PLAYER_WINS, {1: 100})
    table.round(PLAYER_LOSES, {1: 10})
    assert (on().win, on().uncounted_dealt_win, on().tray_variance) == (0, -9_000, 0)
    assert report("day")[0].items() >= {"win": None, "tray_variance": None}.items()
    table.drop(table.close(34_885, "Counted twice"), 0)
    assert (on().win, on().uncounted_dealt_win, on().tray_variance) == (-11_500, 0, -2_500)
    parts = {row["part"]: row["amount"] for row in report("day", "gap")}
    assert (parts["tray_variance"], parts["mistakes"]) == ("-25.00", None)


def test_luck_includes_mistakes_until_the_shoe_is_assessed(table):
    set_up_casino(assesses_play=True)
    table.send("seat_player", box=1, player="Ada")
    table.round(STANDS_ON_12, {1: 100})
    catch_up()
    before = on()
    assert (before.mistakes, before.luck_includes_mistakes) == (None, True)
    table.send("shuffle")
    assert on() == before
    catch_up()
    assert on().mistakes > 1_000
    assert (on().mistakes + on().luck, on().luck_includes_mistakes) == (before.luck, False)
    (row,) = report("day")
    assert (row["table"], row["day"], row["dealt_win"]) == ("T1", "2026-03-01", "100.00")
    assert sum(Decimal(row[key]) for key in ("theoretical_win", "mistakes", "luck")) == 100
    assert 90 < Decimal(row["standard_deviation"]) < 130


def test_the_range_of_luck_allows_for_insurance_being_in_both_theory_and_mistakes(table):
    set_up_casino(assesses_play=True)
    table.send("seat_player", box=1, player="Ada")
    table.bet(1, 100)
    table.deal("TS AD QH")
    table.send("insure", box=1)
    table.deal("next stand 9C")
    table.send("next")
    table.send("shuffle")
    assert sum(on().exposure.range) == 0
    catch_up()
    # Insurance of 50 usually gives up about 7.4%, and 8.7% with two tens gone.
    assert on().mistakes == 437
    assert sum(on().exposure.range) / 2 == pytest.approx(-370, abs=5)


def test_side_bets_have_their_own_luck_and_unnamed_bets_count(table):
    table.send("seat_player", box=1, player="Ada")
    table.bet(1, 10, any_pair=5)
    table.bet(2, 20)
    table.deal("TS TH 9D QH 7S stand stand QC next")
    assert (on().main_win, on().side_win, on().hands) == (1_000, 500, 2)
    assert on().parts[Part.SIDE_LUCK] == 500 - on().side_theory < 500
    winners, losers = winners_and_losers(sittings_between(FIRST, FIRST), 5)
    assert [(each.name, each.players_result) for each in winners] == [("Ada", 500)]
    assert [row["players_result"] for row in report("day", "player")] == ["5.00", "-20.00"]
    assert all(each.player is None for each in losers)


def test_a_day_keeps_its_game_and_its_pit(table, clock):
    table.round(PLAYER_LOSES, {1: 10})
    with table.change() as change:
        configure(change, rule_set_id=add_rule_set("Plain", "classic").id, pit="North")
    table.shuffle_if_due()
    table.round("TS 9D 7H QC stand", {1: 30})
    clock(2, "12:00")
    with table.change() as change:
        configure(change, pit="South")
    shifts = shifts_between(FIRST, FIRST)
    games = {game: it.dealt_win for game, it in figures_by(shifts, "game").items()}
    assert games == {"Free Bet Blackjack": 1_000, "Classic Blackjack": 3_000}
    assert list(figures_by(shifts, "pit")) == ["North"]


def test_a_rated_tables_theory_waits_for_its_count_however_late(db, clock):
    clock(2, "05:00")
    table = RatedTable()
    seat = table.rate_in(1, 25, cash="300")
    clock(2, "06:15")
    table.boss = Supervisor()
    table.rate_out(seat, 0)
    clock(2, "12:00")
    closer = table.close(35_000)
    assert (on(SECOND).theoretical_win, on(SECOND).uncounted_rated_theory) == (0, 675)
    clock(3, "12:00")
    on(SECOND)
    table.drop(closer, 300)
    assert (on(SECOND).theoretical_win, on(SECOND).uncounted_rated_theory) == (675, 0)
    assert figures_of(shifts_between(FIRST, SECOND)).rated_tables == 30_000 - 2_700 - 675
    assert report("day")[0].items() >= {"dealt_win": None, "rated_win": "300.00"}.items()


def test_finished_days_are_summed_in_the_background_and_made_up_rows_are_kept(table, clock):
    house(is_demo=True)
    made_up = {"shift": "Day", "game": "Any", "is_made_up": True, "main_win": 7}
    ShiftSummary.objects.create(table_id="T1", gaming_day=FIRST, **made_up)
    table.round(PLAYER_LOSES)
    tasks.sum_in_the_background()
    assert not Job.objects.exists()
    clock(2, "12:00")
    table.round(PLAYER_LOSES)
    tasks.sum_in_the_background()
    tasks.SUM.work(tasks.SUM.jobs().get())
    assert [each.gaming_day for each in RESULTS.stale(FIRST, SECOND)] == [SECOND]
    summed = set(ShiftSummary.objects.values_list("id", flat=True))
    assert (on().dealt_win, on().is_made_up) == (1_007, True)
    assert set(ShiftSummary.objects.values_list("id", flat=True)) == summed


def test_a_slower_summing_does_not_replace_a_newer_one(table):
    table.round(PLAYER_LOSES)

    def overtaken(*asked):
        rows = list(RESULTS.rows_of(*asked))
        table.round(PLAYER_LOSES)
        on()
        return rows

    replace(RESULTS, rows_of=overtaken).bring_up_to_date(FIRST, FIRST)
    assert figures_of(ShiftSummary.objects.all()).rounds == 2


def test_a_page_sums_once_however_often_it_reads(table):
    with following_once():
        before = on()
        table.round(PLAYER_LOSES)
        assert on() == before
    assert on().rounds == 1


def test_a_page_leaves_a_long_history_to_the_background(table, clock, monkeypatch):
    monkeypatch.setattr(summary, "MOST_FOR_A_PAGE", 400)
    set_up_casino(explain_hold_points=3)
    for day in range(1, 6):
        clock(day, "12:00")
        table.round(PLAYER_LOSES)
    manager, month = Visitor.as_(Role.MANAGER), "/manager/?span=month&day=2026-03-04"
    assert "The play of 4 days is being added up" in words_of(manager.get(month))
    assert not ShiftSummary.objects.exists()
    tasks.SUM.work(tasks.SUM.jobs().get())
    assert manager.get(month).status_code == 200
    assert figures_of(ShiftSummary.objects.all()).rounds == 4


def test_a_busy_today_is_kept_by_the_background_and_a_page_says_as_of_when(
    table, clock, monkeypatch
):
    def run_the_background():
        tasks.sum_in_the_background()
        for job in tasks.SUM.jobs():
            tasks.SUM.work(job)
            job.delete()

    monkeypatch.setattr(summary, "MOST_FOR_A_PAGE", 101)
    manager, today = Visitor.as_(Role.MANAGER), "/manager/?day=today"
    clock(1, "12:00")
    table.round(PLAYER_LOSES, {1: 10})
    assert "as it stood" not in words_of(manager.get(today))
    clock(1, "12:01")
    table.round(PLAYER_LOSES, {1: 20})
    run_the_background()
    page = words_of(manager.get(today))
    assert "as it stood at 12:00" in page
    assert "has won $10" in page
    clock(1, "12:03")
    run_the_background()
    page = words_of(manager.get(today))
    assert "as it stood at 12:03" in page
    assert "has won $30" in page
    table.round(PLAYER_LOSES, {1: 40})
    assert report("day")[0]["dealt_win"] == "70.00"


def test_a_table_that_stood_closed_leaves_no_days_to_sum(table, clock):
    table.close(35_000)
    on()
    clock(20, "12:00")
    on()
    table.open(35_000)
    RESULTS.follow()
    assert [each.gaming_day.day for each in RESULTS.stale(date.min, date.max)] == [20]


def test_every_booking_is_followed_or_is_known_to_change_no_figure():
    followed = {*PERIOD_COLUMNS, "sitting_id"}
    others = {
        kind.model
        for kind in KINDS.values()
        if issubclass(kind, Booking) and not followed & set(kind.__struct_fields__)
    }
    assert others == {"Archive", "FillRequest", "FillIssue", "FillCancellation"}
