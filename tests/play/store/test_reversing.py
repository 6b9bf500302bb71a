import pytest
from django.db import connection

from tables.cage.periods import dropped
from tables.models import LedgerEntry
from tables.players.cash import cash_entries
from tests.audit.proof.tampering import check
from tests.dealt_table import PIN, DealtTable


def signed(staff):
    return {"badge": staff.staff_id, "pin": PIN}


@pytest.mark.parametrize("kind", ["chip", "credit"])
def test_a_reversed_buy_in_leaves_the_tray_the_drop_and_the_cash_as_they_were(db, kind):
    table = DealtTable(kind=kind)
    table.send("buy_in", box=1, amount="100")
    tray = table.row.tray
    table.send("buy_in", box=1, amount="99999999")
    table.send("reverse_buy_in", box=1, amount="99,999,999", **signed(table.pit))
    assert table.row.tray == tray
    assert [entry.amount for entry in [*dropped(), *cash_entries()]] == [10_000, 10_000]
    assert LedgerEntry.objects.count() == 3
    assert kind == "chip" or table.balance(1) == "100.00"
    assert "no such" in table.refusal(
        "reverse_buy_in", box=1, amount="99999999", **signed(table.pit)
    )
    assert not check().fault


def test_it_takes_a_supervisor_and_a_balance_that_is_still_there(db):
    table = DealtTable(kind="credit")
    table.send("buy_in", box=1, amount="100")
    asked = {"box": 1, "amount": "100"}
    assert table.refusal("reverse_buy_in", **asked)
    assert table.refusal("reverse_buy_in", **asked, **signed(table.dealer))
    assert "not yours" in table.refusal("reverse_buy_in", table.pit, **asked, **signed(table.pit))
    table.bet(1, 10)
    assert "more than the balance" in table.refusal("reverse_buy_in", **asked, **signed(table.pit))


def test_reversals_are_looked_up_by_index_and_not_by_reading_the_ledger(db):
    # PostgreSQL plans by the table's size, so only SQLite's plan says anything here.
    assert connection.vendor != "sqlite" or "reversed_once" in cash_entries().explain()
