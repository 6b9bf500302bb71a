import random
from collections import Counter
from datetime import date, datetime, time, timedelta

import pytest

from tables.core.actor import SYSTEM
from tables.models import Round, Sitting, SummaryBookmark, SummedDay, TableHour
from tables.pit.players import rating_cards
from tables.pit.players.ratings import ratings_by_sitting
from tables.play.store.change import changing
from tables.play.store.setup import close_table, configure
from tables.summaries.hours.reading import hours_between
from tests.audit.archive.months import archive, deal_three_months
from tests.audit.history import FREE_SPLIT, WIN, put_right, report, set_up_casino
from tests.dealt_table import DealtTable
from tests.pit.rated.rated_table import RatedTable

DAY = date(2026, 3, 2)


def figures(names, first=DAY, last=DAY):
    rows = hours_between(first, last).order_by("gaming_day", "hour", "min_bet")
    return list(rows.values_list(*names.split()))


def standing(boxes):
    """A round in which every box stands on 20."""
    suits = "SHDCSHD"[:boxes]
    first, second = (" ".join(rank + suit for suit in suits) for rank in "TQ")
    return f"{first} 9D {second} {'stand ' * boxes}8C"


def close(table):
    with changing(table.code, SYSTEM) as change:
        close_table(change)


@pytest.fixture
def table(clock):
    clock("2026-03-02 20:00")
    return DealtTable(box_count=3, options={"bets_per_box": 2})


def test_an_empty_table_is_open_until_now_and_then_until_it_closes(table, clock):
    clock("2026-03-02 21:10")
    assert figures("hour open_seconds box_seconds rounds") == [(20, 3600, 0, 0), (21, 600, 0, 0)]
    clock("2026-03-02 21:30")
    assert figures("open_seconds") == [(3600,), (1800,)]
    clock("2026-03-02 21:45")
    close(table)
    clock("2026-03-04 12:00")
    assert figures("open_seconds", last=date(2026, 3, 4)) == [(3600,), (2700,)]


def test_a_table_left_open_counts_through_days_in_which_nothing_is_logged(table, clock):
    clock("2026-03-02 21:00")
    assert len(figures("hour")) == 1
    clock("2026-03-05 07:00")
    days = Counter(day.day for (day,) in figures("gaming_day", last=date(2026, 3, 9)))
    assert days == {2: 10, 3: 24, 4: 24, 5: 1}


def test_each_bet_is_measured_against_the_minimum_of_its_moment(table, clock):
    table.round(WIN, {1: 10})
    clock("2026-03-02 20:20")
    with changing(table.code, SYSTEM) as change:
        configure(change, min_bet=1_000)
    table.round(standing(3), {1: 10, 2: 50, 3: 55})
    clock("2026-03-02 21:00")
    bands = "bets_at_minimum bets_to_double bets_to_fivefold bets_higher"
    assert figures(f"min_bet open_seconds staked {bands}") == [
        (500, 1200, 1_000, 0, 1, 0, 0),
        (1_000, 2400, 11_500, 1, 0, 1, 1),
    ]


def test_a_person_on_two_boxes_is_one_player_and_a_bet_behind_takes_no_box(table, clock):
    table.send("seat_player", box=1, other_boxes=[2], player="Ada")
    for box in (1, 2, 3):
        table.bet(box, 10)
    table.send("bet", box=3, place=2, bet="20")
    table.deal(standing(3))
    clock("2026-03-02 20:01")
    table.round("", {})
    clock("2026-03-02 21:00")
    assert figures("boxes staked full_seconds box_seconds player_seconds pace") == [
        (3, 5_000, 60, 180, 120, {"2": [1, 60]})
    ]


def test_a_split_and_a_double_add_no_box_and_no_stake(table):
    table.round(FREE_SPLIT)
    assert figures("rounds boxes staked") == [(1, 1, 1_000)]


def test_pace_counts_pauses_and_shuffles_but_no_idle_time(table, clock):
    for at in ("20:00", "20:01", "20:02", "20:30", "20:31"):
        clock(f"2026-03-02 {at}")
        table.round(WIN)
    table.send("shuffle")
    clock("2026-03-02 20:36")
    table.round(standing(2), {1: 10, 2: 10})
    clock("2026-03-02 21:00")
    assert figures("pace") == [({"1": [5, 60 + 60 + 60 + 300], "2": [1, 0]},)]


def test_a_round_left_for_an_hour_holds_its_boxes_for_ten_minutes(table, clock):
    table.bet()
    table.deal("TS 9D QH")
    clock("2026-03-02 21:00")
    table.round("stand 8C", {})
    assert figures("hour rounds box_seconds") == [(20, 1, 600)]


def test_a_round_over_the_days_start_counts_once_and_its_time_on_both_sides(table, clock):
    clock("2026-03-03 05:59:40")
    table.bet()
    table.deal("TS 9D QH")
    clock("2026-03-03 06:00:10")
    figures("rounds", last=date(2026, 3, 3))
    clock("2026-03-03 06:00:30")
    table.round("stand 8C", {})
    clock("2026-03-03 07:00")
    rows = figures("gaming_day hour rounds box_seconds", last=date(2026, 3, 3))
    assert [row for row in rows if row[3]] == [(DAY, 5, 1, 20), (date(2026, 3, 3), 6, 0, 30)]


