"""The two counts that let a chip table deal again."""

import re

import pytest

from devices.readings import CardRead
from tables.cage.win import takings_between
from tables.core.actor import SYSTEM
from tables.core.cards import parse_card
from tables.log.events import CountDiffered
from tables.log.reading import entries_after
from tables.models import Alert, RatedStretch, Round, Shoe
from tables.office.casino_settings import configure_casino
from tests.cage.counted_table import PLAYER_LOSES, CountedTable
from tests.dealt_table import PIN
from tests.forms.page_forms import own_form
from tests.pit.catching_up.lost_table import (
    COUNTS,
    FIRST,
    LINES,
    TIMES,
    books,
    buy_in,
    player,
    slip,
)
from tests.pit.supervisor import text_of


def test_a_shortage_from_before_the_outage_stays_a_variance(lost):
    assert "100.00 short" in lost.count(first=35_000, last=35_400, first_note="Counted twice")
    lost.drop(lost.close(35_400), 0)
    assert books() == [400, 100, -100, 400]
    assert "100.00 short" in str(Alert.objects.filter(kind=Alert.Kind.VARIANCE).earliest("id"))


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
    typed = lost.counts(3_500, first_note="This is on the other count")
    assert "from 35,100.00 to 3,500.00" in lost.boss.refused(COUNTS, **typed)
    lost.count(3_500, last_note="A large credit")
    assert RatedStretch.objects.get().ended_with.note == "A large credit"


def test_a_first_count_that_differs_needs_a_note(lost):
    typed = lost.counts(first=35_000, last=35_000)
    assert "100.00 short. Count again, or add a note" in lost.boss.refused(COUNTS, **typed)


def test_a_blind_first_count_is_logged_before_the_expected_figure_is_shown(lost):
    configure_casino(SYSTEM, {"blind_counts": True})
    page = lost.boss.post(COUNTS, lost.boss.typed(COUNTS, **lost.counts(35_000, first=35_000)))
    assert "100.00 short" in text_of(page)
    (logged,) = entries_after("T1", 0, CountDiffered)
    assert (logged.event.total, RatedStretch.objects.count()) == (35_000_00, 0)
    lost.boss.post(COUNTS, own_form(page) | {"pin": PIN, "first_note": "Counted twice"})
    assert RatedStretch.objects.get().began_with.variance == -100_00


def test_a_shortage_that_a_count_has_found_cannot_be_called_rated_win(lost):
    lost.spot(30_000)
    assert "that count stands" in lost.boss.refused(COUNTS, **lost.counts(30_000))


def test_counts_typed_after_the_table_has_gone_on_tie_out_even_in_mid_round(lost, clock):
    """The tray was 25 short before the outage, in which Ada bought 1,000 and lost 400."""
    lost.round(PLAYER_LOSES, {1: 50})
    lost.buy_in(2, 200)
    lost.fill(3_000)
    never_came = lost.fill(700)
    lost.goodwill(lost.dispute(), 10)
    lost.put_right("void", round=1)
    lost.send("bet", box=1, bet="30")
    lost.deal("TS 9D")
    clock(1, "14:07")
    assert "still open" not in lost.boss.read(COUNTS)
    assert "25.00 short" in lost.count(first=35_075, last=34_475, first_note="Counted twice")
    lost.deal("7H stand QC next")
    lost.void_slip(never_came)
    lost.enter(player() | buy_in())
    closer = lost.close(34_475 + 50 - 200 + 3_000 - 10 - 100 + 30)
    lost.drop(closer, 1_200)
    assert (closer.variance, closer.first_round, books()) == (0, 2, [455, 80, -25, 400])


