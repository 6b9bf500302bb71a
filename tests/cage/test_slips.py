from datetime import date

import pytest

from tables.cage.slips import slips_between
from tables.cage.win import takings_between
from tables.core.refusal import Refusal
from tables.models import Staff
from tests.cage.counted_table import CountedTable

DAY = date(2026, 3, 1)


def test_slips_are_numbered_without_gaps_over_tables_refusals_and_voids(table):
    other = CountedTable("T2")
    table.void_slip(table.fill(100))
    with pytest.raises(RuntimeError), table.change():  # noqa: PT012
        table.fill(100)
        raise RuntimeError
    other.credit(200)
    listed = [(slip.number, slip.table_id, slip.is_void) for slip in slips_between(DAY, DAY)]
    assert listed == [(1, "T1", True), (2, "T2", False)]
    assert (table.expected, other.expected) == (35_000, 34_800)


def test_a_fill_makes_no_decision_stale(table):
    table.bet(1, 10)
    table.deal("TS 9D 7H")
    seq = table.row.seq
    table.fill(500)
    table.send("stand", seq=seq)


@pytest.mark.parametrize("cashier", ["runner", " DEALER", "Pit", ""])
def test_a_slip_takes_four_different_people(table, cashier):
    with pytest.raises(Refusal, match="four different people"):
        table.fill(100, cashier=cashier)


def test_a_credit_cannot_exceed_the_tray(table):
    with pytest.raises(Refusal, match="should hold only"):
        table.credit(35_001)


def test_a_void_takes_a_second_person_and_happens_once(table):
    slip = table.fill(100)
    with pytest.raises(Refusal, match="someone else"):
        table.void_slip(slip, Staff.objects.get(username="pit"))
    table.void_slip(slip)
    with pytest.raises(Refusal, match="already voided"):
        table.void_slip(slip)
    assert table.expected == 35_000


def test_voiding_a_fill_that_a_count_found_missing_explains_the_variance(table):
    slip = table.fill(5_000)
    assert table.spot(35_000).variance == -500_000
    table.void_slip(slip)
    table.drop(table.close(35_000), 0)
    (row,) = takings_between(DAY, DAY)
    assert (row.fills, row.win, row.variance) == (0, 0, 0)
