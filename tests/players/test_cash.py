from datetime import date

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
