from datetime import date, timedelta

import pytest

from tables.summaries.planning.assumptions import Assumptions, guessed_for
from tables.summaries.planning.history import Game, PastHour
from tables.summaries.planning.pace import PUBLISHED, pace_of
from tables.summaries.planning.plan import plan_week

TODAY = date(2026, 3, 2)
FRIDAY = date(2026, 3, 6)


def fridays(tables, players, *, minimum=1000, bets=(1, 0, 0, 0), full=0, weeks=6, hours=None):
    """Evenings on which each player is worth 20.00 an hour."""
    seconds = 3600 * tables, 3600 * tables * full, 3600 * players, 3600 * players
    counts = [80 * players * share for share in bets]
    return [
        PastHour(FRIDAY - timedelta(weeks=ago), hour, minimum, *seconds, 2000 * players, counts)
        for ago in (range(1, weeks + 1) if isinstance(weeks, int) else weeks)
        for hour in hours or range(18, 22)
    ]


def plan(hours, tables=8, mistakes=None, **assumed):
    game = Game("Blackjack", tables, 7, hours, {}, mistakes=mistakes)
    return plan_week([game], TODAY, 6, Assumptions(**assumed))[0]


def advice(*past, **options):
    (suggestion,) = plan(*past, **options).suggestions
    return suggestion


def test_empty_tables_are_closed_but_the_game_stays_open():
    quiet = advice(fridays(tables=5, players=0.2))
    assert (quiet.day, quiet.tables, quiet.tables_before) == (FRIDAY, [1, 0], [5, 0])
    assert quiet.gain == pytest.approx(4 * 4 * 3000, rel=0.02)


def test_full_tables_bring_more_within_those_that_the_casino_has_and_a_warning():
    packed = fridays(tables=2, players=13.5, full=0.8)
    assert sum(advice(packed).tables) == 6
    assert sum(advice(packed, tables=3).tables) == 3
    assert advice(packed).may_hide_demand
    # As many again are taken to have found no seat.
    assert advice(packed).players == pytest.approx(27)
    assert advice(packed).turned_away < 3 < 13 < advice(packed).turned_away_before
    assert not advice(fridays(tables=2, players=6)).may_hide_demand


def test_a_spread_that_needs_tables_since_retired_is_never_kept():
    fewer = advice(fridays(tables=6, players=30), tables=2)
    assert (fewer.is_change, sum(fewer.tables)) == (True, 2)
    assert fewer.gain < 0


def test_minimums_rise_only_one_step_and_only_if_players_surely_bet_that_much():
    def tables(*bets):
        return advice(fridays(3, 20, full=0.7, bets=bets), tables=3, cost=1000).tables

    assert tables(1, 0, 0, 0) == tables(0.2, 0.8, 0, 0) == [3, 0]
    assert tables(0.3, 0, 0, 0.7) == [1, 2]
    large = fridays(1, 4, bets=(0, 0, 0, 1)) + fridays(1, 1, minimum=2500)
    assert advice(large).hours[0].players == pytest.approx([0, 5, 0])


def test_small_players_keep_their_share_of_a_full_floor_while_their_tables_pay():
    packed = fridays(6, 40, full=0.7, bets=(0.5, 0, 0.3, 0.2))
    shared = advice(packed, tables=6, cost=1000)
    assert shared.tables == [3, 3]
    # At this cost a full table of them loses money.
    dear = advice(packed, tables=6, cost=5000)
    assert dear.tables == [0, 6]
    assert dear.turned_away > dear.players / 2
    assert dear.turned_away > shared.turned_away


def test_a_quiet_floors_one_table_stays_open_to_small_players():
    quiet = fridays(3, 4, bets=(0.4, 0, 0, 0.6))
    assert advice(quiet, tables=1).tables == [1, 0]


def test_no_minimum_is_suggested_for_hours_in_which_nobody_was_seen_to_want_it():
    mornings = fridays(1, 3, minimum=500, hours=range(10, 14))
    evening = plan(mornings + fridays(2, 13, full=0.5), tables=3).suggestions[-1]
    assert evening.tables == [0, 3, 0]


def test_the_guessed_cost_follows_the_casinos_own_minimums():
    in_yen = fridays(2, 6, minimum=300_000) + fridays(1, 3, minimum=100_000)
    assert plan(fridays(2, 6)).cost == 3000
    assert plan(in_yen).cost == 900_000
    assert plan(in_yen, cost=0).cost == 0
    assert guessed_for([Game("New", 3, 7, [], {})]) == Assumptions()


def test_cost_occupancy_and_mistakes_each_move_the_number_of_tables():
    def tables(percent, **options):
        past = fridays(tables=1, players=7, full=1)
        return sum(advice(past, tables=20, occupancy=((1000, percent),), **options).tables)

    # Seven sat, and as many again are taken to have been turned away.
    assert [tables(percent, cost=1000) for percent in (30, 45, 70)] == [7, 5, 3]
    assert tables(30, cost=9000) < tables(30, cost=9000, mistakes=1.0) <= 7


def test_what_cannot_be_bettered_is_left_as_before():
    same = advice(fridays(1, 3), tables=1)
    assert (same.is_change, same.gain, same.tables) == (False, 0, [1, 0])


def test_a_pit_is_not_asked_to_follow_demand_hour_by_hour():
    zigzag = fridays(4, 20, hours=range(14, 22, 2)) + fridays(4, 2, hours=range(15, 22, 2))
    assert [hour.hour for hour in advice(zigzag, cost=5000).hours] == list(range(14, 22))


def test_hours_after_midnight_follow_their_evening_and_closed_hours_stay_closed():
    late = plan(fridays(5, 1, hours=(12, 22, 23, 0, 1, 2))).suggestions
    assert [[hour.hour for hour in it.hours] for it in late] == [[12], [22, 23, 0, 1, 2]]


def test_a_short_history_is_said():
    assert advice(fridays(2, 6, weeks=2)).has_little_history
    assert not advice(fridays(2, 6, weeks=3)).has_little_history
    assert plan_week([Game("New", 3, 7, [], {})], TODAY, 6, Assumptions()) == []


def test_a_week_without_a_cheap_table_does_not_count_as_one_without_small_bettors():
    past = fridays(2, 6, minimum=500, weeks=(3, 4)) + fridays(2, 1, minimum=2500, weeks=(1, 2))
    assert advice(past).hours[0].players[0] == pytest.approx(6)


def test_pace_is_the_casinos_own_where_it_has_enough_rounds():
    def pace(timed):
        return pace_of(Game("Blackjack", 1, 7, [], timed))

    assert pace({}) == (list(PUBLISHED), [1, 2, 3, 4, 5, 6, 7])
    slow = pace({4: (420, 36_000), 5: (99, 60)})
    assert slow.rounds_an_hour[3:5] == [42, 35]
    assert slow.borrowed == [1, 2, 3, 5, 6, 7]


def test_a_rated_game_keeps_its_own_pace_however_many_play():
    roulette = Game("Roulette", 2, 9, fridays(2, 6), {}, is_rated=True)
    assert pace_of(roulette) == ([80] * 9, [])