def test_a_pause_over_the_days_start_counts_though_the_day_was_summed_during_it(table, clock):
    clock("2026-03-03 05:59:30")
    table.round(WIN)
    clock("2026-03-03 06:00:10")
    assert (5, 0) in figures("hour box_seconds")
    clock("2026-03-03 06:00:30")
    table.round(WIN)
    assert (5, 30) in figures("hour box_seconds")


def test_a_correction_and_a_void_reach_a_day_that_was_summed(table, clock):
    table.round(WIN)
    table.round(WIN)
    clock("2026-03-05 12:00")
    assert (20, 2, 2, 2_000) in figures("hour rounds boxes staked")
    put_right(table, "correct", round=1, edits=[{"edit": "bet", "box": 1, "bet": "25"}])
    assert (20, 2, 2, 3_500) in figures("hour rounds boxes staked")
    put_right(table, "void", round=2)
    assert (20, 1, 1, 2_500) in figures("hour rounds boxes staked")


@pytest.mark.parametrize(
    ("zone", "starts", "day", "odd_hours", "length"),
    [
        ("America/New_York", time(6), date(2026, 3, 7), {2: 0}, 23),
        ("America/New_York", time(6), date(2026, 10, 31), {1: 2}, 25),
        ("Asia/Kolkata", time(6, 30), date(2026, 3, 7), {}, 24),
        ("Australia/Lord_Howe", time(6), date(2026, 4, 4), {1: 1.5}, 24.5),
    ],
)
def test_hours_are_those_of_the_casinos_clock(clock, zone, starts, day, odd_hours, length):
    set_up_casino(time_zone=zone, day_starts=starts)
    clock(f"{day} 05:00")
    table = DealtTable()
    clock(f"{day} 20:59")
    table.round(WIN)
    clock(f"{day + timedelta(days=1)} 12:00")
    rows = report("demand", first_day=day, last_day=day)
    expected = dict.fromkeys([*range(6, 24), *range(6)], 1) | odd_hours
    assert [(row["hour"], row["table_hours"]) for row in rows] == [
        (hour, open_) for hour, open_ in expected.items() if open_
    ]
    assert sum(row["table_hours"] for row in rows) == length
    assert [row["hour"] for row in rows if row["rounds"]] == [20]


def test_a_rated_table_counts_from_its_sittings_and_their_latest_cards(clock):
    clock("2026-03-02 20:00")
    table = RatedTable(box_count=2)
    table.rate_in(1, 5)
    clock("2026-03-02 20:30")
    table.rate_in(2, 10)
    clock("2026-03-02 21:15")
    for sitting in Sitting.objects.all():
        with table.change() as change:
            rating_cards.rate_out(change, sitting, 500 * sitting.home_box**2, 0)
    clock("2026-03-02 22:00")
    assert figures("game hour rounds boxes staked full_seconds box_seconds pace") == [
        ("Roulette", 20, 40, 60, 40 * 500 + 20 * 2_000, 1800, 5400, {}),
        ("Roulette", 21, 10, 20, 10 * 500 + 10 * 2_000, 900, 1800, {}),
    ]
    clock("2026-03-05 12:00")
    assert (20, 60_000) in figures("hour staked")
    with table.change() as change:
        rating_cards.amend(change, Sitting.objects.earliest("id"), "Misread", average_bet=1_000)
    assert (20, 80_000) in figures("hour staked")
    row = report("demand")[0]
    assert (row["rounds"], row["boxes"], row["rated_rounds"]) == (0, 0, 40)


def test_the_rows_add_up_to_the_rounds_however_often_they_are_read(table, clock):
    chance, at = random.Random(1), datetime.fromisoformat("2026-03-03 03:00")
    rounds, boxes, staked = Counter(), Counter(), Counter()
    table.send("seat_player", box=1, other_boxes=[2, 3], player="Ada")
    for _round in range(30):
        at += timedelta(seconds=chance.choice([30, 90, 600, 1500]))
        clock(str(at))
        bets = {box + 1: chance.choice([5, 10, 40]) for box in range(chance.randint(1, 3))}
        table.send("shuffle")
        table.round(standing(len(bets)), bets)
        rounds[at.hour] += 1
        boxes[at.hour] += len(bets)
        staked[at.hour] += 100 * sum(bets.values())
        if chance.random() < 0.3:
            figures("hour", last=at.date())
    clock("2026-03-03 19:00")
    assert Round.objects.values("gaming_day").distinct().count() == 2
    days = DAY, date(2026, 3, 3)
    rows = figures("hour rounds boxes staked", *days)
    assert sorted(row for row in rows if row[1]) == [
        (hour, rounds[hour], boxes[hour], staked[hour]) for hour in rounds
    ]
    assert sum(it[0] for (pace,) in figures("pace", *days) for it in pace.values()) == 30
    theory = sum(rating.theoretical_win for rating in ratings_by_sitting(*days))
    summed = sum(it for (it,) in figures("theoretical_win", *days))
    assert theory > 1_000
    assert summed == pytest.approx(theory, abs=len(rounds))


def test_an_archived_month_is_summed_as_before(clock):
    deal_three_months(clock)
    before = report("demand")
    assert sum(row["rounds"] for row in before) == 6
    assert archive()
    for model in (TableHour, SummedDay, SummaryBookmark):
        model.objects.all().delete()
    assert report("demand") == before
