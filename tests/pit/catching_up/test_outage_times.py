"""An outage's two times, as people write them."""

from tables.models import RatedStretch, Sitting
from tables.players.cash import cash_between
from tests.cage.counted_table import PLAYER_LOSES
from tests.pit.catching_up.lost_table import COUNTS, FIRST, books, buy_in, player, slip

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
