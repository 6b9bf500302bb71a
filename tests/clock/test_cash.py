"""Cash that is taken under a wrong clock counts towards the day on which it was truly taken."""

from datetime import date, timedelta

import pytest

from tables.core.actor import SYSTEM
from tables.jobs.clock_watch import confirm_clock
from tables.models import Alert, Casino, Player
from tables.office.casino_settings import configure_casino
from tables.play.store.alert_facts import review_standing
from tables.players.cash import cash_between, needs_identification
from tables.wording.sentences import say
from tests.cage.counted_table import CountedTable

DAY, YEAR = date(2026, 4, 2), timedelta(days=365)
REPORT = "10,500.00 today. This must be reported"


@pytest.fixture
def table(server):
    return CountedTable()


def cash_log(first=DAY - YEAR, last=DAY + YEAR):
    days = cash_between(first, last)
    due = cash_between(first, last, only_duties=True)
    assert [it.entries for it in due] == [it.entries for it in days if it.has_a_duty]
    return [(it.day, it.cash_in // 100, it.must_be_reported) for it in days]


def alerts():
    review_standing()
    return " ".join(say(it.message) for it in Alert.objects.filter(kind="cash", closed_at=None))


@pytest.mark.parametrize("days", [365, 1, -1, -365])
def test_a_jump_does_not_split_one_persons_cash(server, table, days):
    server.jump(days=days)
    table.buy_in(1, 6_000, player="Ada")
    server.wait(minutes=5)
    server.jump(days=-days)
    assert needs_identification(Player.objects.get(), None, DAY, 450_000)
    table.buy_in(1, 4_500)
    assert cash_log() == cash_log(DAY, DAY) == [(DAY, 10_500, True)]
    assert REPORT in alerts()
    assert "6,000.00" not in alerts()


@pytest.mark.parametrize("is_noticed_first", [True, False])
def test_the_pit_is_told_while_the_clock_is_still_wrong(server, table, is_noticed_first):
    table.buy_in(1, 6_000, player="Ada")
    server.shown += YEAR
    if is_noticed_first:
        server.watch.look()
    table.buy_in(1, 4_500)
    server.wait(seconds=1)
    assert REPORT in alerts()


def test_cash_truly_taken_at_a_time_that_a_wrong_clock_also_gave_stays_there(server, table):
    table.buy_in(1, 100, player="Ada")
    server.wait(days=1)
    for days, amount in ((-1, 20), (2, 3)):
        server.jump(days=days)
        table.buy_in(1, amount)
        server.wait(minutes=5)
    server.jump(days=-1)
    server.wait(days=1, minutes=-5)
    table.buy_in(1, 4_000)
    assert [cash for _day, cash, _duty in cash_log()] == [100, 23, 4_000]


def test_a_confirmed_clock_was_right_and_the_alert_follows_the_cash(server, table):
    server.restart(days=10)
    table.buy_in(1, 10_500, player="Ada")
    confirm_clock(SYSTEM, server.shown.date())
    assert cash_log() == [(DAY + timedelta(days=10), 10_500, True)]
    assert alerts().count(REPORT) == 1


def test_a_threshold_set_while_the_clock_was_ahead_holds_from_then(server, table):
    server.jump(days=365)
    configure_casino(SYSTEM, {"cash_log_over": 5_000, "cash_report_over": 100_000})
    Casino.forget()
    server.jump(days=-365)
    server.wait(minutes=5)
    table.buy_in(1, 1_500, player="Ada")
    assert cash_log() == [(DAY, 1_500, True)]
