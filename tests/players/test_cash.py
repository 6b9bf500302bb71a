from datetime import date

from tables.core.actor import SYSTEM
from tables.models import Casino
from tables.office.casino_settings import configure_casino
from tables.players.cash import cash_between


def test_cash_in_and_out_are_added_up_apart_over_tables_for_one_day(table, credit_table, clock):
    table.buy_in(1, 7_000, player="Ada")
    credit_table.buy_in(1, 3_001, player="Ada")
    credit_table.buy_in(1, 500, paid_with="chips")
    credit_table.send("cash_out", box=1)
    table.buy_in(2, 3_000)
    clock(2, "06:00")
    table.buy_in(1, 3_001)
    days = [
        (each.cash_in, each.cash_out, each.tables, each.must_be_logged, each.must_be_reported)
        for each in cash_between(date(2026, 3, 1), date(2026, 3, 2), {"T1"})
    ]
    assert days == [
        (1_000_100, 350_100, ["T1", "T3"], True, True),
        (300_000, 0, ["T1"], False, False),
        (300_100, 0, ["T1"], True, False),
    ]


def test_each_day_is_judged_by_its_own_thresholds(table, clock):
    def set_limits(log, report):
        configure_casino(SYSTEM, {"cash_log_over": log * 100, "cash_report_over": report * 100})
        Casino.forget()

    table.buy_in(1, 12_000, player="Ada")
    table.buy_in(2, 2_000, player="Bo")
    clock(1, "13:00")
    set_limits(20_000, 50_000)
    table.buy_in(3, 12_000, player="Cy")
    clock(2, "12:00")
    table.buy_in(2, 2_000)
    clock(2, "13:00")
    set_limits(1_000, 1_500)
    judged = [
        (each.day.day, each.player.name, each.must_be_logged, each.must_be_reported)
        for each in cash_between(date(2026, 3, 1), date(2026, 3, 2))
    ]
    assert judged == [
        (1, "Ada", True, True),
        (1, "Cy", False, False),
        (1, "Bo", False, False),
        (2, "Bo", True, True),
    ]
