"""Time counts through whatever happens to the player, the server or the clock."""

import pytest

from tables.core.actor import SYSTEM
from tables.jobs.clock_watch import confirm_clock
from tables.play.store.limit_watch import review_all_seats
from tests.players.limits.guest import THEIR_LIMIT, alerts, buy_in, house, limit, play, used

pytestmark = pytest.mark.database


def test_two_seats_at_once_count_once_and_the_days_end_resets_nothing(server, credit, chip, ada):
    limit(ada, minutes_per_day=120)
    server.wait(hours=9)
    buy_in(credit)
    buy_in(chip)
    server.wait(minutes=95)
    review_all_seats()
    assert alerts("limit_near") == []
    server.restart(minutes=1)
    review_all_seats()
    assert len(alerts("limit_near")) == 2
    server.wait(minutes=24)
    assert credit.refusal("bet", box=1, bet="5") == THEIR_LIMIT
    credit.send("cash_out", box=1)
    chip.send("cash_out", box=1)
    server.wait(hours=22)
    assert chip.refusal("seat_player", box=1, player="4400") == THEIR_LIMIT
    server.wait(minutes=30)
    assert used(ada) == 90


@pytest.mark.parametrize(("away", "counted"), [(14, 174), (15, 0)])
def test_only_a_whole_break_ends_a_stretch(server, credit, chip, ada, away, counted):
    house(break_after_minutes=180)
    buy_in(credit)
    server.wait(minutes=160)
    credit.send("cash_out", box=1)
    server.wait(minutes=away)
    buy_in(chip)
    assert used(ada) == counted


def test_a_refused_seating_does_not_put_off_the_breaks_end(server, credit):
    house(break_after_minutes=180)
    buy_in(credit)
    server.wait(minutes=180)
    credit.send("cash_out", box=1)
    server.wait(minutes=14)
    assert credit.refusal("seat_player", box=1, player="4400") == THEIR_LIMIT
    server.wait(minutes=1)
    buy_in(credit)


def test_the_houses_hours_hold_for_somebody_unnamed(server, credit):
    house(most_hours_a_day=12)
    buy_in(credit, player="")
    server.wait(hours=12)
    assert credit.refusal("bet", box=1, bet="5") == THEIR_LIMIT


@pytest.mark.parametrize("hours", [1, -1, 9_000, -9_000])
@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_jump_of_the_clock_is_no_time(server, credit, chip, ada, hours, is_confirmed):
    limit(ada, minutes_per_day=120)
    buy_in(credit)
    server.wait(minutes=30)
    server.jump(hours=hours)
    server.wait(minutes=10)
    credit.send("cash_out", box=1)
    buy_in(chip)
    server.wait(minutes=10)
    assert used(ada) == 50
    if is_confirmed:
        confirm_clock(SYSTEM, server.shown.date())
    else:
        server.jump(hours=-hours)
    server.wait(minutes=10)
    assert used(ada) == 60


@pytest.mark.parametrize("days", [1, -1, 365, -365])
def test_a_loss_under_a_wrong_clock_counts_on_its_true_day(server, credit, ada, days):
    limit(ada, loss_per_day=100)
    buy_in(credit)
    server.jump(days=days)
    play(credit, 60)
    server.wait(minutes=5)
    assert used(ada) == 60
    server.jump(days=-days)
    assert used(ada) == 60
    server.wait(days=1)
    assert used(ada) == 0
