from datetime import date

import pytest

from tables.pit.players.ratings import ratings_between
from tables.play.stored_odds import cached_odds
from tests.audit.history import set_up_casino
from tests.cage.counted_table import PLAYER_LOSES, PLAYER_WINS, CountedTable

DAY = date(2026, 3, 1)


def test_a_rating_adds_up_each_original_stake_at_its_own_edge(db, clock):
    table = CountedTable(options={"paid_doubles": True})
    table.send("seat_player", box=1, player="Ada")
    table.round("TS 6D 2H double 9C TD 2C", {1: 100})
    table.bet(1, 300, any_pair=20)
    table.deal("TS AD QH")
    table.send("insure", box=1, amount="150")
    table.deal("next stand 8C next")
    clock(1, "12:30")
    (rating,) = ratings_between(DAY, DAY)
    odds = cached_odds(table.row.rule_set)
    theoretical = (
        40_000 * odds.house_edge
        + 2_000 * odds.side_bets["any_pair"].edge
        + 15_000 * odds.insurance_edge
    )
    assert (rating.player.name, rating.minutes, rating.hands) == ("Ada", 30, 2)
    assert (rating.average_bet, rating.actual_win) == (20_000, -20_000 - 30_000 + 2_000 + 15_000)
    assert rating.theoretical_win == pytest.approx(theoretical, abs=0.5)


def test_even_money_is_rated_as_insurance_and_a_double_for_less_as_its_bet(db, clock):
    table = CountedTable(options={"paid_doubles": True, "double_for_less": True})
    table.send("seat_player", box=1, player="Ada")
    table.bet(1, 200)
    table.deal("AS AD QH")
    table.send("insure", box=1, even_money=True)
    table.deal("next next")
    table.bet(1, 100)
    table.deal("TS 6D 2H")
    table.send("double", amount="25")
    table.deal("9C TD 2C next")
    (rating,) = ratings_between(DAY, DAY)
    odds = cached_odds(table.row.rule_set)
    assert (rating.bets, rating.actual_win) == (30_000, -20_000 - 12_500)
    theoretical = 30_000 * odds.house_edge + 10_000 * odds.insurance_edge
    assert rating.theoretical_win == pytest.approx(theoretical, abs=0.5)


def test_voids_and_corrections_put_a_rating_right(table):
    table.send("seat_player", box=1, player="Ada")
    table.round(PLAYER_WINS)
    table.round(PLAYER_LOSES)
    table.put_right("void", round=1)
    table.put_right("correct", round=2, edits=[{"edit": "bet", "box": 1, "bet": "50"}])
    (rating,) = ratings_between(DAY, DAY)
    assert (rating.hands, rating.average_bet, rating.actual_win) == (1, 5_000, 5_000)


def test_a_named_player_is_rated_across_tables_and_an_unnamed_one_by_sitting(table, credit_table):
    for each in (table, credit_table):
        each.buy_in(1, 100, player="Ada")
        each.buy_in(2, 100)
        each.round("TS TH 9D 7H 7S stand stand QC", {1: 20, 2: 10})
    rated = [(each.player and each.player.name, each.hands) for each in ratings_between(DAY, DAY)]
    assert rated == [("Ada", 2), (None, 1), (None, 1)]
    assert [each.hands for each in ratings_between(DAY, DAY, {"T1"})] == [1, 1]


def test_a_day_on_which_the_clocks_go_forward_is_rated_at_23_hours(table, clock):
    set_up_casino(time_zone="America/New_York")
    table.send("seat_player", box=1, player="Ada")
    clock(7, "17:00")
    table.round(PLAYER_WINS)
    clock(9, "12:00")
    (rating,) = ratings_between(date(2026, 3, 7), date(2026, 3, 7))
    assert rating.minutes == 23 * 60
