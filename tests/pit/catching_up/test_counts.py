"""The two counts that let a chip table deal again."""

import re

import pytest

from devices.readings import CardRead
from tables.core.cards import parse_card
from tables.models import Alert, RatedStretch, Round
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.pit.catching_up.lost_table import COUNTS, LINES, TIMES, books, buy_in, player


def test_a_shortage_from_before_the_outage_stays_a_variance(lost):
    assert "100.00 short" in lost.count(first=35_000, last=35_400)
    lost.drop(lost.close(35_400), 0)
    assert books() == [400, 100, -100, 400]
    assert Alert.objects.filter(kind=Alert.Kind.VARIANCE).count() == 1


@pytest.mark.parametrize(
    ("times", "why"),
    [
        ({"until": "14:30"}, "has not come yet"),
        ({"until": "12:30"}, "has not come yet"),
        ({"since": "11:00"}, "was not open"),
        ({"since": "noon"}, "24-hour clock"),
    ],
)
def test_the_times_must_be_possible(lost, times, why):
    assert why in lost.boss.refused(COUNTS, **lost.counts(35_100, **times))


def test_a_second_count_that_is_far_from_the_first_is_questioned(lost):
    assert "Is that right?" in lost.boss.refused(COUNTS, **lost.counts(351_000))
    lost.count(351_000, is_right="35100000 True False")


def test_a_shortage_that_a_count_has_found_cannot_be_called_rated_win(lost):
    lost.spot(30_000)
    assert "that count stands" in lost.boss.refused(COUNTS, **lost.counts(30_000))


def test_a_table_that_dealt_on_uncounted_keeps_its_variance_and_still_takes_its_lines(lost):
    lost.round(PLAYER_LOSES, {1: 50})
    assert "record runs until" in lost.boss.refused(COUNTS, **lost.counts(34_500))
    assert "Count the tray first" in lost.refused(TIMES | player() | buy_in())
    lost.spot(34_550)
    lost.enter(TIMES | player() | buy_in())
    lost.drop(lost.close(34_550), 1_000)
    assert books() == [550, 150, 400, 0]


def test_the_round_that_was_cut_short_is_voided_and_the_spooled_cards_are_dropped(lost, clock):
    clock(1, "12:59")
    lost.send("bet", box=1, bet="100")
    lost.deal("TS")
    clock(1, "14:05")
    while_lost = Round.objects.last().started_at.timestamp()
    for card in ["9D", "7H", "QC", "2S", "3S", "4S"]:
        lost.read(CardRead(parse_card(card)), late_since=while_lost + 600)
    assert "Round 2 is still open" in lost.boss.read(COUNTS)
    assert "Round 2 was being recorded" in lost.boss.refused(COUNTS, **lost.counts(35_300))
    lost.put_right("void", round=2)
    lost.count(35_300)
    lost.read(CardRead(parse_card("5S")), late_since=while_lost + 900)
    lost.round(PLAYER_LOSES, {1: 50})
    lost.drop(lost.close(35_350), 0)
    assert books() == [350, 150, 0, 200]


def test_a_round_that_spooled_cards_began_does_not_hold_up_the_counts(lost):
    lost.send("bet", box=1, bet="100")
    lost.deal("TS")
    lost.put_right("void", round=2)
    lost.count(35_300)
    assert RatedStretch.objects.get().win == 200_00


def test_a_balance_table_has_no_outage(lost, clock):
    CountedTable("T3", kind="credit")
    clock(1, "16:00")
    typed = lost.counts(35_000, since="15:00", until="15:30")
    assert "A balance table stops" in lost.boss.refused(COUNTS.replace("T1", "T3"), **typed)


def test_the_paper_and_the_pages_have_the_same_columns_in_the_same_order(lost):
    def columns(path):
        return re.findall(r'<th scope="col"[^>]*>(.*?)</th>', lost.boss.read(path))

    assert columns("/pit/paper-form") == columns(COUNTS) + columns(LINES) != []
    assert "/pit/paper-form" in lost.boss.read("/pit/")


def test_what_the_round_had_already_taken_is_left_out_of_the_first_count(lost):
    for box in (1, 2):
        lost.send("bet", box=box, bet="100")
    lost.deal("TS 9S 9D 6H 8H hit KS")
    lost.put_right("void", round=2)
    assert "short" not in lost.count(35_300)
    lost.drop(lost.close(35_300), 0)
    assert books() == [300, 100, 0, 200]
