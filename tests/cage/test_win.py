from datetime import date
from unittest.mock import Mock

from tables.cage.win import takings_between, to_date, total_of
from tables.log import reading
from tables.models import Alert
from tables.wording.sentences import say
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable

FIRST, SECOND, THIRD = (date(2026, 3, day) for day in (1, 2, 3))


def figures(*names, by_shift=False):
    rows = takings_between(FIRST, THIRD, by_shift=by_shift)
    amounts = [[getattr(row, name) for name in names] for row in rows]
    return [tuple(each / 100 if isinstance(each, int) else each for each in row) for row in amounts]


def test_the_worked_example_wins_4000_and_holds_20_percent(table):
    table.fill(10_000)
    table.credit(2_000)
    table.buy_in(1, 20_000)
    for _round in range(4):
        table.round("TS TH 9D 7H 7S stand stand QC", {1: 500, 2: 500})
    table.drop(table.close(27_000), 20_000)
    assert figures("win", "hold", "dealt_win", "variance", "adjustments") == [
        (4_000, 0.2, 4_000, 0, 0)
    ]


def test_a_planted_overpayment_of_25_is_exactly_the_variance(table):
    table.round(PLAYER_WINS, {1: 100})
    table.drop(table.close(34_875, "Counted twice"), 0)
    assert figures("win", "dealt_win", "variance", "hold") == [(-125, -100, -25, None)]


def test_a_variance_found_by_a_spot_count_stays_in_the_day(table):
    table.spot(34_975)
    table.drop(table.close(34_975), 0)
    assert figures("variance") == [(-25,)]


def test_figures_are_unknown_until_counted(table):
    table.round(PLAYER_LOSES)
    names = ("opener", "closer", "drop", "win", "dealt_win", "variance")
    assert figures(*names) == [(35_000, None, None, None, 10, None)]
    closer = table.close(35_010)
    assert figures(*names) == [(35_000, 35_010, None, None, 10, None)]
    table.drop(closer, 0)
    assert figures(*names) == [(35_000, 35_010, 0, 10, 10, 0)]


def test_cash_missing_from_the_box_is_variance_until_the_drop_is_entered_again(table):
    table.buy_in(1, 500)
    closer = table.close(34_500)
    table.drop(closer, 400)
    assert figures("drop", "variance") == [(400, -100)]
    assert "400.00. Its buy-ins came to 500.00" in say(Alert.objects.get(kind="variance").message)
    table.drop(closer, 500, "A note was stuck in the box")
    assert figures("drop", "variance") == [(500, 0)]


def test_a_table_that_opens_twice_has_one_row_for_the_day_and_one_for_each_shift(table, clock):
    table.round(PLAYER_LOSES)
    table.drop(table.close(35_010), 0)
    clock(1, "20:00")
    table.open(35_010)
    table.buy_in(1, 100)
    table.round(PLAYER_LOSES, {1: 50})
    table.drop(table.close(34_960), 100)
    assert figures("opener", "closer", "win", "adjustments") == [(35_000, 34_960, 60, 0)]
    assert figures("shift", "win", by_shift=True) == [("Day", 10), ("Swing", 50)]


def test_chips_lost_while_the_table_was_closed_fall_to_the_next_opening(table, clock):
    table.drop(table.close(35_000), 0)
    clock(2, "12:00")
    table.open(34_900, "A stack is missing")
    table.drop(table.close(34_900), 0)
    assert figures("opener", "variance") == [(35_000, 0), (34_900, -100)]


def test_rounds_stay_in_the_day_they_began_when_the_count_is_late(table, clock):
    clock(2, "05:59")
    table.bet(1, 10)
    table.deal("TS 9D 7H")
    clock(2, "06:01")
    table.deal("stand QC next")
    table.round(PLAYER_WINS, {1: 100})
    table.drop(table.hand_over(34_910), 0)
    assert figures("day", "win", "variance") == [(FIRST, 10, 0), (SECOND, None, None)]
    table.drop(table.close(34_910), 0)
    assert figures("dealt_win", "win", "adjustments", "variance") == [
        (10, 10, 100, 0),
        (-100, -100, -100, 0),
    ]


def test_a_count_just_before_the_rollover_opens_the_next_day(db, clock):
    clock(1, "23:00")
    table = CountedTable()
    clock(2, "05:50")
    table.drop(table.hand_over(35_000), 0)
    table.round(PLAYER_LOSES)
    assert figures("day", "shift", "win", "variance", by_shift=True) == [
        (FIRST, "Grave", 10, 0),
        (SECOND, "Day", None, None),
    ]


