"""An outage's two times, as people write them."""

import pytest

from tables.models import RatedStretch, Sitting
from tables.players.cash import cash_between
from tests.cage.counted_table import PLAYER_LOSES
from tests.pit.catching_up.lost_table import COUNTS, FIRST, TIMES, books, buy_in, player, slip

AFTERNOON = {"since": "15:00", "until": "15:50"}


def test_the_minutes_in_which_recording_stopped_and_began_again_are_accepted(lost, clock):
    clock(1, "15:00:02")
    lost.buy_in(1, 2_000)
    clock(1, "15:00:06")
    lost.round(PLAYER_LOSES, {1: 50})
    clock(1, "15:50:30")
    lost.round(PLAYER_LOSES, {1: 50})
    assert "as it should" in lost.count(first=33_150, last=37_550, **AFTERNOON)
    lines = player(name="", came="15:00", left="15:50") | buy_in(at="15:00") | slip(at="15:50")
    lost.enter(lines)
    assert [it.cash_in for it in cash_between(FIRST, FIRST)] == [3_000_00]
    lost.drop(lost.close(37_600), 3_000)
    assert books() == [600, 200, 0, 400]


def test_a_count_in_the_first_minute_comes_before_the_outage(lost, clock):
    clock(1, "15:00:06")
    lost.spot(35_000)
    clock(1, "16:00")
    lost.count(first=35_000, last=35_400, **AFTERNOON)
    lost.enter(player(came="15:10", left="15:50"))
    sitting = Sitting.objects.get()
    lost.boss.book(f"/pit/tables/T1/sittings/{sitting.id}/times", came="15:00", reason="Misread")
    assert Sitting.objects.get().started_at == RatedStretch.objects.get().began_at
    lost.drop(lost.close(35_400), 0)
    assert books() == [400, 100, -100, 400]


def test_a_record_in_the_next_minute_is_still_refused(lost, clock):
    clock(1, "15:01")
    lost.buy_in(1, 100)
    clock(1, "16:00")
    typed = lost.counts(first=35_000, last=35_000, **AFTERNOON)
    assert "still recording at 15:01:00" in lost.boss.refused(COUNTS, **typed)


def test_swapped_times_are_questioned_with_the_outages_length(lost, clock):
    clock(2, "15:00")
    swapped = lost.counts(35_100, since="14:14", until="14:13")
    assert "an outage of 23 h 59 min" in lost.boss.refused(COUNTS, **swapped)
    ticked = {"times_are_right": "2026-03-01 14:14 2026-03-02 14:13"}
    lost.boss.post(COUNTS, lost.boss.typed(COUNTS, **swapped | ticked | {"until": "14:12"}))
    assert not RatedStretch.objects.exists()
    lost.boss.book(COUNTS, **swapped | ticked)


def test_long_times_are_questioned_where_only_lines_are_entered(lost, clock):
    clock(1, "20:00")
    lost.spot(35_100)
    assert "an outage of 6 h 0 min" in lost.refused(TIMES | {"until": "19:00"} | player())


@pytest.mark.parametrize(
    ("since", "until", "why"),
    [
        ("14:00", "14:30", "still recording at 14:05"),
        ("14:00", "15:30", "still recording at"),
        ("14:30", "15:30", "was not open"),
        ("14:10", "14:50", "have this table closed"),
    ],
)
def test_an_outage_cannot_cover_a_close_or_an_opening(lost, clock, since, until, why):
    lost.close(35_100)
    clock(1, "15:00")
    lost.open(35_100)
    clock(1, "16:00")
    assert why in lost.boss.refused(COUNTS, **lost.counts(35_100, since=since, until=until))
