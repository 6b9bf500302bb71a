import pytest
from django.db import connection

from tables.cage.periods import dropped
from tables.models import LedgerEntry
from tables.players.cash import cash_entries
from tests.audit.proof.tampering import check
from tests.dealt_table import DealtTable, signed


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


def test_of_two_buy_ins_of_one_amount_the_one_that_is_named_is_reversed(db):
    table = DealtTable()
    table.send("buy_in", box=1, amount="300")
    table.send(
        "buy_in", box=1, amount="300", paid_with="paper", paper_kind="coupon", paper_number="7"
    )
    cash, coupon = LedgerEntry.objects.order_by("id")
    why = table.refusal("reverse_buy_in", box=1, amount="300", **signed(table.pit))
    assert f"{cash.id} (cash), {coupon.id} (coupon)" in why
    table.send("reverse_buy_in", entry=cash.id, **signed(table.pit))
    assert list(dropped()) == [coupon]
    assert not check().fault


def test_an_entry_must_be_this_tables_standing_buy_in_and_agree_with_the_rest(db):
    table, other = DealtTable(), DealtTable(code="T2")
    table.send("buy_in", box=1, amount="300")
    asked = {"entry": LedgerEntry.objects.get().id, **signed(table.pit)}
    assert "no such" in other.refusal("reverse_buy_in", **asked)
    assert "no such" in table.refusal("reverse_buy_in", box=2, **asked)
    assert "no such" in table.refusal("reverse_buy_in", amount="30", **asked)
    assert table.attempt("reverse_buy_in", box=1, **signed(table.pit)).status == 400
    table.send("reverse_buy_in", box=1, amount="300", **asked)
    assert "no such" in table.refusal("reverse_buy_in", **asked)