def test_a_day_that_nobody_counted_ties_out_once_the_table_closes(table, clock):
    clock(2, "12:00")
    table.round(PLAYER_LOSES)
    assert figures("day", "win") == [(FIRST, None), (SECOND, None)]
    table.drop(table.close(35_010), 0)
    assert figures("day", "win", "variance") == [(FIRST, 0, 0), (SECOND, 10, 0)]


def test_rounds_past_the_rollover_wait_for_their_own_drop_and_no_other(table, clock):
    clock(2, "07:00")
    table.round(PLAYER_LOSES)
    closer = table.close(35_010)
    clock(3, "12:00")
    table.open(35_010)
    table.drop(table.close(35_010), 0)
    assert figures("win") == [(None,), (None,), (0,)]
    table.open(35_010)
    table.round(PLAYER_LOSES)
    table.close(35_020)
    table.drop(closer, 0)
    assert figures("win") == [(0,), (10,), (None,)]


def test_balances_tips_and_the_cage_tie_out_over_the_rollover(credit_table, clock):
    table = credit_table
    table.buy_in(1, 500)
    table.buy_in(2, 200, paid_with="chips")
    table.round(PLAYER_WINS, {1: 50})
    table.send("tip", table.seat(1), box=1, amount="5")
    table.bet(1, 20)
    clock(2, "06:00")
    table.drop(table.hand_over(35_195), 500)
    table.round(PLAYER_LOSES, {1: 20})
    table.send("cash_out", box=1)
    table.send("send_to_cage", table.pit, box=2)
    table.drop(table.close(34_470), 0)
    assert figures("win", "adjustments", "variance") == [(-50, -745, 0), (20, 745, 0)]


def test_paying_today_for_yesterdays_mistake_leaves_no_variance_on_either_day(table, clock):
    table.round(PLAYER_LOSES, {1: 100})
    clock(2, "06:00")
    table.drop(table.hand_over(35_100), 0)
    table.put_right("void", round=1)
    assert figures("dealt_win", "variance")[0] == (0, 0)
    table.drop(table.close(35_000), 0)
    assert figures("dealt_win", "win", "variance") == [(0, 0, 0), (0, 0, 0)]


def test_correcting_a_miskeyed_bet_after_closing_explains_its_variance(table, clock):
    table.round(PLAYER_WINS, {1: 10})
    table.drop(table.close(34_965, "Short"), 0)
    assert figures("win", "variance") == [(-35, -25)]
    clock(2, "12:00")
    table.put_right("correct", round=1, edits=[{"edit": "bet", "box": 1, "bet": "35"}])
    table.open(34_965)
    table.drop(table.close(34_965), 0)
    assert figures("win", "dealt_win", "variance") == [(-35, -35, 0), (0, 0, 0)]


def test_no_correction_at_an_open_table_is_read_even_on_a_later_day(table, clock, monkeypatch):
    for _round in range(3):
        table.round(PLAYER_LOSES, {1: 10})
    table.put_right("void", round=1)
    table.drop(table.close(35_020), 0)
    clock(2, "12:00")
    table.put_right("void", round=2)
    table.open(35_020)
    table.put_right("void", round=3)
    monkeypatch.setattr(reading, "read_entry", read := Mock(wraps=reading.read_entry))

    (first,) = takings_between(FIRST, FIRST)
    assert (first.dealt_win, first.variance, read.call_count) == (0, 10_00, 1)


def test_money_owed_after_a_correction_is_no_variance_open_or_closed(credit_table):
    table = credit_table
    table.buy_in(1, 100)
    table.round(PLAYER_WINS, {1: 30})
    table.round(PLAYER_WINS, {1: 20})
    table.send("cash_out", box=1)
    table.put_right("void", round=1)
    table.drop(table.close(34_850), 100)
    assert figures("win", "adjustments", "variance") == [(-20, 30, 0)]
    table.put_right("void", round=2)
    assert figures("win", "adjustments", "variance") == [(0, 50, 0)]


def test_month_and_year_to_date_keep_uncounted_play_apart(table, clock):
    table.buy_in(1, 200)
    table.round(PLAYER_LOSES, {1: 50})
    clock(2, "06:00")
    table.drop(table.hand_over(34_850), 200)
    table.round(PLAYER_WINS, {1: 15})
    spans = {name: total_of(rows) for name, rows in to_date(SECOND).items()}
    assert (spans["day"].win, spans["day"].dealt_win) == (0, -1_500)
    month = spans["month"]
    assert (month.win, month.hold, month.uncounted_dealt_win) == (5_000, 0.25, -1_500)
    assert spans["year"] == month
    assert to_date(SECOND, {"T9"})["year"] == []