def test_a_table_resumes_by_a_void_and_a_shuffle_and_keeps_that_shoe(lost, clock):
    clock(1, "12:59")
    lost.send("bet", box=1, bet="100")
    lost.deal("TS")
    clock(1, "14:05")
    while_lost = Round.objects.last().started_at.timestamp() + 600
    for card in ["9D", "7H", "QC", "2S", "3S", "4S"]:
        lost.read(CardRead(parse_card(card)), late_since=while_lost)
    lost.put_right("void", round=2)
    lost.deal("shuffle 2C")
    lost.round(PLAYER_LOSES, {1: 50})
    lost.count(35_300)
    assert Shoe.objects.count() == 2
    lost.drop(lost.close(35_350), 0)
    assert books() == [350, 150, 0, 200]


def test_two_outages_are_typed_in_turn_and_cannot_overlap(lost, clock):
    lost.round(PLAYER_LOSES, {1: 50})
    clock(1, "16:00")
    lost.count(35_300)
    assert "that count stands" in lost.boss.refused(COUNTS, **lost.counts(35_000, since="13:30"))
    assert "short" not in lost.count(first=35_350, last=35_000, since="15:00", until="15:30")
    lost.drop(lost.close(35_000), 0)
    assert books() == [0, 150, 0, -150]


def test_one_person_cannot_sign_twice(lost):
    assert lost.boss.refused(COUNTS, **lost.counts(35_000), badge=lost.boss.staff.badge)


@pytest.mark.parametrize("opener", [35_000, 34_000])
def test_a_table_that_opened_in_the_outage_is_opened_with_the_first_count(lost, opener):
    other, counts = CountedTable("T2", opener=opener), COUNTS.replace("T1", "T2")
    typed = lost.counts(first=35_000, last=34_400)
    if opener != 35_000:
        assert "that count stands" in lost.boss.refused(counts, **typed)
        return
    assert "have this table closed" in lost.boss.refused(counts, **typed)
    lost.boss.book(counts, **typed, times_are_right="2026-03-01 13:00 2026-03-01 14:00")
    assert "have this table closed" in str(Alert.objects.get(key__startswith="T2:closed"))
    lost.boss.book(f"{counts}/lines", **player() | buy_in())
    other.drop(other.close(34_400), 1_000)
    (row,) = takings_between(FIRST, FIRST, ["T2"])
    assert (row.win, row.variance) == (400_00, 0)


def test_the_next_table_is_offered_the_same_times(lost):
    CountedTable("T2")
    lost.count(35_100)
    assert TIMES["until"] == lost.boss.typed(COUNTS.replace("T1", "T2"))["until"]
    assert "until" not in lost.boss.typed(COUNTS)


@pytest.mark.parametrize(("dealt_at", "is_doubted"), [("13:30", True), ("13:55", False)])
def test_an_outage_in_which_another_table_was_recording_is_alerted(
    lost, clock, dealt_at, is_doubted
):
    clock(1, "12:30")
    other = CountedTable("T2")
    clock(1, dealt_at)
    other.round(PLAYER_LOSES, {1: 50})
    clock(1, "14:05")
    lost.count(30_000)
    said = " ".join(map(str, Alert.objects.filter(table="T1")))
    assert ("the server was recording at T2" in said) == is_doubted


def test_a_late_credit_that_explains_a_counted_shortage_is_alerted(lost):
    assert "two counts first" in lost.refused(TIMES | player())
    lost.spot(33_100)
    lost.enter(TIMES | slip(kind="credit", chip_2500=2_000))
    assert "changes a variance" in str(Alert.objects.order_by("id").last())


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


def test_a_round_that_was_finished_only_afterwards_is_voided_and_counts_once(lost, clock):
    clock(1, "12:59")
    lost.send("bet", box=1, bet="100")
    lost.deal("TS 9D 7H")
    clock(1, "14:05")
    lost.deal("stand QC next")
    assert "Round 2 was being recorded at 13:00" in lost.boss.refused(COUNTS, **lost.counts(35_200))
    lost.put_right("void", round=2)
    assert "short" not in lost.count(35_200)
    lost.drop(lost.close(35_200), 0)
    assert books() == [200, 100, 0, 100]
