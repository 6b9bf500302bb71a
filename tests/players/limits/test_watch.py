"""The timed look at everybody's limits, and the alerts that it raises once in a sitting."""

import pytest

from tables.models import Alert
from tables.pit.alerts import acknowledge
from tables.play.store.limit_watch import review_all_seats
from tables.play.store.snapshot import read_snapshot
from tests.players.limits.guest import WINS, alerts, buy_in, house, limit, play
from tests.queries import queries_of

pytestmark = pytest.mark.database


def test_a_casino_that_uses_no_limits_pays_two_queries(chip):
    buy_in(chip)
    assert queries_of(review_all_seats) == 2


@pytest.mark.parametrize(
    ("setting", "on", "off"),
    [("most_hours_a_day", 1, 0), ("cash_cap", 50_000, 0), ("is_card_only", True, False)],
)
def test_a_caution_goes_when_the_houses_only_limit_is_switched_off(server, chip, setting, on, off):
    buy_in(chip, player="Bo Chen")
    server.wait(hours=1)
    for value in (on, off):
        house(**{setting: value})
        review_all_seats()
        assert bool(read_snapshot("T1").stored.cautions) == bool(value)


def test_the_pit_is_told_once_of_somebody_who_sat_down_under_a_fast_clock(server, chip, ada):
    limit(ada, loss_per_day=100)
    server.jump(days=2)
    buy_in(chip)
    server.jump(days=-2)
    play(chip, 80)
    # An alert takes its time from the real clock, which the fixture does not reach.
    Alert.objects.update(raised_at=server.shown)
    acknowledge(Alert.objects.get(kind="limit_near"), chip.pit)
    server.wait(minutes=1)
    play(chip, 10, WINS)
    play(chip, 10)
    assert alerts("limit_near") == []
